"""Sampled figures. The interpreter, the piece table and the tree play the very same games, at different speeds."""
