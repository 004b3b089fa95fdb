"""Best play: `wants` and `choose` steered exactly, for one or two players. docs/analysis.md explains the method."""
