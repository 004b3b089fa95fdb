"""Writing to the console, in the user's language."""

import codecs
import io
import json
import os
import re
import sys
import unicodedata
from collections.abc import Iterable
from itertools import pairwise

from trucha_dsl.diagnostics import Finding, Misuse
from trucha_dsl.model.board import Board
from trucha_dsl.wording.catalogue import Catalogue, catalogue, languages, user_language
from trucha_dsl.wording.findings import as_text, diagnostic, misuse_text

_WORKFLOW_COMMAND = re.compile(r"^(\s*):(?=:)", re.MULTILINE)
_SEVERITY_COLORS = {"error": "1;31", "warning": "1;33", "note": "1;36"}
_LIKENESSES = str.maketrans("«»“”–—·¡→", '""""---!>')
_language: str | None = None


def tolerate_any_console() -> None:
    """A letter that the console cannot show loses its accent; anything else becomes a likeness or a question mark."""

    def plainer(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        letters = unicodedata.normalize("NFKD", error.object[error.start].translate(_LIKENESSES))
        return letters.encode("ascii", "ignore").decode() or "?", error.start + 1

    codecs.register_error("plainer", plainer)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plainer")


def choose_language(arguments: list[str]) -> None:
    """Read ahead of the other flags, so that a mistake in one is reported in this language."""
    global _language
    flags = [part for each in arguments for part in (each.split("=", 1) if each.startswith("--lang=") else [each])]
    asked = [value.lower() for flag, value in pairwise(flags) if flag == "--lang"]
    _language = asked[-1] if asked and asked[-1] in languages() else None


def messages() -> Catalogue:
    return catalogue(_language or user_language())


def narration(board: Board) -> Catalogue:
    return catalogue(_language or board.language)


def chosen_language() -> str | None:
    return _language


def has_color(error: bool = False) -> bool:
    stream = sys.stderr if error else sys.stdout
    return stream.isatty() and not os.environ.get("NO_COLOR") and understands_escapes()


def understands_escapes() -> bool:
    if os.name == "nt":
        return "WT_SESSION" in os.environ or "TERM" in os.environ
    return os.environ.get("TERM") != "dumb"


def paint(text: str, style: str, error: bool = False) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if style and has_color(error) else text


def can_show(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True


def say(text: str, error: bool = False) -> None:
    """A board's text may be in `text`, so nothing in it is left looking like a CI workflow command."""
    say_verbatim(_WORKFLOW_COMMAND.sub(r"\1: ", text), error)


def say_verbatim(text: str, error: bool = False) -> None:
    if error:
        sys.stdout.flush()
    print(text.replace("##[", "## ["), file=sys.stderr if error else sys.stdout, flush=error)


def say_json(data: object) -> None:
    print(json.dumps(data).replace("##[", "#\\u0023["))


def say_file(text: str) -> None:
    """Text that is likely to be saved: UTF-8, whatever the console's encoding."""
    if sys.stdout.isatty():
        sys.stdout.write(text)
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode("utf-8", "replace"))


def report(findings: Iterable[Finding], error: bool = False) -> None:
    words = messages()
    for finding in findings:
        color = _SEVERITY_COLORS[finding.severity]
        say(as_text(diagnostic(finding, words), words, lambda text, color=color: paint(text, color, error)), error)  # type: ignore[misc]


def complain(misuse: Misuse) -> None:
    words = messages()
    say(f"{paint(words('report.error'), _SEVERITY_COLORS['error'], True)}: {misuse_text(misuse, words)}", error=True)
