"""What is wrong with a document, in words, each mistake at a place in its own text and with its fix."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from trucha_dsl.checks.validation import findings_in
from trucha_dsl.diagnostics import Finding, Misuse, Severity, Span
from trucha_dsl.service.editing.document import Document
from trucha_dsl.service.editing.replacements import Replacement
from trucha_dsl.service.editing.writing.edits import reach
from trucha_dsl.wording.catalogue import Catalogue
from trucha_dsl.wording.findings import diagnostic


@dataclass(frozen=True)
class Mistake:
    start: int
    end: int
    severity: Severity
    code: str
    message: str
    help: str | None
    fix: Replacement | None
    command: str | None  # plays a game that shows it
    elsewhere: Span | None  # its place, if that is in a parent or a question file


def mistakes(document: Document, words: Catalogue, by_play: bool = False) -> list[Mistake]:
    """Those that reading shows, which is quick. `by_play` gives all that `validate` does, and may take seconds."""
    found = findings_in(document.file, plays=by_play)
    return [_mistake(each, document, words.for_authors) for each in found]


def _mistake(finding: Finding, document: Document, words: Catalogue) -> Mistake:
    worded = diagnostic(finding, words)
    span, message, fix, elsewhere = finding.span, worded.message, None, None
    if span.source.name != str(document.path):
        span, elsewhere = _mention(document, span), span
        message = words("editing.elsewhere", file=Path(worded.file).name, line=worded.line, message=message)
    elif finding.fix:
        fix = Replacement(finding.fix.span.start, finding.fix.span.end, finding.fix.text)
    return Mistake(
        span.start, span.end, worded.severity, worded.code, message, worded.help, fix, worded.command, elsewhere
    )


def _mention(document: Document, other: Span) -> Span:
    """Where the document names that other file, or else its parent."""
    name = Path(other.source.name).name
    if (start := document.text.find(name)) >= 0:
        return Span(document.source, start, start + len(name))
    with suppress(Misuse):
        part, _, rest = reach(document.text, ["extends"], document.spelling)
        if not rest:
            return Span(document.source, part.start, part.end)
    return Span(document.source)
