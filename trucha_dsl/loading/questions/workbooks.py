"""Opening an .xlsx or .ods file, which is a zip of XML, without trusting it."""

from contextlib import suppress
from xml.parsers import expat

from trucha_dsl.diagnostics import InvalidBoard, Source, Span
from trucha_dsl.loading.archives import ZipTooLarge, zip_parts
from trucha_dsl.loading.questions.conventions import Conventions
from trucha_dsl.loading.questions.ods import ods_sheets
from trucha_dsl.loading.questions.sheet import Sheet
from trucha_dsl.model import limits


def sheets_of(source: Source, data: bytes, words: Conventions) -> list[Sheet]:
    try:
        parts = zip_parts(source.name, data)
        for name, part in parts.items():
            if not name.endswith(".svg"):
                _refuse_entities(part)
        if "xl/workbook.xml" in parts:
            from trucha_dsl.loading.questions.xlsx import xlsx_sheets

            return list(xlsx_sheets(source, data, words))
        if b"opendocument.spreadsheet" in parts.get("mimetype", b""):
            return list(ods_sheets(source, parts["content.xml"]))
    except ZipTooLarge:
        raise InvalidBoard.at(Span(source), "limit.unpacked", limit=limits.UNPACKED_BYTES >> 20) from None
    except (InvalidBoard, ImportError):
        raise
    except Exception:  # the XML parser and openpyxl raise a dozen kinds on a damaged file
        raise InvalidBoard.at(Span(source), "question-file.damaged") from None
    raise InvalidBoard.at(Span(source), "question-file.other")


class _DeclaresEntity(Exception):
    """No spreadsheet program writes one, and a few can expand to gigabytes."""


class _Begun(Exception):
    """The first element has begun, so nothing more can be declared."""


def _refuse_entities(part: bytes) -> None:
    def refuse(*_: object) -> None:
        raise _DeclaresEntity

    def stop(*_: object) -> None:
        raise _Begun

    parser = expat.ParserCreate()
    parser.EntityDeclHandler, parser.StartElementHandler = refuse, stop
    with suppress(_Begun, expat.ExpatError, ValueError, LookupError):  # the others for a part that is not XML
        parser.Parse(part, True)
