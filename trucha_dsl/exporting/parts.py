"""A part is one thing that a page carries: the interpreter, a library or a script. It is plain JSON data."""

import base64
import gzip
from collections.abc import Mapping
from typing import TypedDict


class Part(TypedDict):
    data: str  # gzip, in base 85 with "." for "<", which could end a script element
    licences: str


Parts = Mapping[str, Part]


def packed(data: bytes, licences: str = "") -> Part:
    return {"data": base64.b85encode(gzip.compress(data, mtime=0)).decode().replace("<", "."), "licences": licences}


def unpacked(part: Part) -> bytes:
    return gzip.decompress(base64.b85decode(part["data"].replace(".", "<")))
