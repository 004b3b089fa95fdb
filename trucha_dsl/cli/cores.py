"""Checking several boards and options at once. Only the command does: the layers below also run with no processes."""

import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from trucha_dsl.checks.evidence import Evidence, Played
from trucha_dsl.checks.trials import try_larger_games
from trucha_dsl.checks.validation import Play, play_here
from trucha_dsl.diagnostics import InvalidBoard, Misuse
from trucha_dsl.loading.board_file import BoardFile
from trucha_dsl.model.board import Board

_VARIANTS_EACH = 2  # fewer would not pay for a process


def count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def playing_ahead(files: dict[Path, BoardFile], options: Sequence[str], players: int | None) -> Iterator[Play]:
    """Starts on the games of every board and option, and gives a way to collect what they show."""
    variants: list[tuple[Path, tuple[str, ...]]] = []
    for path, file in files.items():
        names = [key.text for key, _ in file.draft.options().values()]
        variants += [(path, tuple(options)), *((path, (*options, name)) for name in names)]
    jobs = min(count(), len(variants) // _VARIANTS_EACH, 60 if sys.platform == "win32" else 256)
    pool = None
    if jobs > 1:
        import multiprocessing

        with suppress(OSError, ImportError):  # a sandbox may allow no processes
            pool = multiprocessing.Pool(jobs, _start_worker)
    if pool is None:
        # Starting a process is worth it for so little only where it can be forked.
        yield _play_on_two_cores if count() > 1 and players is None and sys.platform == "linux" else play_here
        return
    with pool:
        started = {(files[path], chosen): pool.apply_async(_play, (path, chosen, players)) for path, chosen in variants}

        def collect(file: BoardFile, chosen: Sequence[str], board: Board, players: int | None) -> Played:
            found = started[file, tuple(chosen)].get()
            return play_here(file, chosen, board, players) if found is None else found

        yield collect


def _play_on_two_cores(file: BoardFile, options: Sequence[str], board: Board, players: int | None) -> Played:
    """The larger games are tried while the small ones are searched.

    The worker inherits the board. A pool would pickle it in a thread, while the search fills in its cached properties.
    """
    import multiprocessing

    receiving, sending = multiprocessing.Pipe(duplex=False)

    def work() -> None:
        _start_worker()
        with suppress(Exception):  # which the parent then meets too, and reports
            sending.send(try_larger_games(board))

    def collect(_: Board) -> list[Evidence]:
        with suppress(EOFError):
            return list(receiving.recv())
        return try_larger_games(board)

    worker = multiprocessing.get_context("fork").Process(target=work)
    try:
        with sending:
            worker.start()
    except OSError:
        return play_here(file, options, board, players)
    try:
        return play_here(file, options, board, players, collect)
    finally:
        worker.kill()
        worker.join()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and ends the pool


_opened = lru_cache(maxsize=1)(BoardFile)


def _play(path: Path, options: tuple[str, ...], players: int | None) -> Played | None:
    with suppress(Misuse, InvalidBoard):  # which the parent meets too, and reports
        file = _opened(path)
        return play_here(file, options, file.board(options), players)
    return None
