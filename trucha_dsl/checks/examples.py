"""Playing a board's own examples."""

import json
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from trucha_dsl.diagnostics import Finding, InvalidBoard, Misuse, Text
from trucha_dsl.engine.playthrough import Playthrough
from trucha_dsl.loading.board_file import BoardFile
from trucha_dsl.model.board import Board, Example
from trucha_dsl.model.names import fold

_CULPRITS = {"option": "with", "positions": "positions", "counter": "counters", "script": "script"}


def run_examples(file: BoardFile, board: Board, known: list[Finding]) -> Iterator[Finding]:
    """`known` are the findings so far, which an example that runs into one does not repeat."""
    board_with = cache(lambda options: file.board(options) if options else board)
    for number, example in enumerate(board.examples, 1):
        name = example.name or str(number)
        try:
            yield from _mismatches(example, name, _play(example, board_with))
        except Misuse as misuse:
            culprit = _CULPRITS.get(misuse.message.key.removeprefix("misuse.").partition("-")[0], "")
            problem = misuse.message.values.get("problem")
            why = _as_finding(problem) if isinstance(problem, Text) else misuse.message
            span = example.spans.get(culprit, example.spans[""])
            yield Finding(span, Text("example-failed.play", name=name, why=why), misuse.help)
        except InvalidBoard as invalid:
            if not any(each.identity == invalid.findings[0].identity for each in known):
                why = _as_finding(invalid.findings[0].message)
                yield Finding(example.spans[""], Text("example-failed.play", name=name, why=why))


def _as_finding(message: Text) -> Text:
    return Text(f"finding.{message.key}", **message.values)


def _play(example: Example, board_with: Callable[[tuple[str, ...]], Board]) -> dict[str, Any]:
    board = board_with(example.options)
    game = Playthrough(board, example.players, seed=0, positions=example.positions, counters=example.counters)
    game.replay(example.script)
    return game.summary()


def _mismatches(example: Example, name: str, summary: dict[str, Any]) -> Iterator[Finding]:
    for field, expected in example.expect.items():
        actual = summary[field]
        if field == "counters":
            by_name = {fold(counter): value for counter, value in actual.items()}
            actual = {counter: by_name.get(fold(counter)) for counter in expected}
        if (str(expected) if field == "script" else expected) != actual:
            shown = (json.dumps(value, ensure_ascii=False) for value in (expected, actual))
            help = Text("help.side-by-side", **dict(zip(("expected", "actual"), shown, strict=True)))
            yield Finding(example.spans[f"expect.{field}"], Text("example-failed.field", name=name, field=field), help)
