"""The piece table: what a step does with one piece, and with the few others that it meets.

A *piece* is a number for all that one player has: a square, turns owed, a wait, counters. A step is first run with a
STRANGER in every other seat, who stands nowhere and has nothing to show. Each question asked about a stranger is
noted. A real piece that would have given the same answers changes nothing by being there. The few that would not are
*noticed*, and get a run of their own in that seat. So the table grows with the pieces, and not with their combinations.

A *company* is a piece or a stranger for each seat, the mover's first.
"""

STRANGER = -1
Company = tuple[int, ...]


class Entangled(Exception):
    """The pieces cannot be taken one at a time, or there are too many. The tree serves such a board."""
