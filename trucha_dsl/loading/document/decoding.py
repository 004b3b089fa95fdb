"""Bytes to text, in any encoding that people's editors save."""

import codecs
import re

from trucha_dsl.diagnostics import InvalidBoard, Source, Span

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_ODD_SPACES = re.compile("[\x85\xa0\u2000-\u200a\u2028\u2029\u202f]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")
_UTF8_LETTER = re.compile(rb"[\xc2\xc3][\x80-\xbf]")


def decode(name: str, data: bytes) -> Source:
    """The text of a board or a question file, with plain line ends and spaces. Raises InvalidBoard if it is none."""
    source = Source(name, _tidy(_text(name, data)))
    if match := _UNPRINTABLE.search(source.text):
        raise InvalidBoard.at(Span(source, *match.span()), "encoding.character", code=f"U+{ord(match[0]):04X}")
    return source


def _tidy(text: str) -> str:
    return _ODD_SPACES.sub(" ", text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))


def _text(name: str, data: bytes) -> str:
    encoding = next((encoding for mark, encoding in _MARKS.items() if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and data[:4].count(0) == 2:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        bad = error.start
    # Accents in both encodings at once cannot all be read rightly, so that is refused.
    if encoding == "utf-8" and not _UTF8_LETTER.search(data):
        try:
            return data.decode("cp1252")
        except UnicodeDecodeError as error:
            bad = error.start
    offset = len(_tidy(data[:bad].decode(encoding, "replace")))
    source = Source(name, _tidy(data.decode(encoding, "replace")))
    raise InvalidBoard.at(Span(source, offset, offset + 1), "encoding.mixed")
