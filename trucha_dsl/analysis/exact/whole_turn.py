"""From the terms of one step to those of a whole turn, with every `roll again` in it."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from trucha_dsl.analysis.work import Work
from trucha_dsl.tracing.pieces import STRANGER, Company, Entangled
from trucha_dsl.tracing.pieces.terms import Outcome, Step, Terms, filled_in

_NEGLIGIBLE = 1e-22
_MOST_THROWS = 1_000  # in a turn, on average
_MOST_PRODUCTS = 500_000
_PRODUCT = 2e-6


def whole_turn(step: Step, pieces: int, work: Work) -> Step:
    if not step.again:
        return step
    alone = {key: weight for key, weight in step.again.items() if _is_alone(key[0])}
    meetings = {key: weight for key, weight in step.again.items() if key not in alone}
    players = len(next(iter(step.again))[0])
    chains, terms = _chains_alone(alone, pieces, players), _Products(work)

    # How often a turn comes to each company: by a chain of throws alone, then a meeting and another chain, and so on.
    visits, latest = defaultdict(float, chains), chains
    while latest:
        latest = terms.then_moves(terms.then_moves(latest, meetings), chains)
        for key, weight in latest.items():
            visits[key] += weight
    passes = terms.then_moves(visits, step.passes)
    return Step(passes, {}, terms.then_events(visits, step.endings), terms.then_events(visits, step.counts))


def _is_alone(company: Company) -> bool:
    return company.count(STRANGER) == len(company) - 1


def _chains_alone(again: Terms[Company], pieces: int, players: int) -> Terms[Company]:
    """How often a lone piece throws as each piece, in one turn: 1 + again + again² + …"""
    matrix = np.zeros((pieces, pieces))
    for (before, after), weight in again.items():
        matrix[before[0], after[0]] = weight
    visits = np.eye(pieces)
    while matrix.max() > _NEGLIGIBLE:  # each pass doubles the number of throws covered
        visits += visits @ matrix
        matrix = matrix @ matrix
        if visits.sum(axis=1).max() > _MOST_THROWS:
            raise Entangled("a turn that hardly ends")
    strangers = (STRANGER,) * (players - 1)
    pairs = np.argwhere(visits > _NEGLIGIBLE).tolist()
    return {((first, *strangers), (later, *strangers)): float(visits[first, later]) for first, later in pairs}


class _Products:
    """One set of terms followed by another."""

    def __init__(self, work: Work) -> None:
        self._work, self._count = work, 0

    def then_moves(self, first: Terms[Company], second: Terms[Company]) -> Terms[Company]:
        terms: Terms[Company] = defaultdict(float)
        for before, between, after, weight in self._pairs(first, second):
            terms[before, filled_in(after, between)] += weight
        return {key: weight for key, weight in terms.items() if abs(weight) > _NEGLIGIBLE}

    def then_events(self, first: Terms[Company], second: Terms[Outcome]) -> Terms[Outcome]:
        terms: Terms[Outcome] = defaultdict(float)
        for before, _, event, weight in self._pairs(first, second):
            terms[before, event] += weight
        return terms

    def _pairs(
        self, first: Terms[Company], second: Terms[Outcome]
    ) -> Iterator[tuple[Company, Company, Outcome, float]]:
        by_mover = defaultdict(list)
        for (needed, outcome), weight in second.items():
            by_mover[needed[0]].append((needed, outcome, weight))
        count = sum(len(by_mover[between[0]]) for _, between in first)
        self._count += count
        if self._count > _MOST_PRODUCTS:
            raise Entangled("too many meetings in one turn")
        self._work.spend(count * _PRODUCT)
        for (before, between), weight in first.items():
            for needed, outcome, onward in by_mover[between[0]]:
                if _is_alone(needed):
                    yield before, between, outcome, weight * onward
                elif filled_in(between, needed) == filled_in(needed, between):  # they agree wherever both have a piece
                    yield filled_in(before, needed), between, outcome, weight * onward
