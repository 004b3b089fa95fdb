"""Finding and reading the files of a board, and keeping a board from reaching any others."""

import codecs
import os
import re
from pathlib import Path, PureWindowsPath

from trucha_dsl import resources
from trucha_dsl.diagnostics import InvalidBoard, Misuse, Source, Span
from trucha_dsl.model import limits
from trucha_dsl.model.names import did_you_mean, fold

SUFFIXES = (".yaml", ".yml")
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_ODD_SPACES = re.compile("[\x85\xa0\u2000-\u200a\u2028\u2029\u202f]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")
_UTF8_LETTER = re.compile(rb"[\xc2\xc3][\x80-\xbf]")


def bundled(name: str) -> Path | None:
    """The bundled board that `oca` or `oca.yaml` names."""
    stem, suffix = os.path.splitext(fold(name))
    return resources.bundled_boards().get(stem if suffix in SUFFIXES else stem + suffix)


def find_board(name: str) -> Path:
    """The file that BOARD means: a path, else a bundled board's name."""
    if os.path.isfile(name):
        return Path(name)
    if path := bundled(name):
        return path
    if os.path.exists(name):
        raise Misuse("not-a-file", path=name)
    raise Misuse("no-board", did_you_mean(name, [*boards_beside(name), *resources.bundled_boards()]), path=name)


def boards_beside(name: str) -> list[str]:
    """The YAML files in the folder that a path is in."""
    folder = os.path.dirname(name)
    try:
        return [os.path.join(folder, each) for each in sorted(os.listdir(folder or ".")) if each.endswith(SUFFIXES)]
    except (OSError, ValueError):
        return []


def read_source(path: Path) -> Source:
    name = str(path)
    try:
        with open(path, "rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InvalidBoard.at(Span(Source(name)), "unreadable", reason=error) from None
    if len(data) > limits.FILE_BYTES:
        raise InvalidBoard.at(Span(Source(name)), "limit.file")
    source = Source(name, _tidy(_decode(name, data)))
    if match := _UNPRINTABLE.search(source.text):
        raise InvalidBoard.at(Span(source, *match.span()), "encoding.character", code=f"U+{ord(match[0]):04X}")
    return source


def _tidy(text: str) -> str:
    return _ODD_SPACES.sub(" ", text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))


def _decode(name: str, data: bytes) -> str:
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


class Reach:
    """The folders from which a board may take parents and images."""

    def __init__(self, board: Path) -> None:
        folder = real(board.parent)
        repository = next((each for each in (folder, *folder.parents) if os.path.exists(each / ".git")), folder)
        self._roots = (folder, real(Path()), repository, resources.BOARDS)

    def beside(self, reference: str, span: Span) -> Path:
        """The path that a file means by `reference`, whether or not it exists."""
        if PureWindowsPath(reference).anchor or "://" in reference or not reference.isprintable():
            raise InvalidBoard.at(span, "outside.absolute", path=reference)
        path = Path(span.source.name).parent / reference.replace("\\", "/")
        if not any(real(path).is_relative_to(root) for root in self._roots):
            raise InvalidBoard.at(span, "outside.folder", path=reference)
        tidy = Path(os.path.normpath(path))  # one name for one file, so that its mistakes are told once
        return tidy if real(tidy) == real(path) else path


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))
