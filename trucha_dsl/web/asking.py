"""Reading what the page asks for. Anything else is refused with a status and a reason."""

import json
from typing import Any, NamedTuple, TypeVar

from starlette.requests import Request

from trucha_dsl.engine.seeds import MASK
from trucha_dsl.model import limits
from trucha_dsl.web.watching import Options

MOST_BYTES = 200_000
MOST_WORDS = 10_000
_Value = TypeVar("_Value")


class BadRequest(Exception):
    """`key` is an entry under [request] in the catalogues."""

    def __init__(self, status: int, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.status, self.key, self.values = status, key, values


class Move(NamedTuple):
    """A game, and what to do in it."""

    options: Options
    names: list[str]
    computer: list[int]  # seats
    seed: int
    script: str  # may end in the middle of a throw
    action: str  # show, throw or undo
    word: str  # typed dice or an answer, to add to the script
    real_dice: bool
    since: int  # how many of the game's events the page has shown


def options_in(text: str) -> Options:
    return tuple(dict.fromkeys(name.strip() for name in text.split(",") if name.strip()))


def players_in(request: Request) -> int:
    text = request.query_params.get("players", "2")
    if text not in map(str, range(1, limits.PLAYERS + 1)):
        raise BadRequest(400, "field", field="players")
    return int(text)


async def read_move(request: Request) -> Move:
    data = await _read_json(request)

    def field(name: str, default: _Value, items: type | None = None) -> _Value:
        value = data.pop(name, default)
        listed = value if isinstance(value, list) else []
        if type(value) is not type(default) or any(type(item) is not items for item in listed):
            raise BadRequest(400, "field", field=name)
        return value

    options = options_in(",".join(field("with", list[str](), str)))
    names, computer = field("players", ["", ""], str), field("computer", list[int](), int)
    move = Move(
        options, names, computer, field("seed", 0), field("script", ""), field("action", "show"), field("word", ""),
        field("real_dice", False), field("since", 0),
    )  # fmt: skip
    checks = {
        "seed": 0 <= move.seed <= MASK,
        "action": move.action in ("show", "throw", "undo"),
        "since": move.since >= 0,
    }
    for name in [*data, *(name for name, is_fine in checks.items() if not is_fine)]:
        raise BadRequest(400, "field", field=name[:40])
    if len(move.script.split()) > MOST_WORDS:
        raise BadRequest(413, "script", limit=MOST_WORDS)
    return move


async def _read_json(request: Request) -> dict[str, Any]:
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise BadRequest(415, "json")
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_BYTES:
            raise BadRequest(413, "size", limit=MOST_BYTES)
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise BadRequest(400, "json")
    return data
