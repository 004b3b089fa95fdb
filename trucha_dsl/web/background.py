"""Slow work in a process of its own, so that it never holds up a throw."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Callable
from multiprocessing.pool import AsyncResult, Pool
from pathlib import Path
from threading import Lock
from typing import Any

from trucha_dsl.analysis.methods import analyze
from trucha_dsl.checks.validation import validate_file
from trucha_dsl.diagnostics import Misuse
from trucha_dsl.model.board import Board
from trucha_dsl.wording import figures
from trucha_dsl.wording.catalogue import catalogue
from trucha_dsl.wording.findings import as_text, diagnostic

_MOST_JOBS = 40


class Background:
    def __init__(self) -> None:
        self._pool: Pool | None = None
        self._stamp = ""
        self._jobs: dict[object, AsyncResult[Any]] = {}
        self._lock = Lock()

    def result(self, stamp: str, job: Callable[..., Any], *arguments: object) -> Any:
        """None until it is ready. A new stamp abandons the work on older files."""
        with self._lock:
            key = (job, arguments)
            if stamp != self._stamp or (key not in self._jobs and len(self._jobs) >= _MOST_JOBS):
                if not all(each.ready() for each in self._jobs.values()):
                    self.close()
                self._stamp, self._jobs = stamp, {}
            self._pool = self._pool or multiprocessing.get_context("spawn").Pool(1, _step_back)
            if key not in self._jobs:
                self._jobs[key] = self._pool.apply_async(job, arguments)
            return self._jobs[key].get() if self._jobs[key].ready() else None

    def close(self) -> None:
        if self._pool:
            self._pool.terminate()
            self._pool, self._jobs = None, {}
            gc.collect()  # frees the pool's semaphores now: an exit by a signal would leak them


def _step_back() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server hears Ctrl-C, and ends this process
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(10)


def fairness(board: Board, players: int, language: str) -> dict[str, Any]:
    words, found = catalogue(language), analyze(board, players)
    return {
        "win": [{"chance": chance, "text": words.percent(chance)} for chance in found.win],
        "sentences": figures.summary(found, words),
        "method": figures.method(found, words),
    }


def mistakes(path: Path, language: str) -> dict[str, Any]:
    """What `validate` finds by playing. Its notes are left out: the figures say as much."""
    words = catalogue(language)
    try:
        found = [diagnostic(each, words) for each in validate_file(path) if each.severity != "note"]
    except Misuse:
        found = []
    return {"problems": [as_text(each, words) for each in found[:20]]}
