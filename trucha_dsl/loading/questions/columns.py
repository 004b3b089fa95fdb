"""Where a sheet keeps each part of its questions: by its header, or by the look of its rows."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise

from trucha_dsl.diagnostics import Findings, InvalidBoard
from trucha_dsl.loading.questions.answers import readings
from trucha_dsl.loading.questions.headers import Role, is_header, place_of, role_of
from trucha_dsl.loading.questions.sheet import Sheet

_ROWS_ABOVE_HEADER = 40
ASKS = re.compile(r"[?¿]|__")


@dataclass(frozen=True)
class Columns:
    first_row: int
    roles: dict[Role, list[int]]
    width: int
    header: list[str] = field(default_factory=list)
    answer_is_last: bool = False  # in the last cell of each row, however many options come before it

    def all(self, role: Role) -> list[int]:
        return self.roles.get(role, [])

    def one(self, role: Role) -> int | None:
        return next(iter(self.all(role)), None)

    def of_row(self, cells: list[str]) -> "Columns":
        if not self.answer_is_last:
            return self
        question = self.all("question")[0]
        last = max(len(cells) - 1, question + 1)
        return replace(self, roles=self.roles | {"option": list(range(question + 1, last)), "answer": [last]})


def header_row(sheet: Sheet) -> int | None:
    top = list(islice(sheet.rows.items(), _ROWS_ABOVE_HEADER))
    whole = next((row for row, cells in top if is_header(cells)), None)
    if whole is not None:
        return whole
    # Half a header, such as `País | Respuesta`, is believed only at the top of the table.
    for row, cells in top:
        if sum(map(bool, cells)) > 1:
            roles = [role_of(cell) for cell in cells if len(cell) > 4]
            return row if roles.count("question") == 1 or "answer" in roles or roles.count("option") > 1 else None
    return None


def find_columns(sheet: Sheet, findings: Findings) -> Columns:
    """Raises InvalidBoard if they cannot be told."""
    row = header_row(sheet)
    return _by_look(sheet, findings) if row is None else _by_header(sheet, row, findings)


def _by_header(sheet: Sheet, row: int, findings: Findings) -> Columns:
    header = sheet.rows[row]
    roles: dict[Role, list[int]] = {}
    unknown = []
    for column, text in enumerate(header):
        if role := role_of(text):
            roles.setdefault(role, []).append(column)
        else:
            unknown.append(column)
    if "question" not in roles and "context" in roles:
        roles["question"] = [roles["context"].pop()]
    if len(unknown) == 1 and "question" not in roles:
        roles["question"] = [unknown.pop()]
    elif len(unknown) == 1 and not roles.keys() & {"answer", "option", "options"}:
        roles["answer"] = [unknown.pop()]
    for needed in ("question", "answer"):
        if needed not in roles:
            raise InvalidBoard.at(sheet.span(row, 0), f"question-columns.no-{needed}")
    for single in ("question", "answer", "options", "image"):
        if len(twins := roles.get(single, [])) > 1:
            span = sheet.span(row, twins[1])
            raise InvalidBoard.at(span, "question-columns.twice", first=header[twins[0]], second=header[twins[1]])
    _order_options(header, roles)
    for column in unknown:
        findings.note(sheet.span(row, column), "left-out.column", header=header[column])
    for above, cells in sheet.rows.items():
        if above < row and sheet.cell(above, roles["question"][0]) and sheet.cell(above, roles["answer"][0]):
            findings.note(sheet.span(above, 0), "left-out.above", text=next(filter(None, cells)))
    return Columns(row + 1, roles, len(header), header)


def _order_options(header: list[str], roles: dict[Role, list[int]]) -> None:
    """In `Right answer | Option 2 | Option 3`, the options are the wrong ones."""
    options = roles.get("option", [])
    places = [place_of(header[column]) or 0 for column in options]
    if options and ("wrong" in roles or min(places) == 1 or place_of(header[roles["answer"][0]]) is not None):
        roles["wrong"] = sorted(roles.get("wrong", []) + roles.pop("option"))
    elif options:
        roles["option"] = [column for _, column in sorted(zip(places, options, strict=True))]


def _by_look(sheet: Sheet, findings: Findings) -> Columns:
    table = sheet.table
    if not table:
        raise InvalidBoard.at(sheet.span(next(iter(sheet.rows)), 0), "question-columns.one")
    rows, top = list(table.values()), next(iter(table))
    question = min(next(column for column, text in enumerate(cells) if text) for cells in rows)
    if _is_numbering([cells[question] for cells in rows]) and all(len(cells) > question + 2 for cells in rows):
        question += 1
    width = Counter(map(len, rows)).most_common(1)[0][0]
    after = list(range(question + 1, max(map(len, rows))))
    span = sheet.span(top, question)
    with_options = [cells[question + 1 :] for cells in rows if len(cells) > question + 3]

    if width <= question + 2 and not with_options:
        if _most([ASKS.search(cells[-1]) and not ASKS.search(cells[question]) for cells in rows]):
            findings.warning(span, "question-columns.pairs-backwards")
        else:
            findings.note(span, "question-columns.pairs")
        return Columns(0, {"question": [question], "answer": after[:1]}, question + 2)
    if _most([readings(cells[-1], cells[:-1]) for cells in with_options]):
        findings.note(span, "question-columns.answer-last")
        return Columns(0, {"question": [question]}, after[-1] + 1, answer_is_last=True)
    if _most([readings(cells[0], cells[1:]).keys() - {"number"} for cells in with_options]):
        findings.note(span, "question-columns.answer-first")
        return Columns(0, {"question": [question], "answer": after[:1], "option": after[1:]}, after[-1] + 1)
    if width <= question + 3:
        raise InvalidBoard.at(sheet.span(top, question + 2), "question-columns.unknown")
    findings.warning(span, "question-columns.right-first")
    return Columns(0, {"question": [question], "answer": after[:1], "wrong": after[1:]}, after[-1] + 1)


def _most(found: Sequence[object]) -> bool:
    return sum(map(bool, found)) > len(found) / 2


def _is_numbering(cells: list[str]) -> bool:
    numbers = [int(digits) for cell in cells if (digits := cell.rstrip(".)")).isdecimal() and len(digits) < 6]
    return len(numbers) == len(cells) and all(before < after for before, after in pairwise(numbers))
