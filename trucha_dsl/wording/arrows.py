"""What the signs on a drawn board promise: a sentence for each kind that the board has."""

from trucha_dsl.engine.leads import leads
from trucha_dsl.model.board import Board
from trucha_dsl.model.effects import Trait
from trucha_dsl.wording.catalogue import Catalogue


def arrow_notes(board: Board, words: Catalogue) -> str:
    kinds = {led.kind for led in leads(board).values() if board.painting is None}
    notes = ["print.arrow"] if kinds - {"answer"} else []
    notes += [f"print.arrow-{kind}" for kind in ("sometimes", "onward", "answer") if kind in kinds]
    later = (rule.effect for rule in board.rules if rule.when == "after_move")
    if kinds and any(effect.has(Trait.MOVES | Trait.SETS_OFF) for effect in later):
        notes.append("print.arrow-rules")
    return " ".join(map(words, notes))
