"""How many games to play, how long to let them run, on which cores, and what they show."""

import signal
import sys
from collections.abc import Iterator

from trucha_dsl.analysis.estimates import chance_of
from trucha_dsl.analysis.result import Analysis, Progress, counted_figures, length_figures
from trucha_dsl.analysis.sampled.player import Player
from trucha_dsl.analysis.sampled.tally import Tally
from trucha_dsl.analysis.work import Work
from trucha_dsl.diagnostics import Text
from trucha_dsl.model import limits
from trucha_dsl.model.board import Board
from trucha_dsl.tracing import OverBudget, nodes
from trucha_dsl.tracing.streams import streams_for

_DEFAULT_GAMES = 100_000
_DEFAULT_WORK = 6.0
_SCOUTS, _PILOT = 2, 128  # games: the first show how long they are, and these how long they can be
_LEAST_CAP = 2_000
_WORTH_MORE_CORES = 1.5  # in work, as is the next
_CHUNK = 0.5
_worker_player: list[Player] = []  # holds one, in a worker process


def sample(
    board: Board, players: int, count: int | None, seed: int, max_throws: int | None, jobs: int, progress: Progress
) -> Analysis:
    first_cap = min(limits.THROWS, max(_LEAST_CAP, board.goal * players))
    games = _Sample(Player(board, players), seed, max_throws or first_cap, progress)
    for first in (_SCOUTS, _PILOT):
        before = games.work.spent
        games.extend_to(min(first, count or first))
        while max_throws is None and games.deserve_longer(games.work.spent - before):
            before, games.tally, games.cap = games.work.spent, Tally(), min(limits.THROWS, 4 * games.cap)
            games.extend_to(min(first, count or first))
        if max_throws is None and not games.tally.cut_off:  # so a higher cap changes none of these games
            games.cap = min(limits.THROWS, max(games.cap, 16 * games.tally.longest))
    if count is None:
        games.extend_to(_DEFAULT_GAMES)
    else:
        games.complete(count, jobs)
    return _figures(board, players, games.tally, seed, games.cap)


class _Sample:
    """Games number 0, 1, 2… of a seed, each cut off after `cap` throws."""

    def __init__(self, player: Player, seed: int, cap: int, progress: Progress) -> None:
        self._player, self._seed, self._progress = player, seed, progress
        self.cap, self.tally, self.work = cap, Tally(), Work(_DEFAULT_WORK)

    def extend_to(self, count: int) -> None:
        """As far as the default work allows, in batches that grow."""
        if not self.tally.games:
            first = Work()
            self.tally = self._player.directly.play(streams_for(self._seed, range(1)), self.cap, first)
            self.work.spent += first.spent
        while (played := self.tally.games) < count:
            self._progress(Text("progress.games", n=played))
            more = min(count - played, max(_PILOT, 15 * played))
            while more and min(self._predicted(more)) > self.work.limit - self.work.spent:
                more = more * 7 // 8
            if not more or more < min(played // 4, count - played):
                return
            directly, by_table = self._predicted(more)
            play = self._player.directly.play if directly < by_table else self._player.by_table
            try:
                self.tally.add(play(streams_for(self._seed, range(played, played + more)), self.cap, self.work))
            except OverBudget:
                return

    def deserve_longer(self, work_taken: float) -> bool:
        """Whether games were cut off that may yet end, and it is affordable to play them all four times as long."""
        if not self.tally.cut_off or self.cap >= limits.THROWS:
            return False
        again = 4 * min(work_taken, *self._predicted(self.tally.games))
        if self.work.spent + again > self.work.limit * 0.75:
            return False
        still_ending = 4 * self.tally.longest > self.cap
        return still_ending or self._player.directly.gets_further(self.tally.cut_off[0], self.cap, self.work)

    def complete(self, count: int, jobs: int) -> None:
        """To exactly so many games, whatever the work."""
        if rest := range(self.tally.games, count):
            for part in self._in_chunks(rest, jobs):
                self.tally.add(part)
                self._progress(Text("progress.games-of", n=self.tally.games, total=count))

    def _predicted(self, count: int) -> tuple[float, float]:
        return self._player.predicted(count, self.tally, self.cap)

    def _in_chunks(self, rest: range, jobs: int) -> Iterator[Tally]:
        directly, by_table = self._predicted(len(rest))
        work = min(directly, by_table)
        jobs = min(jobs, len(rest)) if work > _WORTH_MORE_CORES else 1
        if sys.platform == "win32":
            jobs = min(jobs, 60)  # the pool waits on its workers and a few pipes, and Windows on 63 things at most
        size = int(len(rest) * _CHUNK / work) + 1
        if by_table <= directly:  # a table is slow with few lanes
            size = min(max(size, int(30e6 * self.tally.games / self.tally.steps), 2_000), 1_000_000)
        size = min(size, -(-len(rest) // jobs))
        starts = range(0, len(rest), size)
        chunks = ((self._seed, rest[start : start + size], self.cap, directly < by_table) for start in starts)
        if jobs == 1:
            yield from (_play(self._player, *chunk) for chunk in chunks)
            return
        import multiprocessing  # which a browser lacks

        with multiprocessing.Pool(jobs, _start_worker, (self._player.board, self._player.players)) as pool:
            yield from pool.imap_unordered(_play_in_worker, chunks)


def _play(player: Player, seed: int, numbers: range, max_throws: int, directly: bool) -> Tally:
    play = player.directly.play if directly else player.by_table
    return play(streams_for(seed, numbers), max_throws, Work())


def _start_worker(board: Board, players: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and ends the pool
    _worker_player.append(Player(board, players))


def _play_in_worker(chunk: tuple[int, range, int, bool]) -> Tally:
    return _play(_worker_player[-1], *chunk)


def _figures(board: Board, players: int, tally: Tally, seed: int, max_throws: int) -> Analysis:
    count, finished = tally.games, tally.lengths.total()
    chances = [tally.endings[ending] / count for ending in range(players + nodes.ENDLESS + 1)]
    shares = [tally.lengths[turns] / finished for turns in range(max(tally.lengths, default=-1) + 1)]
    mean = sum(turns * times for turns, times in tally.lengths.items()) / finished if finished else None
    turns, lengths = length_figures(shares, mean)
    landings, per_game = counted_figures(tally.counts, count)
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
        landings=landings,
        lengths=lengths,
        games=count,
        seed=seed,
        max_throws=max_throws,
        per_game=per_game,
    )


def _half_width(share: float, count: int) -> float:
    """To the far end of its interval."""
    estimate = chance_of(share, count)
    return max(share - estimate.low, estimate.high - share)
