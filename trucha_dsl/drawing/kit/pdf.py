"""A kit as a PDF whose text can be selected (the extra `print`).

Typst loses the text of an SVG inside another, and does not turn a photo upright there. So the author's pictures are
left out of each page's SVG, and laid under or over it.
"""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import typst

from trucha_dsl.diagnostics import Misuse
from trucha_dsl.drawing.kit.contents import Kit
from trucha_dsl.drawing.markup import Point, tag
from trucha_dsl.model.board import Image

_TEMPLATE = Path(__file__).with_name("game.typ")
_SUFFIXES = {"image/png": "png", "image/jpeg": "jpg", "image/svg+xml": "svg"}
_PLACED = re.compile(r"translate\((\S+) (\S+)\)(?: scale\((\S+)\))?")
# A standard for archives refuses a character that no font has, where plain PDF would print an empty box.
_PROBE = b'#set text(font: "Libertinus Serif")\n#for each in json(bytes(sys.inputs.all)) [#each #parbreak()]'


class Printed(NamedTuple):
    data: bytes
    missing: list[str]  # characters that no font here has


class _Box(NamedTuple):
    corner: Point
    size: Point

    def as_data(self) -> dict[str, Any]:
        return {name: (point.real, point.imag) for name, point in self._asdict().items()}


class _Layer(NamedTuple):
    file: str
    box: _Box
    window: _Box  # the part of the page in which it shows
    depth: int = 0

    def as_data(self) -> dict[str, Any]:
        inside = self.box._replace(corner=self.box.corner - self.window.corner)
        return {"file": self.file, "window": self.window.as_data(), **inside.as_data()}


def kit_pdf(kit: Kit) -> Printed:
    files, names, icons = {"main.typ": _TEMPLATE.read_bytes()}, {}, []
    for picture, name in kit.styles.used.items():
        if isinstance(picture, Image):
            names[f"#{name}"] = file = f"{name}.{_SUFFIXES[picture.media_type]}"
            files[file] = picture.data
        else:
            icons.append(kit.styles.definition(picture))
    pages, characters = [], set[str]()
    for number, page in enumerate(kit.pages):
        svg, whole = page.framed(tag("defs", *icons)), _Box(0, page.size)
        files[f"page{number}.svg"] = svg.encode()
        characters.update(svg)
        layers = [_Layer(f"page{number}.svg", whole, whole)]
        layers += _pictures(ElementTree.fromstring(svg), names, 0, 1, whole) if names else []
        in_order = sorted(layers, key=lambda layer: layer.depth)
        pages.append({**whole.as_data(), "layers": [layer.as_data() for layer in in_order]})
    files["kit.json"] = json.dumps({"title": kit.title, "language": kit.language, "pages": pages}).encode()
    try:
        data: bytes = typst.compile(files)  # type: ignore[call-overload]
    except typst.TypstError as error:
        raise Misuse("pdf", reason=str(error)) from None
    return Printed(data, _without_glyph(characters))


def _pictures(
    parent: ElementTree.Element, files: Mapping[str, str], origin: Point, scale: float, window: _Box
) -> Iterator[_Layer]:
    """Where a page shows each of the author's pictures. None of them is ever turned."""
    for element in parent:
        if file := files.get(element.get("href", "")):
            box = _Box(origin - scale * (32 + 32j), scale * (64 + 64j))
            yield _Layer(file, box, window, -1 if element.get("class") == "backdrop" else 1)
        elif moved := _PLACED.match(element.get("transform", "")):
            x, y, factor = map(float, moved.groups("1"))
            yield from _pictures(element, files, origin + scale * complex(x, y), scale * factor, window)
        elif element.tag.endswith("}svg"):
            size = complex(float(element.attrib["width"]), float(element.attrib["height"]))
            yield from _pictures(element, files, origin, scale, _Box(origin, size * scale))
        else:
            yield from _pictures(element, files, origin, scale, window)


def _without_glyph(used: set[str]) -> list[str]:
    characters = sorted({each for each in used if each > "\xff" and each.isprintable()} - {"\ufe0f", "\ufe0e"})
    try:
        if characters:
            typst.compile(_PROBE, sys_inputs={"all": json.dumps(characters)}, pdf_standards="a-2b", timestamp=0)
    except typst.TypstError as error:
        said = getattr(error, "diagnostic", str(error))
        return [each for each in characters if f'"{each}"' in said or f"\\u{{{ord(each):x}}}" in said]
    return []
