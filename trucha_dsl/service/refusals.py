"""Why a game cannot be set up or go on, in a player's words: no flags, paths of keys or scripts."""

from pathlib import PurePath

from trucha_dsl.diagnostics import BadOptions, InvalidBoard, Misuse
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
    message = misuse.message
    if message.key == "misuse.names":
        return words("page.same-names", **message.values)
    if not isinstance(misuse, BadOptions):
        return misuse_text(misuse, words)
    if len(misuse.names) == 1:
        return words("page.no-option", name=misuse.names[0])
    first, second = misuse.names
    return words(
        "page.options-clash", first=descriptions.get(first) or first, second=descriptions.get(second) or second
    )
