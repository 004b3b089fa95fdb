"""What an editor needs, for text in any dialect, finished or not. Places are offsets in `Document.text`."""
