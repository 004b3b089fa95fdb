"""The interpreter's answers as tables, and the graph of a board's states. No rule of play is written here.

docs/programmers/architecture.md explains the method.
"""


class OverBudget(Exception):
    """Going on would take more states, memory or work than was allowed."""
