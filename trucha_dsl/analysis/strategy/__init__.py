"""Best play: `wants` and `choose` steered exactly, for one or two players.

docs/authors/analysis.md explains the method.
"""
