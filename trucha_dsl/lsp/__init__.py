"""The editing service, offered to editors through the Language Server Protocol."""
