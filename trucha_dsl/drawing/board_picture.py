"""The playing field: a board's track with all its squares."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from trucha_dsl.drawing import scenery
from trucha_dsl.drawing.faces import Faces
from trucha_dsl.drawing.icons import INK
from trucha_dsl.drawing.layouts import lay_out
from trucha_dsl.drawing.lettering import FONTS, lettered
from trucha_dsl.drawing.markup import Markup, Point, joined, line_through, pair, placed, tag
from trucha_dsl.drawing.style import Look, Styles, is_blue, mixed
from trucha_dsl.drawing.track import Cell
from trucha_dsl.model.board import Board
from trucha_dsl.wording.catalogue import Catalogue

_MARGIN = 34 + 34j
_START = "#fff3d6"


class Heat(NamedTuple):
    color: str
    text: str


class Drawing(NamedTuple):
    """`body` lies between 0 and `size`."""

    body: Markup
    size: Point

    def svg(self, styles: Styles, title: str, **attributes: str | float) -> Markup:
        return tag(
            "svg",
            tag("title", title),
            tag("defs", *styles.definitions()),
            self.body,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {pair(self.size)}",
            role="img",
            font_family=FONTS,
            fill=INK,
            **attributes,
        )


class BoardPicture:
    def __init__(self, board: Board, words: Catalogue, prefix: str = "") -> None:
        self.board, self.words = board, words
        self.styles = Styles(board, prefix)
        self._layout = lay_out(board)
        low, high = self._layout.bounds()
        self._corner, self._size = low - _MARGIN, high - low + 2 * _MARGIN

    def centres(self) -> dict[int, Point]:
        return {square: cell.centre - self._corner for square, cell in self._layout.cells.items()}

    def draw(self, heat: Mapping[int, Heat] | None = None) -> Drawing:
        """With `heat`, squares show that in place of their own colours and labels."""
        layout, is_river = self._layout, heat is None and self.styles.is_river()
        looks = {square: self._look(square, heat) for square in layout.cells}
        tiles = (
            tag("path", d=line_through(cell.outline, True), fill=looks[square].color, class_=f"square-{square}")
            for square, cell in layout.cells.items()
        )
        exits = (cell.exit for square, cell in layout.cells.items() if cell.exit and square != self.board.goal)
        notches = "".join(line_through((at + way * point for point in (-6j, 8, 6j)), True) for at, way in exits)
        titled = {square for square, group in self.board.group_at.items() if group.title}
        plain = (square for square, look in looks.items() if not look.picture and square not in titled)
        water = (square for square in plain if is_river and is_blue(looks[square].color))
        body = [
            scenery.ground(layout, self._corner, self._size, is_river),
            tag("g", *tiles, stroke=INK, stroke_width=2, stroke_linejoin="round"),
            tag("path", d=notches),
            *(scenery.ripples(layout.cells[square], square) for square in water),
            *(self._links() if self.board.layout == "snake" and heat is None else ()),
            tag("g", *self._faces(looks, heat), font_weight="bold", text_anchor="middle"),
        ]
        return Drawing(placed(-self._corner, *body), self._size)

    def _look(self, square: int, heat: Mapping[int, Heat] | None) -> Look:
        look = self.styles.of_square(square)
        if heat is not None:
            return look._replace(color=heat[square].color)
        if look.picture is None and square == self.board.start:
            return look._replace(color=_START)
        return look if look.picture or square % 2 else look._replace(color=mixed(look.color, "#ffffff", 0.3))

    def _links(self) -> Iterator[Markup]:
        """Ladders and chutes between rows. A fan of them into one square would hide the board, and is left out."""
        centres = {square: cell.centre for square, cell in self._layout.cells.items()}
        links = [
            (square, to)
            for square, led in self.styles.leads.items()
            if self.styles.of_square(square).picture in ("ladder", "chute")
            for to in led.squares
            if centres[to].imag != centres[square].imag and abs(to - square) > 1
        ]
        arrivals = Counter(to for _, to in links)
        for square, to in links:
            if arrivals[to] <= 3:
                yield (scenery.ladder if to > square else scenery.chute)(centres[square], centres[to])

    def _faces(self, looks: dict[int, Look], heat: Mapping[int, Heat] | None) -> Iterator[Markup]:
        faces = Faces(self.styles, self.words, [-1] if self.board.layout == "snake" else [])
        for square, cell in self._layout.cells.items():
            look = looks[square]
            if heat is not None:
                face = self._heat_face(square, cell, look, heat[square].text)
            elif square == self.board.goal and self._layout.has_plaza:
                face = placed(cell.centre, faces.plaza(square, cell, look))
            else:
                face = placed(cell.centre, faces.face(square, cell, look))
            yield face

    def _heat_face(self, square: int, cell: Cell, look: Look, text: str) -> Markup:
        return joined([
            lettered([str(square)], cell.centre - 22j, 20, fill=look.ink, font_weight="normal"),
            self.styles.show(look, cell.centre - 1j, 34),
            lettered([text], cell.centre + (38j if look.picture else 16j), 22 if look.picture else 30, fill=look.ink),
        ])  # fmt: skip
