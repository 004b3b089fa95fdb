"""Why a game cannot be set up or go on, in a player's words: no flags, paths of keys or scripts."""

from pathlib import PurePath

from trucha_dsl.diagnostics import InvalidBoard, Misuse, Text
from trucha_dsl.engine.playthrough import Playthrough
from trucha_dsl.wording.catalogue import Catalogue
from trucha_dsl.wording.findings import diagnostic, misuse_text


def fault_text(invalid: InvalidBoard, words: Catalogue) -> str:
    found = diagnostic(invalid.findings[0], words)
    return words("page.fault", message=found.message, file=PurePath(found.file).name, line=found.line)


def misfit_text(misuse: Misuse, game: Playthrough, names: list[str], words: Catalogue) -> str:
    """For a script that could be played only as far as `game` is."""
    throw = len(game.throw_starts) + 1
    if seat := misuse.message.values.get("seat"):
        return words("page.misfit-throw", throw=throw, name=names[int(str(seat)) - 1])
    return words("page.misfit-over", throw=throw)


def setup_text(misuse: Misuse, descriptions: dict[str, str], words: Catalogue) -> str:
    """`descriptions` are those of the board's options."""
    message, problem = misuse.message, misuse.message.values.get("problem")
    if message.key == "misuse.names":
        return words("page.same-names", **message.values)
    if not isinstance(problem, Text):
        return misuse_text(misuse, words)
    if problem.key != "option-clash":
        return words("page.no-option", name=problem.values.get("name", ""))
    first, second = (str(problem.values[which]) for which in ("first", "second"))
    return words(
        "page.options-clash", first=descriptions.get(first) or first, second=descriptions.get(second) or second
    )
