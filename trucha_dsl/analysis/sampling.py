"""Sampled figures: how many games to play, on which cores, and what they show."""

import math
import multiprocessing
import signal
import sys
from collections.abc import Iterator

from trucha_dsl.analysis import games
from trucha_dsl.analysis.games import Tally, streams_for
from trucha_dsl.analysis.result import Analysis, Progress, length_figures
from trucha_dsl.diagnostics import Text
from trucha_dsl.model import limits
from trucha_dsl.model.board import Board
from trucha_dsl.tracing import nodes
from trucha_dsl.tracing.tree import Tree

_PILOT = 128
_DEFAULT_GAMES = 100_000
_MOST_RUNS = 60_000
# Work is counted in NumPy steps, and not in seconds, so that a seed always gives the same result.
_DEFAULT_WORK = 15_000_000
_WORK_PER_RUN = 400
_WORTH_MORE = 8_000_000  # enough to pay for starting other processes
_CHUNK = 8_000_000
_Z = 1.959964
_worker_tree: list[Tree] = []  # holds one, in a worker process


def sample(
    board: Board, players: int, count: int | None, seed: int, max_throws: int | None, jobs: int, progress: Progress
) -> Analysis:
    tree = Tree(board, players, _MOST_RUNS)
    played = min(_PILOT, count or _PILOT)
    tally, max_throws = _pilot(tree, seed, played, max_throws, progress)
    if count is None:
        last, runs_before = played, 0
        while played < _DEFAULT_GAMES:
            # The tree fills up, so the next games are taken to need half the interpreter runs of the last.
            each = tally.steps / played + (tree.runs - runs_before) * _WORK_PER_RUN / last / 2
            affordable = int((_DEFAULT_WORK - tally.steps - tree.runs * _WORK_PER_RUN) / each)
            if affordable < min(played, _DEFAULT_GAMES - played):
                break
            last, runs_before = min(7 * played, _DEFAULT_GAMES - played, affordable), tree.runs
            tally.add(games.play(tree, streams_for(seed, range(played, played + last)), max_throws))
            played += last
            progress(Text("progress.games", n=played))
    else:
        for part in _in_chunks(tree, seed, range(played, count), max_throws, tally.steps / played, jobs):
            tally.add(part)
            progress(Text("progress.games-of", n=tally.endings.total(), total=count))
    return _figures(board, players, tally, seed, max_throws)


def _pilot(tree: Tree, seed: int, count: int, max_throws: int | None, progress: Progress) -> tuple[Tally, int]:
    """The first games. Without a given cap, they find one long enough that games have stopped ending."""
    cap = max_throws or min(limits.THROWS, max(2_000, tree.board.goal * tree.players))
    while True:
        progress(Text("progress.games", n=0))
        tally = games.play(tree, streams_for(seed, range(count)), cap)
        if max_throws or cap == limits.THROWS or 4 * tally.longest <= cap:
            never_capped = not tally.endings[tree.players + nodes.ENDLESS]
            return tally, max_throws or (min(limits.THROWS, 4 * cap) if never_capped else cap)
        if not tally.endings[tree.players + nodes.ENDLESS]:
            return tally, min(limits.THROWS, 16 * tally.longest)
        cap = min(limits.THROWS, 4 * cap)


def _in_chunks(tree: Tree, seed: int, rest: range, max_throws: int, steps_each: float, jobs: int) -> Iterator[Tally]:
    is_long = len(rest) * steps_each > _WORTH_MORE
    jobs = jobs if is_long else 1
    if sys.platform == "win32":
        jobs = min(jobs, 60)  # the pool waits on its workers and a few pipes, and Windows on 63 things at most
    size = max(1, min(int(_CHUNK / steps_each), 200_000, -(-len(rest) // jobs)))
    chunks = ((seed, rest[start : start + size], max_throws) for start in range(0, len(rest), size))
    if jobs == 1:
        yield from (_play(tree, *chunk) for chunk in chunks)
        return
    with multiprocessing.Pool(jobs, _start_worker, (tree.board, tree.players)) as pool:
        yield from pool.imap_unordered(_play_in_worker, chunks)


def _play(tree: Tree, seed: int, numbers: range, max_throws: int) -> Tally:
    return games.play(tree, streams_for(seed, numbers), max_throws)


def _start_worker(board: Board, players: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and ends the pool
    _worker_tree.append(Tree(board, players, _MOST_RUNS))


def _play_in_worker(chunk: tuple[int, range, int]) -> Tally:
    return _play(_worker_tree[-1], *chunk)


def _figures(board: Board, players: int, tally: Tally, seed: int, max_throws: int) -> Analysis:
    count, finished = tally.endings.total(), tally.lengths.total()
    chances = [tally.endings[ending] / count for ending in range(players + nodes.ENDLESS + 1)]
    shares = [tally.lengths[turns] / finished for turns in range(max(tally.lengths, default=-1) + 1)]
    mean = sum(turns * times for turns, times in tally.lengths.items()) / finished if finished else None
    turns, lengths = length_figures(shares, mean)
    return Analysis(
        board=board.name,
        options=board.switched_on,
        players=players,
        method="simulate",
        win=tuple(chances[:players]),
        blocked=chances[players + nodes.BLOCKED],
        endless=chances[players + nodes.ENDLESS],
        faulty=chances[players + nodes.FAULT],
        error=max(_half_width(chance, count) for chance in chances),
        turns=turns,
        landings={square: times / count for square, times in sorted(tally.landings.items())},
        lengths=lengths,
        games=count,
        seed=seed,
        max_throws=max_throws,
    )


def _half_width(chance: float, count: int) -> float:
    """To the far end of Wilson's 95% interval, which stays honest for a chance near 0 or 1."""
    spread = _Z**2 / count
    centre = (chance + spread / 2) / (1 + spread)
    return abs(centre - chance) + math.sqrt(spread * chance * (1 - chance) + spread**2 / 4) / (1 + spread)
