"""Boards side by side: what a change does to play, and what each value of a key would do."""
