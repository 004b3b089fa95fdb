"""The order in which a deck's questions are shown. It is no part of a game's state, and takes no word."""

from typing import NamedTuple

from trucha_dsl.engine.seeds import Stream


class Round(NamedTuple):
    """One pass through a deck. `order` is used from its end, and `left` of it are still to come."""

    order: tuple[int, ...] = ()
    left: int = 0

    @property
    def showing(self) -> int:
        return self.order[self.left]

    def next(self, size: int, stream: Stream) -> "Round":
        if self.left:
            return Round(self.order, self.left - 1)
        order = stream.shuffled(size)
        if self.order and order[-1] == self.showing:  # it would come twice running
            other = stream.below(size - 1)
            order[-1], order[other] = order[other], order[-1]
        return Round(tuple(order), size - 1)
