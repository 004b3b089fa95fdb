"""The piece table: what a step does with one piece, and with the few others that it meets.

A *piece* is a number for all that one player has: a square, turns owed, a wait, counters. A *company* has a piece or a
STRANGER in each seat, the mover's first. A stranger stands nowhere and has nothing to show. A *run* is one step of the
interpreter for a company, with chance falling in a given way.

Say that the mover is on 27 and throws a 4, into a well on 31. That is first run among strangers. The interpreter asks
of each seat "does it wait on 31?", a stranger says no, and the question is noted. Any real piece that would also say no
changes nothing by being there, so this one run serves nearly every game. The piece "waiting on 31" would say yes. It is
*noticed*, and gets a run of its own in that seat, which frees it. So the table grows with the pieces, and not with
their combinations.

    company_state.py  what the interpreter plays on; it notes the questions
    table.py          the pieces and the runs
    lookup.py         the runs as arrays, for sampled games
    terms.py          the runs as a sum, for exact figures
"""

STRANGER = -1
Company = tuple[int, ...]


class Entangled(Exception):
    """The pieces cannot be taken one at a time, or there are too many. The tree serves such a board."""


def alone(piece: int, players: int) -> Company:
    return (piece, *[STRANGER] * (players - 1))


def is_alone(company: Company) -> bool:
    return company.count(STRANGER) == len(company) - 1


def with_piece(company: Company, seat: int, piece: int) -> Company:
    return (*company[:seat], piece, *company[seat + 1 :])


def filled_in(company: Company, others: Company) -> Company:
    """With the pieces of `others` in the seats of its strangers."""
    return tuple([other if piece == STRANGER else piece for piece, other in zip(company, others, strict=True)])
