"""`trucha-dsl analyze`."""

import os
import re
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from trucha_dsl.analysis import methods
from trucha_dsl.cli import common, output
from trucha_dsl.diagnostics import Misuse, Text, one_of
from trucha_dsl.model import limits
from trucha_dsl.model.board import Board
from trucha_dsl.saving import save
from trucha_dsl.wording import figures
from trucha_dsl.wording.figures import Study
from trucha_dsl.wording.shell import command_line


def _counts(text: str) -> list[int] | None:
    counts: list[int] = []
    for item in text.split(","):
        match = re.fullmatch(r" *([0-9]{1,2})(?:[-–]([0-9]{1,2}))? *", item)
        if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]) <= limits.PLAYERS:
            return None
        counts += range(int(match[1]), int(match[2] or match[1]) + 1)
    return list(dict.fromkeys(counts))


counts_type = common.Value("N|N-M", Text("wanted.counts"), _counts)


@common.command
@click.argument(
    "boards", nargs=-1, required=True, metavar="BOARD...", shell_complete=common.complete_board,
    callback=common.expand_wildcards,
)  # fmt: skip
@click.option("--players", "counts", type=counts_type, default="2")
@common.with_option
@click.option("--each-option", is_flag=True)
@click.option("--method", type=common.choice(*methods.METHODS), default="auto")
@click.option("--strategy", type=common.choice(*methods.STRATEGIES), default="written")
@click.option("--games", type=common.whole(1, 10**12))
@common.seed_option
@click.option("--max-states", type=common.whole(1))
@click.option("--max-throws", type=common.whole(1))
@click.option("--jobs", type=common.whole(1, 256))
@click.option("--report", metavar="FILE.html", type=click.Path(readable=False))
@common.format_option("text", "json")
def analyze(
    boards: Sequence[str], counts: list[int], options: Sequence[str], each_option: bool, method: str,
    games: int | None, seed: int | None, max_states: int | None, max_throws: int | None, jobs: int | None,
    strategy: str, report: str | None, output_format: str,
) -> int:  # fmt: skip
    if report is not None and not report.lower().endswith((".html", ".htm")):
        raise Misuse("suffix", path=report, suffixes=one_of([".html"]))
    methods.check_strategy(strategy, max(counts), method)
    # The matrices are sparse and the dense sums small: more threads would only cost time to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    words, studies = output.messages(), []
    for board in [variant for name in boards for variant in _variants(name, options, each_option)]:
        for players in counts:
            with Progress(words.show(board.name)) as progress:
                found = methods.analyze(
                    board, players, method, games=games, seed=seed or 0, max_states=max_states,
                    max_throws=max_throws, jobs=jobs or _cores(), progress=progress, strategy=strategy,
                )  # fmt: skip
            studies.append(Study(board, found))
            if output_format == "json":
                output.say_json(figures.record(studies[-1]))
    if output_format == "text":
        output.say(figures.as_text(studies, words, "█" if output.can_show("█") else "#"))
    if report is not None:
        from trucha_dsl.drawing.report import report_page

        save({Path(report): report_page(studies, words)})
        output.say(words("cli.wrote", path=report), error=True)
    faulty = [study for study in studies if study.figures.faulty > 1e-9]
    for board, found in faulty:
        command = command_line("validate", board.span.source.name, found.options, players=found.players)
        output.say(words("cli.faulty", chance=words.percent(found.faulty), command=command), error=True)
    return 1 if faulty else 0


def _variants(name: str, options: Sequence[str], each_option: bool) -> Iterator[Board]:
    file = common.open_board(name)
    yield (base := file.board(options))
    for option in base.options if each_option else ():
        if variant := file.board_if_fit([*options, option.name]):
            yield variant
        else:
            output.say(output.messages()("cli.option-left-out", name=option.name), error=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Progress:
    """One line that rewrites itself on a terminal; elsewhere a line now and then. Short runs show nothing."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._live = sys.stderr.isatty() and output.understands_escapes()
        self._due = time.monotonic() + (1 if self._live else 5)

    def __enter__(self) -> "Progress":
        return self

    def __call__(self, text: Text) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + (0.2 if self._live else 10)
        line = output.messages().show(text)
        if self._live:
            print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)
        else:
            output.say(f"{line} ({self._name})", error=True)

    def __exit__(self, *_: object) -> None:
        if self._live:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
