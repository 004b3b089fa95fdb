"""Rows of text to questions."""

import re
from collections.abc import Iterator
from dataclasses import replace

from trucha_dsl.diagnostics import Findings, InvalidBoard, Span, one_of
from trucha_dsl.loading.questions.answers import Readings, Way, readings, ways_of_column
from trucha_dsl.loading.questions.columns import ASKS, Columns, find_columns
from trucha_dsl.loading.questions.headers import Role
from trucha_dsl.loading.questions.question import Question, gathered, shuffled
from trucha_dsl.loading.questions.sheet import Sheet
from trucha_dsl.model.names import fold

_INSTRUCTION = re.compile(
    r"(text of the|texto de la|(escrib[ea]|pon|introduce)( aqui)? (la|tu)|(write|type|enter) (the|your))"
    r" (question|pregunta)\b[^?]*"
)
_HEADING = re.compile(r"(#|(tema|unidad|bloque|parte|nivel|nota|total|topic|unit|section|part|level|note)\b).*", re.S)
_SPREADSHEET_ERROR = re.compile(r"#[¡¿]?(REF|DIV/0|VALUE|VALOR|NAME|NOMBRE|NUM|NULL|NULO)[!?]|#N/[AD]|Err:5\d\d")
_KINDS_NOT_TAKEN = re.compile(r"poll|encuesta|draw|dibujo|dibujar|match(ing)?|emparejar|emparejamiento|reorder|slide")
_FILL_IN = re.compile(r"fill.in.the.blanks?")


class _Row:
    def __init__(self, sheet: Sheet, number: int, columns: Columns) -> None:
        self.sheet, self.number = sheet, number
        self.cells = sheet.rows[number]
        self.columns = columns.of_row(self.cells)
        self.options = self.texts("option") or _listed(self.text("options"))
        self.readings: Readings = {}
        if any(self.options) and self.text("answer"):
            self.readings = readings(self.text("answer"), self.options)

    def texts(self, role: Role) -> list[str]:
        return [self.sheet.cell(self.number, column) for column in self.columns.all(role)]

    def text(self, role: Role) -> str:
        return self.sheet.cell(self.number, self.columns.one(role))

    def span(self, role: Role) -> Span:
        return self.sheet.span(self.number, self.columns.all(role)[0])

    @property
    def is_instruction(self) -> bool:
        """A template's row that says what to write in each column."""
        return bool(_INSTRUCTION.fullmatch(fold(self.text("question")))) or "Text for option 1" in self.options

    @property
    def has_answers(self) -> bool:
        if not self.text("question") and fold(self.cells[0]) == "total":
            return False
        return any([self.text("answer"), *self.options, *self.texts("wrong")])


def _listed(cell: str) -> list[str]:
    """The options of a cell that holds them all."""
    separator = next((each for each in ("\n", "|", ";", " / ") if each in cell), ",")
    return [option.strip() for option in cell.split(separator)]


def questions_in(sheet: Sheet, findings: Findings) -> list[Question]:
    """Raises InvalidBoard where no row can be read."""
    if not sheet.rows:
        return []
    columns = find_columns(sheet, findings)
    rows = [
        _Row(sheet, number, columns)
        for number, cells in sheet.rows.items()
        if number >= columns.first_row and cells != columns.header
    ]
    says_of_answers = sheet.cell(columns.first_row - 1, columns.one("answer")) if columns.header else ""
    if rows and rows[0].is_instruction:
        says_of_answers += " " + rows.pop(0).text("answer")
    ways = ways_of_column(says_of_answers, (row.readings for row in rows))
    return gathered(_questions(rows, ways, findings), findings)


def _questions(rows: list[_Row], ways: set[Way], findings: Findings) -> Iterator[Question | None]:
    has_begun = False
    some_are_text = any(row.readings.keys() == {"text"} for row in rows)
    for row in rows:
        text = row.text("question")
        if row.has_answers or ASKS.search(text):
            has_begun = True
            try:
                yield _question(row, ways, some_are_text, findings)
            except InvalidBoard as invalid:
                findings += invalid.findings
                yield None
        elif text and has_begun and not _HEADING.fullmatch(fold(text)):
            findings.warning(row.span("question"), "left-out.heading", text=text)
        else:
            _note_title(row, has_begun, findings)


def _note_title(row: _Row, has_begun: bool, findings: Findings) -> None:
    """Not for a title above a table without a header, nor for a template's spare row, numbered in advance."""
    spare = {*row.columns.all("kind"), *row.columns.all("topic")}
    for column, text in enumerate(row.cells):
        if text and not text.isdecimal() and column not in spare and (has_begun or row.columns.header):
            findings.note(row.sheet.span(row.number, column), "left-out.heading", text=text)
            return


def _question(row: _Row, ways: set[Way], some_are_text: bool, findings: Findings) -> Question:
    _check_cells(row, findings)
    question = Question(
        span=row.span("question"),
        text="\n".join(filter(None, (*row.texts("context"), row.text("question")))),
        answers=(row.text("answer"),),
        explanation="\n".join(filter(None, row.texts("explanation"))),
        topics=tuple(filter(None, row.texts("topic"))),
        image=_image(row, findings),
    )
    options, wrong = tuple(filter(None, row.options)), tuple(filter(None, row.texts("wrong")))
    if options and _FILL_IN.fullmatch(fold(row.text("kind"))):
        return replace(question, answers=options)
    if not row.text("answer"):
        raise InvalidBoard.at(row.span("answer"), "question.no-answer")
    if wrong:
        return shuffled(replace(question, choices=(row.text("answer"), *wrong)))
    if options:
        answers = tuple(row.options[place] for place in _right_places(row, ways, some_are_text))
        return replace(question, answers=answers, choices=options if len(options) > 1 else ())
    return question


def _check_cells(row: _Row, findings: Findings) -> None:
    sheet, columns = row.sheet, row.columns
    for column, text in enumerate(row.cells):
        if not text:
            continue
        span = sheet.span(row.number, column)
        if column >= columns.width and sheet.bounds:
            raise InvalidBoard.at(span, "question.extra-cell", text=text)
        if _SPREADSHEET_ERROR.fullmatch(text) and column not in columns.all("unused"):
            raise InvalidBoard.at(span, "question.formula", text=text)
        has_no_header = column >= columns.width or (columns.header and not columns.header[column])
        if has_no_header and not text.isdecimal():
            findings.note(span, "left-out.cell", text=text)
    if _KINDS_NOT_TAKEN.fullmatch(fold(row.text("kind"))):
        raise InvalidBoard.at(row.span("kind"), "question-kind.named", kind=row.text("kind"))
    if not row.text("question"):
        raise InvalidBoard.at(row.span("question"), "question.no-text")


def _image(row: _Row, findings: Findings) -> tuple[str, Span] | None:
    reference = row.text("image")
    if "://" in reference:
        findings.warning(row.span("image"), "left-out.link")
    elif reference:
        return reference, row.span("image")
    elif row.number in row.sheet.pasted:
        findings.warning(row.span("question"), "left-out.pasted")
    return None


def _right_places(row: _Row, ways: set[Way], some_are_text: bool) -> tuple[int, ...]:
    cell, span = row.text("answer"), row.span("answer")
    meanings = list(dict.fromkeys(places for way, places in row.readings.items() if way in ways or not ways))
    if not meanings:
        choices = one_of(f'"{option}"' for option in row.options if option)
        raise InvalidBoard.at(span, "choices.cell", answer=cell, choices=choices)
    first, *others = (" + ".join(row.options[place] for place in places) for places in meanings)
    if others:
        key = "ambiguous-answer.letter" if "letter" in row.readings else "ambiguous-answer.number"
        raise InvalidBoard.at(span, key, answer=cell, text=first, place=others[0])
    # Among answers written out, a 3 beside the options 4, 5 and 6 is as likely a slip as a place.
    is_numeric = all(re.fullmatch(r"[-\d.,]*", option) for option in row.options)
    if some_are_text and is_numeric and row.readings.keys() == {"number"}:
        raise InvalidBoard.at(span, "ambiguous-answer.slip", answer=cell, place=first)
    return meanings[0]
