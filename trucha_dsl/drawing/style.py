"""The colour and picture of each group: its own, or else ones that suit what it does."""

import base64
from collections.abc import Iterator
from typing import NamedTuple

from trucha_dsl.drawing.icons import INK, icon
from trucha_dsl.drawing.markup import Markup, Point, placed, tag
from trucha_dsl.engine.leads import leads
from trucha_dsl.model import effects as tree
from trucha_dsl.model.board import Board, Group, Image
from trucha_dsl.model.looks import is_dark, rgb

_PLAIN = "#fffaf0"
_COLORS = {
    "trout": "#4fb3d9", "fish_bones": "#ef8a80", "bridge": "#d9b382", "inn": "#f2a65a", "well": "#9fa8da",
    "labyrinth": "#81c784", "prison": "#b0a8a0", "dice": "#e6a8d7", "goose": "#f7d154", "skull": "#ef8a80",
    "ladder": "#a5d66f", "chute": "#f6a69b", "question": "#8fd18f", "card": "#c5b3f0", "coin": "#ffe28a",
    "star": "#9fd8e8", "flag": "#ffd75f",
}  # fmt: skip
_MOST_TELLING = ("question", "card", "well", "inn", "bridge", "coin", "dice")  # where several icons suit an effect
Picture = str | Image


class Look(NamedTuple):
    color: str
    picture: Picture | None

    @property
    def ink(self) -> str:
        return "#ffffff" if is_dark(self.color) else INK


class Styles:
    """`prefix` keeps the ids of one drawing apart from those of others on its page."""

    def __init__(self, board: Board, prefix: str = "") -> None:
        self.board = board
        self.leads = leads(board)
        self._prefix = prefix
        self._pictures = {group.name: group.image or group.icon or self._suiting(group) for group in board.groups}
        self._used: dict[Picture, str] = {}

    def of_square(self, square: int) -> Look:
        group = self.board.group_at.get(square)
        picture = self._pictures[group.name] if group else None
        if square == self.board.goal:
            return Look((group and group.color) or _COLORS["flag"], picture or "flag")
        if group and (group.effect or picture):
            usual = _COLORS.get(picture, _COLORS["star"]) if isinstance(picture, str) else _COLORS["star"]
            return Look(group.color or usual, picture)
        return Look(self.board.color_at.get(square, _PLAIN), None)

    def of_group(self, group: Group) -> Look:
        own = (square for square in group.squares if self.board.group_at[square] is group)
        square = next(own, None)
        return Look(group.color or _PLAIN, self._pictures[group.name]) if square is None else self.of_square(square)

    def is_river(self) -> bool:
        """Most of its ordinary squares are blue."""
        board = self.board
        plain = [look for square in range(1, board.goal) if (look := self.of_square(square)).picture is None]
        return 2 * sum(is_blue(look.color) for look in plain) > len(plain)

    def _suiting(self, group: Group) -> str | None:
        if group.effect is None:
            return None
        nodes = list(group.effect.descendants())
        kinds, suited = set(map(type, nodes)), {node.icon for node in nodes}
        led = self.leads.get(group.squares[0])
        if "skull" in suited or (led and led.kind != "answer" and led.squares[0] <= 1 < group.squares[0] - 6):
            return "skull"
        if led and led.kind in ("always", "onward"):
            if led.squares[0] < group.squares[0]:
                return "chute"
            return "ladder" if tree.Go in kinds and tree.RollAgain not in kinds else "star"
        return next((icon for icon in _MOST_TELLING if icon in suited), "star")

    def show(self, look: Look, at: Point, size: float) -> Markup:
        if look.picture is None:
            return Markup()
        name = self._used.setdefault(look.picture, f"{self._prefix}picture{len(self._used)}")
        # Some icons are lines of ink alone, which a dark square would swallow.
        disc = tag("rect", x=-34, y=-34, width=68, height=68, rx=14, fill=_PLAIN) if is_dark(look.color) else ""
        return placed(at, disc, tag("use", href=f"#{name}", stroke="none", paint_order="normal"), scale=size / 64)

    def definitions(self) -> Iterator[Markup]:
        """Of the pictures shown since the last call: those of one drawing."""
        used, self._used = self._used, {}
        for picture, name in used.items():
            if isinstance(picture, Image):
                address = f"data:{picture.media_type};base64,{base64.b64encode(picture.data).decode()}"
                yield tag("image", id=name, href=address, x=-32, y=-32, width=64, height=64)
            else:
                yield tag("g", icon(picture), id=name)


def is_blue(color: str) -> bool:
    red, green, blue = rgb(color)
    return blue > red + 25 and blue >= green >= red


def mixed(color: str, other: str, share: float) -> str:
    parts = (round(one + (two - one) * share) for one, two in zip(rgb(color), rgb(other), strict=True))
    return "#" + bytes(parts).hex()
