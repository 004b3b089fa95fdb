"""Exact and sampled figures for a board."""
