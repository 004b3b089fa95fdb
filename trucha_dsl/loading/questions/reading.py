"""A question file of any kind, told by what it holds more than by its name."""

import re
from functools import lru_cache
from typing import NamedTuple

from trucha_dsl.diagnostics import Finding, Findings, InvalidBoard, Source, Span, Text, all_of
from trucha_dsl.loading.document.decoding import OLD_OFFICE_MARK, ZIP_MARK, decode
from trucha_dsl.loading.questions import moodle
from trucha_dsl.loading.questions.columns import header_row
from trucha_dsl.loading.questions.conventions import conventions
from trucha_dsl.loading.questions.delimited import read_delimited
from trucha_dsl.loading.questions.question import Question, gathered
from trucha_dsl.loading.questions.rows import questions_in
from trucha_dsl.loading.questions.sheet import Sheet
from trucha_dsl.model import limits
from trucha_dsl.model.names import fold

_OTHER_KINDS = re.compile(rb"(\xef\xbb\xbf)?\s*+(%PDF|\{\\rtf|<\?xml|<html|<!doctype|<quiz|\x89PNG|\xff\xd8)", re.I)


class Bank(NamedTuple):
    """With an error among the findings, the questions are only those that could be read."""

    questions: tuple[Question, ...]
    findings: tuple[Finding, ...]


class NoSuchSheet(Exception):
    def __init__(self, titles: list[str]) -> None:
        self.titles = titles


@lru_cache(maxsize=8)  # a board is resolved again for each of its options
def read_questions(name: str, data: bytes, sheet: str | None = None, language: str = "en") -> Bank:
    """`language` words what a file stores without words: an .xlsx's numbers and dates, GIFT's true and false."""
    findings = Findings()
    try:
        content = _content(name, data, sheet, language, findings)
        questions = questions_in(content, findings) if isinstance(content, Sheet) else content
    except InvalidBoard as invalid:
        return Bank((), tuple(invalid.findings))
    if not questions and not findings.errors:
        findings.error(Span(Source(name)), "question-file.empty")
    return Bank(tuple(questions), tuple(findings))


def read_sheet(name: str, data: bytes, sheet: str | None = None, language: str = "en") -> Sheet | None:
    """The cells that `read_questions` reads. None for a file that is not a table. Raises InvalidBoard."""
    content = _content(name, data, sheet, language, Findings())
    return content if isinstance(content, Sheet) else None


def _content(name: str, data: bytes, title: str | None, language: str, findings: Findings) -> Sheet | list[Question]:
    whole = Span(Source(name))
    if len(data) > limits.QUESTION_BYTES:
        raise InvalidBoard.at(whole, "limit.question-file", limit=limits.QUESTION_BYTES >> 20)
    if data.startswith(OLD_OFFICE_MARK):
        raise InvalidBoard.at(whole, "question-file.xls")
    if data.startswith(ZIP_MARK):
        from trucha_dsl.loading.questions.workbooks import sheets_of

        sheets = sheets_of(whole.source, data, conventions(language))
        return _likeliest(sheets, whole, findings) if title is None else _titled(sheets, title)
    if _OTHER_KINDS.match(data) or name.lower().endswith((".yaml", ".yml", ".json")):
        raise InvalidBoard.at(whole, "question-file.other")
    if title is not None:
        raise NoSuchSheet([])
    try:
        source = decode(name, data)
    except InvalidBoard:
        if name.lower().endswith((".xls", ".xlsx", ".ods")):
            raise InvalidBoard.at(whole, "question-file.damaged") from None
        raise
    return _read_text(source, language, findings)


def _read_text(source: Source, language: str, findings: Findings) -> Sheet | list[Question]:
    name, text = source.name.lower(), source.text
    if not name.endswith((".csv", ".tsv")):
        if moodle.AIKEN_ANSWER.search(text) and moodle.AIKEN_OPTION.search(text):
            return gathered(moodle.aiken_questions(source, findings), findings)
        if name.endswith(".gift") or moodle.GIFT_SIGN.search(text):
            return gathered(moodle.gift_questions(source, conventions(language), findings), findings)
    return read_delimited(source)


def _titled(sheets: list[Sheet], title: str) -> Sheet:
    for sheet in sorted(sheets, key=lambda each: each.title != title):
        if fold(sheet.title.strip()) == fold(title):
            return sheet
    raise NoSuchSheet([sheet.title for sheet in sheets])


def _likeliest(sheets: list[Sheet], whole: Span, findings: Findings) -> Sheet:
    """The first with a header, else with a table. Empty sheets and pages of instructions are passed over."""

    def has_questions(sheet: Sheet) -> bool:
        header = header_row(sheet)
        return header is not None and header < max(sheet.rows)

    filled = [sheet for sheet in sheets if sheet.rows]
    if not filled:
        raise InvalidBoard.at(whole, "question-file.empty")
    first = min(filled, key=lambda sheet: (sheet.hidden, not has_questions(sheet), not sheet.table))
    if others := [sheet.title for sheet in filled if sheet is not first and sheet.table]:
        listed = all_of(f'"{title}"' for title in others[:20])
        message = Text("left-out.sheets", sheet=first.title, others=listed, other=others[0])
        findings.append(Finding(whole, message, severity="note"))
    return first
