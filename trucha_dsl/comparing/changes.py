"""All that `diff` knows of one pair of boards, as data."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from trucha_dsl.comparing.pairs import Pair
from trucha_dsl.comparing.search import ALL_COUNTS
from trucha_dsl.comparing.verdict import Verdict, judge
from trucha_dsl.diagnostics import BadOptions, Text
from trucha_dsl.loading.board_file import BoardFile
from trucha_dsl.loading.document.nodes import plain
from trucha_dsl.model.board import Board
from trucha_dsl.wording.figures import Study

Status = Literal["added", "removed", "broken", "mended", "compared"]
Measure = Callable[[Board], list[Study]]
# Of a board's own search. One change to a board may send each of a dozen options to be searched too.
_EFFORT_IF_EDITED, _EFFORT_IF_NOT = 0.5, 0.03


class Side(NamedTuple):
    """The old board or the new. One that does not load has `errors`, each with its place."""

    file: BoardFile
    board: Board | None
    errors: Sequence[tuple[str, Text]] = ()
    studies: Sequence[Study] = ()


@dataclass(frozen=True)
class Change:
    """Of a board, or of the board with one `option` switched on."""

    old: Side | None
    new: Side | None
    verdict: Verdict | None  # None unless both load
    is_renamed: bool = False
    option: str | None = None
    options: tuple["Change", ...] = ()

    @property
    def status(self) -> Status:
        if self.new is None:
            return "removed"
        if self.new.board is None:
            return "broken"
        if self.old is None:
            return "added"
        return "mended" if self.old.board is None else "compared"

    @property
    def is_same(self) -> bool:
        return self.verdict is not None and self.verdict.is_same


def compare(pair: Pair, options: Sequence[str], measure: Measure, counts: Sequence[int] = ALL_COUNTS) -> Change:
    change = _compared(_side(pair.old, options), _side(pair.new, options), counts, effort=1)
    of_options = tuple(_measured(each, measure) for each in _of_options(change, options, counts))
    return replace(_measured(change, measure), is_renamed=pair.is_renamed, options=of_options)


def _side(file: BoardFile | None, options: Sequence[str]) -> Side | None:
    if file is None:
        return None
    try:
        board, findings = file.resolve(options) if options else file.as_written
    except BadOptions as refusal:
        return Side(file, None, [(str(file.path), refusal.message)])
    errors = [(f"{each.span.source.name}:{each.span.line}", each.statement) for each in findings.errors]
    return Side(file, board, errors)


def _compared(old: Side | None, new: Side | None, counts: Sequence[int], effort: float) -> Change:
    if old and new and old.board and new.board:
        return Change(old, new, judge(old.board, new.board, counts, effort))
    return Change(old, new, None)


def _measured(change: Change, measure: Measure) -> Change:
    paces = {side.board.pace for side in (change.old, change.new) if side and side.board}
    if (change.is_same and len(paces) == 1) or change.new is None:
        return change

    def with_figures(side: Side | None) -> Side | None:
        return side._replace(studies=measure(side.board)) if side and side.board else side

    return replace(change, old=with_figures(change.old), new=with_figures(change.new))


def _of_options(change: Change, on: Sequence[str], counts: Sequence[int]) -> Iterator[Change]:
    """A change to the board shows under most of its options too. Those are left out, unless they were edited."""
    if not (change.old and change.new and change.verdict):
        return
    before, after = (_patches(side) for side in (change.old, change.new))
    built_in = change.old.file.draft.applied | change.new.file.draft.applied
    for folded, (name, _) in (before | after).items():
        if folded in built_in:  # by a `with`: neither added nor removed
            continue
        old = _side(change.old.file if folded in before else None, [*on, name])
        new = _side(change.new.file if folded in after else None, [*on, name])
        is_edited = not (old and new) or before[folded][1] != after[folded][1]
        loads = [bool(side and side.board) for side in (old, new)]
        if is_edited or loads[0] != loads[1] or (change.is_same and all(loads)):
            found = _compared(old, new, counts, _EFFORT_IF_EDITED if is_edited else _EFFORT_IF_NOT)
            if not found.is_same or (is_edited and found.verdict and not found.verdict.same_rules):
                yield replace(found, option=name)


def _patches(side: Side) -> dict[str, tuple[str, object]]:
    """Of the options that are still off: each one's name, and what it changes."""
    draft = side.file.draft
    off = {each.name for each in side.board.options} if side.board else set()
    return {
        folded: (key.text, plain(draft.tree.mapping("options").mapping(folded).mapping("change")))
        for folded, (key, _) in draft.options().items()
        if key.text in off
    }
