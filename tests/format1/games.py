"""Replays the recorded games. It needs only the public API and the standard library, so that it runs in a browser."""

import hashlib
import json
import os
from pathlib import Path

import trucha_dsl

HERE = Path(__file__).parent
BOARDS = HERE / "boards"

# In the release, a caught-up player with no stakes still pays into the pool. That is corrected.
COUNTERS_MAY_CHANGE = {"royal_goose"}
_COUNTING = ("counted", "paid")
# The keys of these are data, so one more is not a new field.
CLOSED = {"counters", "landings"}


def recorded(name):
    return json.loads((HERE / "recorded" / f"{name}.json").read_text(encoding="utf-8"))


def differences(old, new, where=""):
    """Each way in which `new` is not `old` with more fields. A recorded "<int>" stands for any value of that type."""
    if where.endswith(".file") and isinstance(new, str):
        new = new.replace(os.sep, "/")  # it was recorded on Linux
    if isinstance(old, dict) and isinstance(new, dict):
        if where.rpartition(".")[2] in CLOSED:
            yield from (f"{where}.{key} is new" for key in new if key not in old)
        for key in old:
            yield from differences(old[key], new[key], f"{where}.{key}") if key in new else [f"{where}.{key} is gone"]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{where}[{index}]")
    elif not _same(old, new):
        yield f"{where} was {old!r}, and is {new!r}"


def _same(old, new):
    if isinstance(old, float) and type(new) in (int, float):
        return abs(old - new) <= 1e-8 * max(1, abs(old))
    return old == type_of(new) or (type(old) is type(new) and old == new)


def type_of(value):
    return f"<{type(value).__name__}>"


def loosened(fields, *names):
    """With only the types of these fields, where they have values."""
    return {key: type_of(value) if key in names and value is not None else value for key, value in fields.items()}


def promised(summary, board=""):
    """A summary without what may change: which question a deck shows, and the exempt counters."""
    events = [loosened(each, "text", "answer") if _is_question(each) else each for each in summary["events"]]
    if board in COUNTERS_MAY_CHANGE:
        return loosened(summary, "counters") | {"events": [each for each in events if each["type"] not in _COUNTING]}
    return summary | {"events": events}


def _is_question(event):
    return event["type"] == "asked" and event["deck"] is not None


def digest(events, fields):
    """Of the recorded fields of each event."""
    kept = [{key: each[key] for key in fields.get(each["type"], each)} for each in events]
    return hashlib.sha256(json.dumps(kept, sort_keys=True).encode()).hexdigest()[:16]


def load(case):
    return trucha_dsl.load(BOARDS / case["board"] if case["board"].endswith(".yaml") else case["board"], case["with"])


def play(board, case):
    game = trucha_dsl.Game(board, case["players"], seed=case["seed"], max_throws=case["max_throws"])
    while not game.over:
        game.throw()
    return promised(game.summary(), case["board"])


def check(only=None):
    """Every difference from the recorded games, or from those of one board."""
    corpus, boards = recorded("games"), {}
    for case in corpus["games"]:
        if only in (None, case["board"]):
            name = " --with ".join([case["board"], *case["with"]])
            if name not in boards:
                boards[name] = load(case)
            summary = play(boards[name], case)
            summary["events"] = digest(summary["events"], corpus["event_fields"])
            yield from differences(case["summary"], summary, f"{name} --players {case['players']}: ")
