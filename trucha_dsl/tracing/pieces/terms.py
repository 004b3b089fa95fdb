"""A step of the whole game as a sum of terms, each about a few pieces only.

The main terms say what the mover does alone. A term for two pieces is a correction: what happens when both are there,
less what the main term has said. One for three corrects those for one and two, and so on: inclusion and exclusion.
A term holds whatever pieces sit in its strangers' seats, and leaves them as they are.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import fsum
from typing import Any, NamedTuple, TypeVar

from trucha_dsl.tracing import nodes
from trucha_dsl.tracing.leaves import Leaf
from trucha_dsl.tracing.pieces import STRANGER, Company
from trucha_dsl.tracing.pieces.table import PieceTable, Run, Way

Counts = Callable[[Leaf], Sequence[tuple[object, int]]]  # the things to count in a step, each with how many
Outcome = TypeVar("Outcome")
Terms = dict[tuple[Company, Outcome], float]  # the weight with which a company leads to an outcome


class Step(NamedTuple):
    passes: Terms[Company]  # and the next seat plays
    again: Terms[Company]  # and the same turn goes on
    endings: Terms[int]
    counts: Terms[Any]


def terms_of(table: PieceTable, counts_of: Counts) -> tuple[Step, Step]:
    """Weighted by chance; and by the number of ways, which is exact, and so tells what can happen at all."""
    found: list[dict[tuple[Company, Any], list[float]]] = [defaultdict(list) for _ in Step._fields]
    passes, again, endings, counts = found
    leaf_counts: dict[int, Sequence[tuple[object, int]]] = {}
    for piece in range(len(table.pieces)):
        for company, run, chance in _signed_runs(table, piece):
            assert run.result is not None
            after, ending, goes_again, leaf = run.result
            if ending != nodes.GOES_ON:
                endings[company, ending].append(chance)
            else:
                (again if goes_again else passes)[company, filled_in(after, company)].append(chance)
            if leaf not in leaf_counts:
                leaf_counts[leaf] = counts_of(table.leaves[leaf])
            for what, count in leaf_counts[leaf]:
                counts[company, what] += [chance] * count
    return Step(*(_summed(terms, fsum) for terms in found)), Step(*(_summed(terms, _net_ways) for terms in found))


def _summed(terms: dict[tuple[Company, Any], list[float]], total: Callable[[list[float]], float]) -> Terms[Any]:
    return {key: weight for key, chances in terms.items() if (weight := total(chances))}


def _net_ways(chances: list[float]) -> int:
    return sum([1 if chance > 0 else -1 for chance in chances])


def filled_in(company: Company, others: Company) -> Company:
    """With the pieces of `others` in the seats of its strangers."""
    return tuple([other if piece == STRANGER else piece for piece, other in zip(company, others, strict=True)])


def _signed_runs(table: PieceTable, mover: int) -> Iterator[tuple[Company, Run, float]]:
    """For each company that needs a term, the finished runs of its parts, each with its chance, plus or minus."""
    ways: dict[Way, float] = {(): 1.0}
    todo: list[Way] = [()]
    while todo:
        way = todo.pop()
        for company, parts in _companies(table, mover, way):
            for run, sign in parts:
                if run.result is not None:
                    yield company, run, sign * ways[way]
                    continue
                for onward, chance in table.ways_on(run).items():
                    if onward not in ways:
                        ways[onward] = ways[way] * chance
                        todo.append(onward)


def _companies(table: PieceTable, mover: int, way: Way) -> Iterator[tuple[Company, list[tuple[Run, int]]]]:
    """A company needs a term only if each of its pieces is noticed by some part of the rest."""
    seen = {table.alone(mover)}
    todo = [table.alone(mover)]
    while todo:
        company = todo.pop()
        parts = [(table.run(part, way), sign) for part, sign in _parts(company)]
        yield company, parts
        for run, _ in parts:
            for seat, piece in table.noticed(run):
                larger = (*company[:seat], piece, *company[seat + 1 :])
                if company[seat] == STRANGER and larger not in seen:
                    seen.add(larger)
                    todo.append(larger)


@lru_cache(maxsize=4096)
def _parts(company: Company) -> list[tuple[Company, int]]:
    """The mover with each subset of the others; the sign is minus if an odd number are left out."""
    choices = [(piece,) if piece == STRANGER else (piece, STRANGER) for piece in company[1:]]
    strangers = company.count(STRANGER)
    return [((company[0], *others), (-1) ** (others.count(STRANGER) - strangers)) for others in product(*choices)]
