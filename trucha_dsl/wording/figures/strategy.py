"""What best play comes to, in sentences."""

from typing import Any

from trucha_dsl.analysis.result import Analysis
from trucha_dsl.model.board import Board
from trucha_dsl.model.effects import Choose, Wants
from trucha_dsl.wording.catalogue import Catalogue
from trucha_dsl.wording.phrases import Phrases


def skill(board: Board, figures: Analysis, words: Catalogue) -> list[str]:
    """Nothing, unless the figures are those of best play."""
    if (best := figures.best_play) is None:
        return []
    if not any(isinstance(node, Choose | Wants) for node in board.nodes):
        return [words("skill.none")]
    key = "skill.duel" if figures.players == 2 else "skill.race"
    sentences = [words(key, beats=words.percent(best["beats"]), loses=words.percent(best["loses"]))]
    return sentences + ([_never(board, each, words) for each in best["never"]] or [words("skill.all-used")])


def _never(board: Board, never: dict[str, Any], words: Catalogue) -> str:
    if "wants" in never:
        return words(f"skill.never-{never['answer']}", text=never["wants"])
    decision = next(each for each in board.decisions if each.name == never["decision"])
    text = Phrases(board, words).alternative(decision.items[never["item"] - 1])
    return words("skill.never-item", name=decision.name, n=never["item"], text=text.removesuffix("."))
