"""The Board, and what can be said of it without playing."""
