"""Exact figures: probability is pushed forward turn by turn, and the tail is closed with a bounded residual."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from trucha_dsl.analysis.result import Progress
from trucha_dsl.diagnostics import Text
from trucha_dsl.tracing import nodes
from trucha_dsl.tracing.batch import Array

if TYPE_CHECKING:
    from trucha_dsl.analysis.chain import Chain

_TOLERANCE = 1e-10
_ROUNDING = 1e-12  # far more than the rounding of some thousands of sums of chances
_WINDOW = 6  # rounds from which the tail is estimated


class Solution(NamedTuple):
    endings: Array
    ending_at: list[float]  # the chance of a win or a block at each turn, at least to the 99th percentile
    mean: float | None
    occupancy: Array
    error: float


class _Round(NamedTuple):
    """As many turns as there are players."""

    mass: Array
    ended: Array  # by turn, then by ending
    lost: float


def _round(chain: "Chain", mass: Array, occupancy: Array) -> _Round:
    ended, lost = [], 0.0
    for turn in range(chain.players):
        mass, endings, uncounted = chain.turn(mass, turn, occupancy)
        ended.append(endings)
        lost += uncounted
    return _Round(mass, np.array(ended), lost)


def solve(chain: "Chain", progress: Progress) -> Solution:
    mass, occupancy = chain.start(), np.zeros(chain.size)
    ended: list[Array] = []
    finishing = np.arange(chain.endings) <= chain.players + nodes.BLOCKED
    finished, lost = 0.0, _ROUNDING
    history = np.empty((_WINDOW + 1, mass.size))
    kept = 0
    while (left := float(mass.sum())) > 0:
        progress(Text("progress.turns", n=len(ended) * chain.players))
        # The percentiles need real turns until 99 in 100 of the games that finish have done so.
        if left <= 0.02 * finished or left < _TOLERANCE**2:
            history[kept] = mass.ravel()
            kept += 1
        if kept > _WINDOW:
            weights, residual = _tail_weights(history)
            if residual < _TOLERANCE / 2 and (left <= 0.01 * finished or left < _TOLERANCE**2):
                break
            history[0], kept = mass.ravel(), 1
        mass, endings, uncounted = _round(chain, mass, occupancy)
        ended.append(endings)
        finished, lost = finished + endings[:, finishing].sum(), lost + uncounted

    by_turn = np.concatenate([np.zeros((1, chain.endings)), *ended])
    totals, ending_at = by_turn.sum(axis=0), by_turn[:, finishing].sum(axis=1)
    turn_sum = float(ending_at @ np.arange(len(ending_at)))
    if left > 0:
        # With R for a round, mass = x - R x + residual. So all the rounds to come amount to one round
        # from x, and no chance is out by more than the residual's 1-norm.
        x = (weights @ history[:-1]).reshape(mass.shape)
        tail = _round(chain, x, occupancy)
        lost += tail.lost + float(np.abs(mass - x + tail.mass).sum())
        totals += tail.ended.sum(axis=0)
        tail_at = tail.ended[:, finishing].sum(axis=1)
        recent = np.array([each[:, finishing].sum() for each in ended[-_WINDOW:]])
        finish_later = tail_at.sum() + recent.sum() - recent.cumsum()  # from each of R history[:-1]
        turn_sum += tail_at @ np.arange(len(ending_at), len(ending_at) + chain.players)
        turn_sum += chain.players * (weights @ finish_later)
    finished = totals[finishing].sum()
    return Solution(totals, ending_at.tolist(), float(turn_sum / finished) if finished > 0 else None, occupancy, lost)


def _tail_weights(history: Array) -> tuple[Array, float]:
    """The mix of the earlier rounds' losses that comes closest to the last mass, and how close."""
    parts = [history[:, start : start + 16_384] for start in range(0, history.shape[1], 16_384)]
    # A QR factor a block at a time: as accurate as one of the whole, without a copy of it.
    factors = [np.linalg.qr(np.vstack([part[:-1] - part[1:], part[-1:]]).T, mode="r") for part in parts]
    stacked = np.vstack(factors)
    weights = np.linalg.lstsq(stacked[:, :-1], stacked[:, -1], rcond=1e-11)[0]
    mix = np.append(-weights, 1) + np.append(0, weights)
    return weights, float(np.abs(mix @ history).sum())
