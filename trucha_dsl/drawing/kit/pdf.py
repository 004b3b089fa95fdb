"""A kit as a PDF whose text can be selected (the extra `print`).

Typst loses the text of an SVG inside another, and does not turn a photo upright there. So the author's pictures are
left out of each page's SVG, and laid under or over it.
"""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from xml.etree import ElementTree

import typst

from trucha_dsl.diagnostics import Misuse
from trucha_dsl.drawing.kit.contents import Kit
from trucha_dsl.drawing.markup import Point, tag
from trucha_dsl.model.board import Image
from trucha_dsl.saving import save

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


def kit_pdf(kit: Kit) -> Printed:
    pictures = {f"#{name}": picture for picture, name in kit.styles.used.items() if isinstance(picture, Image)}
    files = {address: f"{address[1:]}.{_SUFFIXES[picture.media_type]}" for address, picture in pictures.items()}
    icons = tag("defs", *(kit.styles.definition(each) for each in kit.styles.used if isinstance(each, str)))
    pages = []
    for page in kit.pages:
        svg = page.framed(icons)
        laid = _pictures(ElementTree.fromstring(svg), files, 0, 1, _Box(0, page.size)) if files else ()
        pages.append({"size": _pair(page.size), "svg": svg, "pictures": list(laid)})
    text = json.dumps({"title": kit.title, "language": kit.language, "pages": pages}, ensure_ascii=False)
    template = _TEMPLATE.read_bytes()
    with TemporaryDirectory() as folder:  # typst takes a picture only from a file
        save({Path(folder, files[address]): picture.data for address, picture in pictures.items()})
        try:
            data = typst.compile(template, root=folder, sys_inputs={"kit": text})  # type: ignore[type-var]
        except typst.TypstError as error:
            raise Misuse("pdf", reason=str(error)) from None
    return Printed(data, _without_glyph(set(text)))


def _pair(point: Point) -> tuple[float, float]:
    return point.real, point.imag


def _pictures(
    parent: ElementTree.Element, files: Mapping[str, str], origin: Point, scale: float, window: _Box
) -> Iterator[dict[str, Any]]:
    """Where a page shows each of the author's pictures, and through what `window`. None of them is ever turned."""
    for element in parent:
        if file := files.get(element.get("href", "")):
            yield {
                "file": file,
                "under": element.get("class") == "backdrop",
                "window": {"corner": _pair(window.corner), "size": _pair(window.size)},
                "corner": _pair(origin - scale * (32 + 32j) - window.corner),
                "side": scale * 64,
            }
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
