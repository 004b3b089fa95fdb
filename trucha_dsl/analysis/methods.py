"""Choosing between exact and sampled figures."""

from trucha_dsl.analysis.result import Analysis, Progress, silent
from trucha_dsl.diagnostics import Misuse, one_of
from trucha_dsl.engine.playthrough import check_players
from trucha_dsl.model.board import Board
from trucha_dsl.tracing import OverBudget

METHODS = ("auto", "exact", "simulate")
_MOST_STATES = {"auto": 300_000, "exact": 8_000_000}


def analyze(
    board: Board,
    players: int,
    method: str = "auto",
    *,
    games: int | None = None,
    seed: int = 0,
    max_states: int | None = None,
    max_throws: int | None = None,
    jobs: int = 1,
    progress: Progress = silent,
) -> Analysis:
    check_players(players)
    if method not in METHODS:
        raise Misuse("flag-value", flag="method", value=method, wanted=one_of(METHODS))
    if games is not None and games < 1:
        raise Misuse("games")
    if method != "simulate":
        from trucha_dsl.analysis.exact import exact

        budget = max_states or _MOST_STATES[method]
        try:
            return exact(board, players, budget, progress)
        except (OverBudget, MemoryError):
            if method == "exact":
                raise Misuse("over-budget", name=board.name, n=players, states=budget) from None
    from trucha_dsl.analysis.sampling import sample

    return sample(board, players, games, seed, max_throws, jobs, progress)
