"""The server's routes. They are for its own page only, and are no public interface."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from trucha_dsl.diagnostics import InvalidBoard, Misuse
from trucha_dsl.drawing.board_picture import BoardPicture
from trucha_dsl.engine.script import what_could
from trucha_dsl.model.board import Board
from trucha_dsl.model.looks import SEAT_COLORS
from trucha_dsl.web import background, playing
from trucha_dsl.web.asking import BadRequest, options_in, players_in, read_move
from trucha_dsl.web.guard import Guard
from trucha_dsl.web.watching import Edition, Watched
from trucha_dsl.wording.catalogue import Catalogue, catalogue, languages
from trucha_dsl.wording.findings import as_text, diagnostic, misuse_text
from trucha_dsl.wording.sheet import rule_sheet

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def _json(data: object, status: int = 200) -> Response:
    return Response(json.dumps(data), status, media_type="application/json")


class _Server:
    def __init__(self, watched: Watched, language: str) -> None:
        self.watched, self.language = watched, language
        self.games, self.background = playing.Games(), background.Background()
        folder = Path(__file__).with_name("static")
        self.files = {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix in _TYPES}

    def words(self, request: Request) -> Catalogue:
        asked = request.query_params.get("lang")
        return catalogue(asked if asked in languages() else self.language)

    def edition(self, request: Request) -> Edition:
        asked = request.query_params.get("with")
        return self.watched.edition(self.watched.default_options if asked is None else options_in(asked))

    async def file(self, request: Request) -> Response:
        if (name := request.path_params.get("name", "index.html")) not in self.files:
            raise HTTPException(404)
        return Response(self.files[name], media_type=_TYPES[Path(name).suffix])

    def stamp(self, _: Request) -> Response:
        return _json({"stamp": self.watched.refresh()})

    def board(self, request: Request) -> Response:
        self.watched.refresh()
        edition, words = self.edition(request), self.words(request)
        problems = [as_text(diagnostic(each, words), words) for each in edition.problems[:20]]
        about = {"options": list(edition.options.items()), "stamp": edition.checked, "problems": problems}
        return _json(_board_view(edition.board, words) | about)

    async def game(self, request: Request) -> Response:
        move = await read_move(request)
        edition = self.watched.known(move.options) or await run_in_threadpool(self.watched.edition, move.options)
        game = self.games.take(edition.board, move) if move.action == "throw" else None
        arguments = (self.games, game, edition.board, move, self.words(request))
        # One throw is quicker than handing it to a thread; a replay may not be.
        reply = playing.answer(*arguments) if game else await run_in_threadpool(playing.answer, *arguments)
        return _json(reply | {"edition": edition.stamp})

    def figures(self, request: Request) -> Response:
        return self._later(
            background.fairness, self.edition(request).board, players_in(request), self.words(request).language
        )

    def mistakes(self, request: Request) -> Response:
        return self._later(background.mistakes, self.watched.path, self.words(request).language)

    def _later(self, *job: Any) -> Response:
        result = self.background.result(self.watched.stamp, *job)
        if result is background.FAILED:
            raise BadRequest(503, "failed")
        return _json({"pending": True}, 202) if result is None else _json(result)

    async def refuse(self, request: Request, error: Exception) -> Response:
        words = self.words(request)
        match error:
            case BadRequest():
                return _json({"error": words(f"request.{error.key}", **error.values)}, error.status)
            case playing.ReplayError():
                return _json({"error": str(error), "script": error.script}, 409)
            case InvalidBoard():
                return _json({"error": as_text(diagnostic(error.findings[0], words), words), "with": []}, 409)
            case Misuse() if error.message.key == "misuse.option":
                return _json({"error": misuse_text(error, words), "with": []}, 409)
            case Misuse():
                return _json({"error": misuse_text(error, words)}, 400)
        return _json({"error": words("request.route")}, getattr(error, "status_code", 400))


@lru_cache(maxsize=8)
def _board_view(board: Board, words: Catalogue) -> dict[str, Any]:
    field, sheet = BoardPicture(board, words), rule_sheet(board, words, drawn=True)
    return {
        "name": sheet.title,
        "description": sheet.description,
        "svg": field.draw().svg(field.styles, board.name),
        "centres": {square: (round(at.real), round(at.imag)) for square, at in field.centres().items()},
        "rules": [{"heading": heading, "items": [item[:2] for item in items]} for heading, items in sheet.sections],
        "with": board.switched_on,
        "dice": {"count": board.throws[-1].count, "example": what_could(board.throws[-1], []).values["example"]},
        "colors": SEAT_COLORS,
        "language": words.language,
        "languages": {code: catalogue(code)("page.language") for code in languages()},
        "words": {key[5:]: text for key, text in words.entries.items() if key.startswith("page.")},
    }


def application(watched: Watched, host: str, language: str) -> ASGIApp:
    server = _Server(watched, language)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        try:
            yield
        finally:
            server.background.close()

    routes = [
        Route("/api/game", server.game, methods=["POST"]),
        Route("/", server.file),
        Route("/static/{name}", server.file),
        *(
            Route(f"/api/{each.__name__}", each)
            for each in (server.stamp, server.board, server.figures, server.mistakes)
        ),
    ]
    refusals = (BadRequest, playing.ReplayError, InvalidBoard, Misuse, HTTPException, ClientDisconnect)
    app = Starlette(routes=routes, exception_handlers=dict.fromkeys(refusals, server.refuse), lifespan=lifespan)
    return Guard(app, host, catalogue(language))
