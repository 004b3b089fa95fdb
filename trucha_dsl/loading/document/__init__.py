"""Bytes → typed YAML nodes with their places, checked by the schema."""
