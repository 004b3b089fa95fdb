"""Bytes to text, in any encoding that people's editors save."""

import codecs
import re

from trucha_dsl.diagnostics import Cure, Findings, Fix, InvalidBoard, Source, Span

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# How the files begin that office programs save in place of text.
ZIP_MARK, OLD_OFFICE_MARK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # the latter also of any Office file with a password
_NOT_TEXT = {b"{\\rtf": "rtf", b"%PDF-": "pdf", ZIP_MARK: "office", OLD_OFFICE_MARK: "office"}
_ODD_BREAKS = re.compile("[\x85\u2028\u2029]")
_ODD_SPACES = re.compile("[\xa0\u2000-\u200a\u202f]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")
_UTF8_LETTER = re.compile(rb"[\xc2\xc3][\x80-\xbf]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")

# What Western text is made of. A reading in the wrong encoding soon shows something else.
_USUAL = re.compile(r"[\n\r\t -~\xa0áéíóúàèìòùâêîôûäëïöüãõñçßÁÉÍÓÚÀÈÜÑÇ¿¡ºª«»“”‘’–—…€·°×÷²³]*")
_ODD_IN_WORD = re.compile("[a-z][ÁÉÍÓÚÀÈÜÑÇ]|[A-Za-z][°«»¿¡“‘][a-z]")
# An accent saved on an old Mac or in DOS, and read as Windows-1252: what it surely is, and what it may be.
_SURELY_MISREAD = re.compile(
    r"[a-z][‡‚¢¤\ufffdŽ]|[‡¤\ufffd][A-Za-z]|[A-Za-z](£|¡(?!.{0,200}!))[a-z]|[ÀÁ][A-Z][a-z]|¨[A-Z][^¨\n]{0,200}\?(?!¨)"
)
_MAYBE_MISREAD = re.compile(r"(?<=[A-Za-z])(’(?!(?<!pa’)s\b|(t|d|m|ll|re|ve)\b|\s)|[—–](?=[a-z])|œ(?![uil]))")


def decode(name: str, data: bytes, doubts: Findings | None = None) -> Source:
    """The text of a board or a question file, with plain line ends and spaces. Raises InvalidBoard if it is none.

    Accents that look damaged are a warning in `doubts`.
    """
    check_is_text(name, data)
    text, encoding = _text(name, data)
    source = _source(name, text)
    if match := _UNPRINTABLE.search(source.text):
        raise InvalidBoard.at(Span(source, *match.span()), "encoding.character", code=f"U+{ord(match[0]):04X}")
    if doubts is not None and not text.isascii():
        _doubt_twice_encoded(source, doubts)
        if encoding == "cp1252" and _is_usual(data.decode("mac_roman")):
            _doubt_mac(source, doubts)
    return source


def check_is_text(name: str, data: bytes) -> None:
    for opening, kind in _NOT_TEXT.items():
        if data.startswith(opening):
            raise InvalidBoard.at(Span(Source(name)), f"encoding.{kind}")


def _source(name: str, text: str) -> Source:
    saved = _ODD_BREAKS.sub(" ", text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    return Source(name, _ODD_SPACES.sub(" ", saved), saved)


def _text(name: str, data: bytes) -> tuple[str, str]:
    """The text, and the encoding that it was read in."""
    encoding = next((encoding for mark, encoding in _MARKS.items() if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and data[:4].count(0) == 2:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError as error:
        bad = error.start
    # Accents in both encodings at once cannot all be read rightly, so that is refused.
    if encoding == "utf-8" and not _UTF8_LETTER.search(data):
        try:
            code_page = _code_page(data)
            return data.decode(code_page), code_page
        except UnicodeDecodeError as error:
            bad = error.start
    offset = len(_source(name, data[:bad].decode(encoding, "replace")).text)
    source = _source(name, data.decode(encoding, "replace"))
    raise InvalidBoard.at(Span(source, offset, offset + 1), "encoding.mixed")


def _code_page(data: bytes) -> str:
    if _SURELY_MISREAD.search(data.decode("cp1252", "replace")):
        return next((each for each in ("mac_roman", "cp850") if _is_usual(data.decode(each))), "cp1252")
    return "cp1252"


def _is_usual(text: str) -> bool:
    return bool(_USUAL.fullmatch(text)) and not _ODD_IN_WORD.search(text)


def _doubt_mac(source: Source, doubts: Findings) -> None:
    if match := _MAYBE_MISREAD.search(source.text):
        letter = match[0].encode("cp1252").decode("mac_roman")
        doubts.warning(Span(source, *match.span()), "encoding.mac", sign=match[0], letter=letter)


def _doubt_twice_encoded(source: Source, doubts: Findings) -> None:
    """UTF-8 that a console or an editor read as its own code page, and saved again. One fix mends it all."""
    damaged = [run for run in _NOT_ASCII.finditer(source.saved) if _undamaged(run[0]) != run[0]]
    if damaged:
        first, whole = damaged[0], Span(source, damaged[0].start(), damaged[-1].end())
        fix = Fix(whole, _NOT_ASCII.sub(lambda run: _undamaged(run[0]), source.saved[whole.start : whole.end]))
        help = Cure(fix, "help.damaged", letter=_undamaged(first[0]), n=len(damaged))
        doubts.warning(Span(source, *first.span()), "encoding.twice", help, text=first[0])


def _undamaged(run: str) -> str:
    for code_page in ("cp1252", "cp850", "cp437", "mac_roman"):
        try:
            text = run.encode(code_page).decode()
        except UnicodeError:
            continue
        if _is_usual(text):
            return text
    return run
