"""Opening an .xlsx or .ods file, which is a zip of XML, without trusting it."""

from contextlib import suppress
from io import BytesIO
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from trucha_dsl.diagnostics import InvalidBoard, Source, Span
from trucha_dsl.loading.questions.conventions import Conventions
from trucha_dsl.loading.questions.ods import ods_sheets
from trucha_dsl.loading.questions.sheet import Sheet
from trucha_dsl.model import limits

_MOST_PARTS = 5_000


def sheets_of(source: Source, data: bytes, words: Conventions) -> list[Sheet]:
    try:
        with ZipFile(BytesIO(data)) as archive:
            _check(archive, Span(source))
            names = archive.namelist()
            if "xl/workbook.xml" in names:
                from trucha_dsl.loading.questions.xlsx import xlsx_sheets

                return list(xlsx_sheets(source, data, words))
            if "mimetype" in names and b"opendocument.spreadsheet" in archive.read("mimetype"):
                return list(ods_sheets(source, archive.read("content.xml")))
    except (InvalidBoard, ImportError):
        raise
    except Exception:  # zipfile, the XML parser and openpyxl raise a dozen kinds on a damaged file
        raise InvalidBoard.at(Span(source), "question-file.damaged") from None
    raise InvalidBoard.at(Span(source), "question-file.other")


def _check(archive: ZipFile, whole: Span) -> None:
    """zipfile unpacks no more of a part than its stated size, so the sum can be trusted."""
    parts = archive.infolist()
    if len(parts) > _MOST_PARTS or sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
        raise InvalidBoard.at(whole, "limit.unpacked", limit=limits.UNPACKED_BYTES >> 20)
    for part in parts:
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise InvalidBoard.at(whole, "question-file.damaged")
        with archive.open(part) as file:
            if _declares_entities(file.read(part.file_size + 1)) and not part.filename.endswith(".svg"):
                raise InvalidBoard.at(whole, "question-file.damaged")


class _Begun(Exception):
    """The first element has begun, so nothing more can be declared."""


def _declares_entities(part: bytes) -> bool:
    """No spreadsheet program writes one, and a few can expand to gigabytes."""
    declared = []

    def stop(*_: object) -> None:
        raise _Begun

    def declare(name: str, *_: object) -> None:
        declared.append(name)
        stop()

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EntityDeclHandler = stop, declare
    with suppress(_Begun, expat.ExpatError, ValueError, LookupError):
        parser.Parse(part, True)
    return bool(declared)
