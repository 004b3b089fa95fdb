"""Exact figures: probability is pushed forward turn by turn, on the piece table or else on the tree."""
