"""A game to print (the extra `print`): the board, the rule sheet, cards to cut out and the answers."""

import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import typst

from trucha_dsl.diagnostics import Misuse
from trucha_dsl.drawing.board_picture import BoardPicture
from trucha_dsl.drawing.markup import Point
from trucha_dsl.drawing.poster import poster, swatch_svg
from trucha_dsl.drawing.track import BAND
from trucha_dsl.model.board import Board, Card, Deck
from trucha_dsl.model.names import spaced
from trucha_dsl.wording.catalogue import Catalogue, capital, inert
from trucha_dsl.wording.phrases import Phrases
from trucha_dsl.wording.sheet import card_effect, rule_sheet

PAPERS = {"a4": (210.0, 297.0), "a3": (297.0, 420.0), "letter": (215.9, 279.4)}  # in millimetres
_MARGIN = 10
_OVERLAP = 10  # of neighbouring sheets, to glue
_COMFORTABLE = 30  # a track wide enough for several pieces
_MOST_SHEETS = 64
_MOST_CARDS = 2_000
_TEMPLATE = Path(__file__).with_name("game.typ")
# A standard for archives refuses a character that no font has, where plain PDF would print an empty box.
_PROBE = b'#set text(font: "Libertinus Serif")\n#for each in json(bytes(sys.inputs.all)) [#each #parbreak()]'


class Printed(NamedTuple):
    data: bytes
    missing: list[str]  # characters that no font here has


class Tiling(NamedTuple):
    across: int
    down: int
    page: tuple[float, float]
    scale: float  # millimetres for each unit of the drawing


def game_pdf(board: Board, words: Catalogue, paper: str, tile: bool, sheets: int | None) -> Printed:
    if (cards := sum(_copies(deck, card) for deck in board.decks for card in deck.cards)) > _MOST_CARDS:
        raise Misuse("cards", n=cards, limit=_MOST_CARDS)
    field = BoardPicture(board, words)
    drawing, sheet = poster(field, []), rule_sheet(board, words, drawn=True)
    tiling = _tiling(drawing.size, PAPERS[paper], sheets or (None if tile else 1))
    svg = drawing.svg(field.styles, board.name)
    sections = [
        {
            "heading": heading,
            "items": [
                {"term": term, "text": text, "swatch": group and swatch_svg(field.styles, group)}
                for term, text, group in items
            ],
        }
        for heading, items in sheet.sections
    ]
    game = {
        "language": words.language,
        "paper": PAPERS[paper],
        "margin": _MARGIN,
        "overlap": _OVERLAP,
        "title": sheet.title,
        "description": sheet.description,
        "board": svg,
        "size": (drawing.size.real * tiling.scale, drawing.size.imag * tiling.scale),
        "page": tiling.page,
        "tiles": list(_tiles(tiling, words)),
        "across": tiling.across,
        "down": tiling.down,
        "sections": sections,
        "decks": [_deck(deck, Phrases(board, words)) for deck in board.decks],
    }
    text = json.dumps(game, ensure_ascii=False)
    try:
        data: bytes = typst.compile(_TEMPLATE.read_bytes(), sys_inputs={"game": text})
    except typst.TypstError as error:
        raise Misuse("pdf", reason=str(error)) from None
    return Printed(data, _without_glyph(text))


def _tiling(size: Point, paper: tuple[float, float], sheets: int | None) -> Tiling:
    """The largest board on so many sheets; for None, the fewest above one that make it comfortable to play on."""

    def on(across: int, down: int, page: tuple[float, float]) -> Tiling:
        wide, high = (
            count * (side - 2 * _MARGIN - _OVERLAP) + _OVERLAP for count, side in zip((across, down), page, strict=True)
        )
        return Tiling(across, down, page, min(wide / size.real, high / size.imag))

    for most in [sheets] if sheets else range(2, _MOST_SHEETS + 1):
        grids = [(across, down) for across in range(1, most + 1) for down in range(1, most // across + 1)]
        tilings = (on(*grid, page) for grid in grids for page in (paper, paper[::-1]))
        best = max(tilings, key=lambda each: (round(each.scale, 6), -each.across * each.down))
        if best.scale * BAND >= _COMFORTABLE and best.across * best.down > 1:
            break
    return best


def _tiles(tiling: Tiling, words: Catalogue) -> Iterator[dict[str, Any]]:
    for row in range(tiling.down):
        for column in range(tiling.across):
            note = words("print.tile", row=row + 1, rows=tiling.down, column=column + 1, columns=tiling.across)
            yield {"row": row, "column": column, "note": note if math.prod(tiling[:2]) > 1 else ""}


def _copies(deck: Deck, card: Card) -> int:
    return 1 if deck.holds_questions else card.copies


def _deck(deck: Deck, say: Phrases) -> dict[str, Any]:
    name = capital(inert(spaced(deck.name)))
    cards = [
        {
            "name": f"{name} · {index + 1}" if deck.holds_questions else name,
            "text": _lines(card.text),
            "effect": "" if deck.holds_questions else card_effect(card, say),
            "answer": _lines(card.answer or ""),
        }
        for index, card in enumerate(deck.cards)
        for _ in range(_copies(deck, card))
    ]
    key = say.words("print.answers", name=name) if deck.holds_questions else None
    return {"cut": say.words("print.cut", name=name), "key": key, "cards": cards}


def _lines(text: str) -> str:
    return "\n".join(map(inert, text.split("\n")))


def _without_glyph(text: str) -> list[str]:
    characters = sorted({each for each in text if each > "\xff" and each.isprintable()} - {"\ufe0f", "\ufe0e"})
    try:
        if characters:
            typst.compile(_PROBE, sys_inputs={"all": json.dumps(characters)}, pdf_standards="a-2b", timestamp=0)
    except typst.TypstError as error:
        said = getattr(error, "diagnostic", str(error))
        return [each for each in characters if f'"{each}"' in said or f"\\u{{{ord(each):x}}}" in said]
    return []
