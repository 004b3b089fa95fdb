"""Everything that can be found in one board file: as it stands, and with each option switched on."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from trucha_dsl.analysis.result import Analysis
from trucha_dsl.checks.evidence import Played
from trucha_dsl.checks.examples import run_examples
from trucha_dsl.diagnostics import Finding, Misuse, Text, one_of
from trucha_dsl.engine.playthrough import check_players
from trucha_dsl.loading.board_file import BoardFile, in_order
from trucha_dsl.loading.inheriting.inherited import with_advice
from trucha_dsl.loading.workspace import Workspace
from trucha_dsl.model.board import Board
from trucha_dsl.model.names import fold, split_names
from trucha_dsl.resources import known_language, languages

Play = Callable[[BoardFile, Sequence[str], Board, int | None], Played]


def play_here(file: BoardFile, options: Sequence[str], board: Board, players: int | None) -> Played:
    """What playing the file's board with these options shows."""
    # These need NumPy, which a refusal should not wait for.
    from trucha_dsl.checks.parents import at_its_cause
    from trucha_dsl.checks.playing import check_play

    findings, figures = check_play(board, players)
    return Played([at_its_cause(each, board, file, players) for each in findings], figures)


def validate_file(
    path: Path, options: Sequence[str] = (), players: int | None = None, workspace: Workspace | None = None
) -> list[Finding]:
    if players is not None:
        check_players(players)
    return findings_in(BoardFile(path, workspace), options, players)


def findings_in(
    file: BoardFile, options: Sequence[str] = (), players: int | None = None, plays: bool = True, play: Play = play_here
) -> list[Finding]:
    """Without `plays`, only what reading shows."""
    figures: list[Analysis] = []

    def by_playing(board: Board, chosen: Sequence[str]) -> list[Finding]:
        played = play(file, chosen, board, players)
        figures.extend(played.figures)
        return played.findings

    board, read = file.resolve(options) if options else file.as_written
    findings = [*read, *(by_playing(board, options) if board and plays else ())]
    seen = {each.identity for each in findings}
    asked = {fold(name) for name in split_names(*options)}
    is_broken = any(each.severity == "error" for each in findings)
    for name, (key, _) in file.draft.options().items():
        inherited = key.span.source != file.draft.tree.span.source
        if name in asked or (inherited and is_broken):
            continue
        try:
            board, read = file.resolve([*options, key.text])
        except Misuse:  # it clashes with an option that was asked for
            continue
        # Until the board itself is mended, an option is read but not played: that would only echo.
        is_played = plays and not is_broken
        found = [*read, *(by_playing(board, [*options, key.text]) if board and is_played else ())]
        if not any(each.severity == "error" for each in found):
            found_codes = {each.identity for each in found}
            findings = [each for each in findings if each.code != "unused" or each.identity in found_codes]
        new = [each for each in found if each.identity not in seen]
        findings += _of_inherited(file, key.text, new) if inherited else new
    if (board := file.as_written[0]) is not None:
        findings += [*(run_examples(file, board, findings) if plays else ()), *_narration(file, board)]
        if board.balance and plays and not is_broken:
            from trucha_dsl.checks.balance import check_balance

            findings += check_balance(file, board, players, figures)
    return [with_advice(each, file.draft.tree) for each in in_order(findings)]


def _narration(file: BoardFile, board: Board) -> Iterator[Finding]:
    if (stated := file.draft.tree.node("language")) and not known_language(board.language):
        message = Text("no-narration", language=board.language, known=one_of(languages()))
        yield Finding(stated.span, message, severity="note")


def _of_inherited(file: BoardFile, option: str, findings: list[Finding]) -> Iterator[Finding]:
    """A child may well break an option that it never meant to use. That is worth one warning, not a refusal."""
    errors = [each for each in findings if each.severity == "error"]
    if not errors:
        yield from (each for each in findings if each.severity != "note")
        return
    message = Text("unfit-option", name=option, why=errors[0].statement)
    yield replace(errors[0], span=file.draft.tree.span, message=message, help=None, severity="warning")
