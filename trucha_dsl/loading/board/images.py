"""Reading a picture, which must be a PNG, a JPEG, or an SVG that runs and loads nothing."""

import re
from pathlib import Path
from xml.parsers import expat

from trucha_dsl.diagnostics import Findings, InvalidBoard, Span
from trucha_dsl.loading.document.nodes import Map, Scalar
from trucha_dsl.loading.files import Reach
from trucha_dsl.loading.workspace import Workspace
from trucha_dsl.model import limits
from trucha_dsl.model.board import Image

# How each begins, and the mark of its end, without which it was cut short and would be drawn as nothing.
_MARKS = {"image/png": (b"\x89PNG\r\n\x1a\n", b"IEND"), "image/jpeg": (b"\xff\xd8\xff", b"\xff\xd9")}
_ACTIVE_ELEMENTS = ("script", "foreignobject", "iframe", "object", "embed", "handler", "set", "animate")
_NAMESPACES = {"xmlns": "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink"}
_INSIDE = r"""[\s'"]*+(#|data:image/(png|jpeg);)"""
_LOADS = re.compile(rf"url\((?!{_INSIDE})|@import|image-set\(|javascript:", re.IGNORECASE)


class _Active(Exception):
    pass


class Images:
    """Those of one board, each read once. One with a mistake is reported, and is None."""

    def __init__(self, reach: Reach, findings: Findings) -> None:
        self._reach, self._findings = reach, findings
        self._by_path: dict[Path, Image] = {}

    def of(self, owner: Map) -> Image | None:
        node = owner.node("image")
        return self.named(node.value, node.span) if isinstance(node, Scalar) else None

    def named(self, reference: str, span: Span) -> Image | None:
        try:
            path = self._reach.beside(reference, span)
            if path not in self._by_path:
                self._by_path[path] = _read(path, reference, span, self._reach.workspace)
        except InvalidBoard as invalid:
            self._findings += invalid.findings
            return None
        return self._by_path[path]


def _read(path: Path, reference: str, span: Span, workspace: Workspace) -> Image:
    if not workspace.is_file(path):
        raise InvalidBoard.at(span, "missing-file.image", path=reference)
    try:
        data = workspace.read(path, limits.IMAGE_BYTES)
    except OSError as error:
        raise InvalidBoard.at(span, "unreadable", reason=error) from None
    if len(data) > limits.IMAGE_BYTES:
        raise InvalidBoard.at(span, "limit.image", path=reference)
    for media_type, (opening, ending) in _MARKS.items():
        if data.startswith(opening) and ending in data:
            return Image(media_type, data, workspace.real(path))
    try:
        if svg := _inert_svg(data):
            return Image("image/svg+xml", svg, workspace.real(path))
    except _Active as active:
        raise InvalidBoard.at(span, "bad-image.active", path=reference, part=str(active)[:40]) from None
    raise InvalidBoard.at(span, "bad-image.format", path=reference)


def _inert_svg(data: bytes) -> bytes | None:
    """The picture, with the namespaces that one copied from a web page lacks, and without which it is not drawn."""
    completed = data
    elements: list[str] = []
    styles: list[str] = []

    def element(name: str, attributes: dict[str, str]) -> None:
        nonlocal completed
        if not elements and data.startswith(b"<svg", parser.CurrentByteIndex):
            used = [key for key in _NAMESPACES if key == "xmlns" or b"xlink:" in data]
            lacking = "".join(f' {key}="{_NAMESPACES[key]}"' for key in used if key not in attributes)
            after_name = parser.CurrentByteIndex + len("<svg")
            completed = data[:after_name] + lacking.encode() + data[after_name:] if name == "svg" else data
        elements.append(name.rpartition(":")[2].lower())
        if elements[-1] in _ACTIVE_ELEMENTS:
            raise _Active(f"<{name}>")
        for key, value in attributes.items():
            local = key.rpartition(":")[2].lower()
            outward = local in ("href", "src") and not re.match(_INSIDE, value)
            if outward or local.startswith("on") or _loads(value, is_css=local == "style"):
                raise _Active(f"{key}={value}")

    def refuse(name: str, *_: object) -> None:
        raise _Active(name)

    parser = expat.ParserCreate()
    parser.StartElementHandler = element
    parser.CharacterDataHandler = lambda text: styles.append(text) if elements[-1] == "style" else None
    parser.EntityDeclHandler = parser.ProcessingInstructionHandler = refuse
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError):
        return None
    if _loads("".join(styles), is_css=True):
        raise _Active("<style>")
    return completed if elements[0] == "svg" else None


def _loads(text: str, is_css: bool) -> bool:
    # A CSS escape can spell `url` in disguise.
    return bool(_LOADS.search(text)) or (is_css and "\\" in text)
