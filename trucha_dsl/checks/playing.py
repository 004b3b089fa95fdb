"""From what games showed to findings. An error or a warning always rests on a proof or a script."""

from collections.abc import Iterator

from trucha_dsl.checks.evidence import Evidence
from trucha_dsl.checks.exhaustive import explore
from trucha_dsl.checks.trials import chance_can_leave, try_games
from trucha_dsl.diagnostics import Finding, Percent, Severity, Span, Text, all_of
from trucha_dsl.model import limits
from trucha_dsl.model.board import Board
from trucha_dsl.model.effects import Trait

_SMALL = (2, 1)  # in the order in which a finding is best shown
_LARGER = (3, 4, 6, 12)
_WORDS_LARGER = 700
_WORDS_INCOMPLETE = 12_000


def check_play(board: Board, players: int | None) -> list[Finding]:
    searched = [_search(board, count) for count in ((players,) if players else _SMALL)]
    larger = range(3, limits.PLAYERS + 1) if board.has(Trait.COUNTS_HEADS) else _LARGER
    sampled = [] if players else [_sample(board, count, searched) for count in larger]
    everything = searched + sampled
    findings = list(_faults(board, everything))
    # A fault cuts games short, and would hide what lies beyond it.
    is_proof = all(each.complete for each in searched) and all(each.severity != "error" for each in findings)
    if is_proof and not any(each.won for each in everything):
        furthest, first = max(each.furthest for each in searched), searched[0]
        message = Text("unreachable-goal", n=first.players, goal=board.goal, furthest=furthest)
        return [*findings, _finding(board, board.span, message, "error", first.players)]
    if is_proof:
        findings += _idle(board, everything)
    findings += _endings(board, everything)
    for each in searched:
        if not each.complete:
            return [
                *findings,
                _finding(board, board.span, Text("search-incomplete", n=each.players), "note", each.players),
            ]
    return findings


def _search(board: Board, players: int) -> Evidence:
    evidence = explore(board, players)
    if not evidence.complete:
        try_games(board, evidence, _WORDS_INCOMPLETE)
    return evidence


def _sample(board: Board, players: int, searched: list[Evidence]) -> Evidence:
    evidence = Evidence(players)
    try_games(board, evidence, _WORDS_LARGER)
    if any(all(fault not in each.faults for each in searched) for fault in evidence.faults):
        for (span, _), (message, script) in explore(board, players).faults.items():  # for a shorter script
            evidence.note_fault(span, message, script)
    return evidence


def _finding(
    board: Board, span: Span, message: Text, severity: Severity, players: int | None = None, script: str | None = None
) -> Finding:
    return Finding(span, message, None, severity, board.switched_on, players, script, board=board.span.source.name)


def _faults(board: Board, everything: list[Evidence]) -> Iterator[Finding]:
    shortest: dict[tuple[Span, str], tuple[Text, str, int]] = {}
    for evidence in everything:
        for place, (message, script) in evidence.faults.items():
            if place not in shortest or len(script.split()) < len(shortest[place][1].split()):
                shortest[place] = (message, script, evidence.players)
    looped: set[Span] = set()
    for (span, key), (message, script, players) in sorted(shortest.items(), key=lambda each: len(each[1][1])):
        severity: Severity = "error"
        if key == "endless-chain":
            # The limit trips at any link of a loop, by where the loop was entered. One report will do.
            if span in looped:
                continue
            looped.update(message.values["links"])  # type: ignore[arg-type]
            if chance_can_leave(board, players, script):
                message, severity = Text("long-chain", **message.values), "warning"
        yield _finding(board, span, message, severity, players, script)


def _idle(board: Board, everything: list[Evidence]) -> Iterator[Finding]:
    landed = set().union(*(each.landed for each in everything))
    for group in board.groups:
        if group.effect and (idle := [square for square in group.squares if square not in landed]):
            message = Text("never-acts.square", n=len(idle), squares=all_of([*idle[:12], *["…"] * (len(idle) > 12)]))
            yield _finding(board, group.span, message, "warning")
    for rule in board.rules:
        # One that counts players may act in a larger game than any that was searched.
        if rule.condition and rule.condition.has(Trait.COUNTS_HEADS):
            continue
        if not any(rule.name in each.applied for each in everything):
            yield _finding(board, rule.span, Text("never-acts.rule", name=rule.name), "warning")


def _endings(board: Board, everything: list[Evidence]) -> Iterator[Finding]:
    for each in everything:
        if each.stuck:
            message = Text("never-ends", n=each.players, squares=all_of(each.stuck[0]))
            yield _finding(board, board.span, message, "warning", each.players, each.stuck[1])
            break
    for each in everything:
        if each.blocked:
            chance, script = each.blocked
            how = "possible" if not chance else "exact" if each.complete else "sampled"
            message = Text(f"can-block.{how}", n=each.players, chance=Percent(chance or 0))
            yield _finding(board, board.span, message, "note", each.players, script)
            break
