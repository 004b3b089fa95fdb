"""Changing the text of one YAML file."""
