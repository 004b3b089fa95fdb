"""A deck's questions as a table to see and mend. Once mended they are a .csv file, whatever they came in."""

import csv
import io
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from trucha_dsl.diagnostics import Cell, Finding, InvalidBoard, Source
from trucha_dsl.loading.questions.columns import header_row
from trucha_dsl.loading.questions.delimited import read_delimited
from trucha_dsl.loading.questions.reading import NoSuchSheet, read_questions, read_sheet
from trucha_dsl.loading.questions.sheet import Sheet
from trucha_dsl.model.board import Board
from trucha_dsl.model.effects import Node
from trucha_dsl.service.editing.changes import Change
from trucha_dsl.studio.project import Project
from trucha_dsl.wording.catalogue import Catalogue, catalogue
from trucha_dsl.wording.findings import diagnostic

Rows = Sequence[Sequence[str]]


def asking_rule(deck: str) -> dict[str, str]:
    return {"when": "before_throw", "effect": f"if not ask({deck}, 70%) then end turn"}


def asks(effect: Node, board: Board) -> bool:
    decks = (getattr(node, "deck", None) for node in effect.descendants())
    return any(number is not None and board.decks[number].holds_questions for number in decks)


def file_name(words: Catalogue) -> str:
    return f"{words('quiz.deck')}.csv"


def sample_file(words: Catalogue) -> bytes:
    return _csv(words(f"studio.sample.{row}").split("|") for row in ("header", "first", "second", "third"))


def _csv(rows: Iterable[Sequence[str]]) -> bytes:
    """With the mark and the separator that Excel needs in Spain."""
    listed, text = [list(row) for row in rows], io.StringIO()
    width = max((place + 1 for row in listed for place, cell in enumerate(row) if cell), default=0)
    writer = csv.writer(text, delimiter=";", quoting=csv.QUOTE_ALL)
    writer.writerows((row + [""] * width)[:width] for row in listed)
    return text.getvalue().encode("utf-8-sig", "replace")


def pasted_rows(text: str) -> list[list[str]]:
    return list(read_delimited(Source("pasted.tsv", text.replace("\r\n", "\n"))).rows.values())


def question_decks(project: Project) -> dict[str, dict[str, Any]]:
    """Their data, by name."""
    decks = {name: deck for name, deck in (project.data.get("decks") or {}).items() if isinstance(deck, dict)}
    return {
        name: deck
        for name, deck in decks.items()
        if deck.get("file") or any(isinstance(card, dict) and "answer" in card for card in deck.get("cards") or ())
    }


def table_view(project: Project, wanted: str | None, words: Catalogue) -> dict[str, Any] | None:
    """None if the board has no questions."""
    decks, (name, deck) = question_decks(project), _deck(project, wanted)
    if name is None:
        return None
    sheet, count, findings = _read(project, deck, words)
    faulty = len(
        {each.span.source.row for each in findings if each.severity == "error" and isinstance(each.span.source, Cell)}
    )
    places = {number: index for index, number in enumerate(sheet.rows)}
    return {
        "deck": name,
        "decks": list(decks),
        "rows": list(sheet.rows.values()),
        "numbers": [number + 1 for number in sheet.rows],
        "header": places.get(header_row(sheet)) if sheet.rows else None,  # type: ignore[arg-type]
        "count": words("studio.to-mend" if faulty else "studio.question-count", n=count + faulty, faulty=faulty),
        "is_sample": project.files.get(project.path_of(deck.get("file") or "")) == sample_file(words),
        "problems": [_problem(each, places, words) for each in findings],
    }


def _deck(project: Project, wanted: str | None) -> tuple[str | None, dict[str, Any]]:
    """The one that is wanted, else the first."""
    decks = question_decks(project)
    name = wanted if wanted in decks else next(iter(decks), None)
    return name, decks.get(name or "", {})


def _read(project: Project, deck: dict[str, Any], words: Catalogue) -> tuple[Sheet, int, list[Finding]]:
    """Its cells, how many questions they give, and what is wrong with the rest."""
    path = project.path_of(deck.get("file") or "")
    if path in project.files:
        return _of_file(path, project.files[path], deck.get("sheet"), project.board.language, words)
    cards = [card for card in deck.get("cards") or () if isinstance(card, dict)]
    return _of_cards(cards, words), len(cards), []


def _of_file(
    path: str, data: bytes, title: str | None, language: str, words: Catalogue
) -> tuple[Sheet, int, list[Finding]]:
    with suppress(NoSuchSheet):
        bank = read_questions(path, data, title, language)
        with suppress(InvalidBoard):
            if sheet := read_sheet(path, data, title, language):
                return sheet, len(bank.questions), list(bank.findings)
        cards: list[dict[str, Any]] = [
            {
                "text": each.text,
                "answer": list(each.answers),
                "choices": each.choices,
                "explanation": each.explanation,
                "topics": each.topics,
            }
            for each in bank.questions
        ]
        # One that could not be read gets a row too, so that mending the table does not lose it.
        unread = (each.span for each in bank.findings if each.severity == "error" and each.span.source.text)
        cards += [{"text": span.source.lines[span.line - 1][:1000]} for span in unread]
        return _of_cards(cards, words), len(bank.questions), list(bank.findings)
    return _of_cards([], words), 0, []


def _of_cards(cards: list[dict[str, Any]], words: Catalogue) -> Sheet:
    most = max((len(card.get("choices") or ()) for card in cards), default=0)
    extras = [key for key in ("explanation", "image") if any(card.get(key) for card in cards)]
    letters = [chr(ord("A") + place) for place in range(most)]
    header = [words("studio.column.question"), words("studio.column.answer")]
    header += [words("studio.column.option", letter=each) for each in letters]
    header += [words(f"studio.column.{key}") for key in extras]
    rows = [header + [words("studio.column.topic")] * max((len(card.get("topics", ())) for card in cards), default=0)]
    for card in cards:
        choices, answer = [str(each) for each in card.get("choices") or ()], card.get("answer") or ""
        answers = [str(each) for each in answer] if isinstance(answer, list) else [str(answer)]
        right = [letter for letter, choice in zip(letters, choices, strict=False) if choice in answers]
        cells = [card.get("text") or "", ", ".join(right) if len(right) > 1 else " / ".join(answers)]
        cells += [*choices, *[""] * (most - len(choices))]
        rows.append([*cells, *(card.get(key) or "" for key in extras), *card.get("topics", ())])
    return Sheet.of(rows)


def _problem(finding: Finding, places: dict[int, int], words: Catalogue) -> dict[str, Any]:
    cell, worded = finding.span.source, diagnostic(finding, words)
    place = [places.get(cell.row - 1), cell.column - 1] if isinstance(cell, Cell) else [None, None]
    return {
        "severity": worded.severity,
        "message": worded.message,
        "help": worded.help,
        "row": place[0],
        "column": place[1],
    }


def with_cells(project: Project, words: Catalogue, deck: str | None, row: int, column: int, cells: Rows) -> Project:
    """`cells` are laid over the table from this place on. `row` is a row's number, as the table shows it."""
    rows = dict(_read(project, _deck(project, deck)[1], words)[0].rows)
    for number, new in enumerate(cells, row - 1):
        old = rows.get(number, []) + [""] * column
        rows[number] = [*old[:column], *new, *old[column + len(new) :]]
    return _with_rows(project, words, deck, rows)


def without_row(project: Project, words: Catalogue, deck: str | None, row: int) -> Project:
    rows = _read(project, _deck(project, deck)[1], words)[0].rows
    above = {number: cells for number, cells in rows.items() if number < row - 1}
    below = {number - 1: cells for number, cells in rows.items() if number >= row}
    return _with_rows(project, words, deck, above | below)


def _with_rows(project: Project, words: Catalogue, deck: str | None, rows: dict[int, list[str]]) -> Project:
    name, old = _deck(project, deck)
    file = f"{Path(old.get('file') or name or file_name(words)).stem}.csv"
    listed = (rows.get(number, []) for number in range(max(rows, default=0) + 1))
    project, file = project.with_file(file, _csv(listed), replaces=old.get("file"))
    return _with_source(project, deck, file, drops=["sheet"])


def with_question_file(project: Project, words: Catalogue, deck: str | None, name: str, content: bytes) -> Project:
    """A file with nothing to show in the table is refused, and the questions stay as they were."""
    sheet, _, findings = _of_file(name, content, None, project.board.language, words)
    if errors := [each for each in findings if each.severity == "error" and len(sheet.rows) < 2]:
        raise InvalidBoard(errors)
    old = _deck(project, deck)[1].get("file")
    is_shared = sum(each.get("file") == old for each in question_decks(project).values()) > 1
    project, name = project.with_file(name, content, replaces=None if is_shared else old)
    return _with_source(project, deck, name, drops=["sheet", "topic"])


def with_pasted(project: Project, words: Catalogue, deck: str | None, text: str) -> Project:
    """Cells from a spreadsheet, or questions in any of the formats that are plain text."""
    content, stem = text.encode(errors="replace"), Path(file_name(words)).stem
    if sheet := read_sheet(f"{stem}.txt", content):
        return with_question_file(project, words, deck, f"{stem}.csv", _csv(sheet.rows.values()))
    return with_question_file(project, words, deck, f"{stem}.txt", content)


def _with_source(project: Project, wanted: str | None, name: str, drops: list[str]) -> Project:
    """A board's first questions are asked before each throw, so that they are never there in vain."""
    deck, old = _deck(project, wanted)
    if deck is None:
        own = catalogue(project.board.language)
        deck, rule = own("quiz.deck"), own("studio.rule-name.ask")
        project = project.changed([Change("set", ["decks", deck], name)])
        return project.changed([Change("set", ["rules", rule], asking_rule(deck))])
    changes = [Change("reset", ["decks", deck, "cards"])] if "cards" in old else []
    changes += [Change("set", ["decks", deck, "file"], name)] if old.get("file") != name else []
    return project.changed([*changes, *(Change("remove", ["decks", deck, key]) for key in drops if key in old)])
