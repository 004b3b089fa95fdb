"""Slow work in a process of its own, so that it never holds up a throw."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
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

FAILED = object()
_MOST_RESULTS = 200
Job = tuple[Callable[..., Any], tuple[object, ...]]


class Background:
    """One job at a time. There is no queue: pages keep asking, and an idle worker takes the next job asked for."""

    def __init__(self) -> None:
        self._worker: tuple[BaseProcess, Connection] | None = None
        self._running: Job | None = None
        self._stamp = ""
        self._results: dict[Job, Any] = {}
        self._lock = Lock()

    def result(self, stamp: str, function: Callable[..., Any], *arguments: object) -> Any:
        """None until it is ready; `FAILED` if the worker died. A new stamp abandons the work on older files."""
        with self._lock:
            if stamp != self._stamp or len(self._results) > _MOST_RESULTS:
                if self._running:
                    self.close()
                self._stamp, self._results = stamp, {}
            job = (function, arguments)
            try:
                self._advance(job)
            except (EOFError, OSError):
                self._results[self._running or job] = FAILED
                self.close()
            return self._results.get(job)

    def _advance(self, wanted: Job) -> None:
        if self._worker is None:
            ours, theirs = multiprocessing.Pipe()
            process = multiprocessing.get_context("spawn").Process(target=_work, args=[theirs], daemon=True)
            process.start()
            theirs.close()
            self._worker = process, ours
        _, pipe = self._worker
        if self._running and pipe.poll():
            self._results[self._running] = pipe.recv()
            self._running = None
        if not self._running and wanted not in self._results:
            self._running = wanted
            pipe.send(wanted)

    def close(self) -> None:
        if self._worker:
            self._worker[0].kill()
        self._worker = self._running = None


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server hears Ctrl-C, and ends this process
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if hasattr(os, "nice"):
        os.nice(10)
    with suppress(EOFError, OSError):  # the server is gone
        while True:
            function, arguments = pipe.recv()
            pipe.send(function(*arguments))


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
