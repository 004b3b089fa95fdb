"""How large a picture is when it is shown the right way up, read from its header."""

import re
import struct
from collections.abc import Iterator
from xml.etree import ElementTree

from trucha_dsl.model.board import Image

_FRAME_MARKERS = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_ORIENTATION_TAG, _SIDEWAYS = 0x112, (5, 6, 7, 8)
_PIXELS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}


def upright_size(image: Image) -> complex | None:
    """Width + height·j, in pixels; None if the picture does not say."""
    read = {"image/png": _png, "image/jpeg": _jpeg}.get(image.media_type, _svg)
    try:
        width, height, exif = read(image.data)
    except (struct.error, LookupError, ValueError, ArithmeticError, ElementTree.ParseError):
        return None
    if not all(1 <= side < 1e9 for side in (width, height)):
        return None
    return complex(height, width) if _orientation(exif) in _SIDEWAYS else complex(width, height)


def _png(data: bytes) -> tuple[float, float, bytes]:
    width, height = struct.unpack_from(">II", data, 16)
    at, kind = 8, b""
    while kind != b"IDAT":
        length, kind = struct.unpack_from(">I4s", data, at)
        if kind == b"eXIf":
            return width, height, data[at + 8 : at + 8 + length]
        at += length + 12
    return width, height, b""


def _jpeg(data: bytes) -> tuple[float, float, bytes]:
    segments = list(_segments(data))
    frames = [body for marker, body in segments if marker in _FRAME_MARKERS]
    height, width = struct.unpack_from(">HH", frames[0], 1)
    exif = (body[6:] for marker, body in segments if marker == 0xE1 and body.startswith(b"Exif\0\0"))
    return width, height, next(exif, b"")


def _segments(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Those of a JPEG that come before its pixels."""
    at = 2
    while data[at] == 0xFF and (marker := data[at + 1]) != 0xDA:
        if marker == 0xFF:  # padding
            at += 1
            continue
        (length,) = struct.unpack_from(">H", data, at + 2)
        yield marker, data[at + 4 : at + 2 + length]
        at += 2 + length


def _orientation(exif: bytes) -> int:
    """A damaged note counts as none, as it does for a viewer."""
    order = "<" if exif.startswith(b"II") else ">"
    try:
        (directory,) = struct.unpack_from(f"{order}I", exif, 4)
        (count,) = struct.unpack_from(f"{order}H", exif, directory)
        entries = (struct.unpack_from(f"{order}H6xH", exif, directory + 2 + 12 * index) for index in range(count))
        return next((int(value) for tag, value in entries if tag == _ORIENTATION_TAG), 1)
    except struct.error:
        return 1


def _svg(data: bytes) -> tuple[float, float, bytes]:
    root = ElementTree.fromstring(data)
    width, height = (_pixels(root.get(side, "")) for side in ("width", "height"))
    if not (width and height):
        _, _, wide, high = map(float, root.get("viewBox", "").replace(",", " ").split())
        scale = width / wide or height / high or 1
        width, height = wide * scale, high * scale
    return width, height, b""


def _pixels(length: str) -> float:
    """0 for a length that depends on where the picture is shown, such as 100%."""
    found = re.fullmatch(r"\s*([0-9.]+)([a-z]*)\s*", length)
    return float(found[1]) * _PIXELS.get(found[2], 0) if found else 0
