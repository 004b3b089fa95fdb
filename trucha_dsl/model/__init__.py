"""The immutable Board and the tree of its effects."""
