"""What only playing a board can reveal, and the whole of `validate`."""
