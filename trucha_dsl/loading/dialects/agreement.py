"""What a dialect's words say beyond their English: a verb's person, and the way that it goes."""

from collections.abc import Iterator

from lark import Token

from trucha_dsl.diagnostics import Finding, Text
from trucha_dsl.loading.dialects.dialect import dialect
from trucha_dsl.loading.dialects.phrases import Word
from trucha_dsl.loading.dialects.writing import subjects, write_fragment, write_sentence, write_tokens
from trucha_dsl.loading.document.nodes import Scalar
from trucha_dsl.loading.document.traps import within, write
from trucha_dsl.loading.effects.parsing import Parsed
from trucha_dsl.loading.effects.symbols import Names


def disagreements(piece: Parsed, scalar: Scalar, names: Names) -> Iterator[Finding]:
    """Of a sentence that was read in its file's dialect."""
    language, tokens = dialect(scalar.span.source.accepts), list(piece.tokens)
    persons = language.data["subjects"]
    refused: tuple[str, ...] = ()
    for index, (token, subject) in enumerate(zip(tokens, subjects(tokens), strict=True)):
        span = scalar.part(token.start_pos or 0, token.end_pos or 0)
        if token.type.lower() in refused:
            yield Finding(span, Text("disagreement.way", word=span))
        if token.type in ("AND", "ELSE", "_END"):
            refused = ()
        if not isinstance(token, Word):
            continue
        refused = token.refuses or refused
        if not token.persons or not token.persons.isdisjoint(persons[subject]):
            continue
        if not subject:
            yield Finding(span, Text("disagreement.nobody", verb=span), severity="warning")
            continue
        is_movers = tokens[index - 1].type == "AND" and not token.persons.isdisjoint(persons["me"])
        mended = [*tokens[:index], Token("ME", "me"), *tokens[index:]] if is_movers else tokens
        cure = write_sentence(piece._replace(tokens=mended), language, names)
        who = write_tokens([Token(subject.upper(), subject)], language, names)
        help = write(cure, within(scalar, piece.start, piece.end, cure))
        yield Finding(span, Text("disagreement.person", verb=span, who=who), help)
        return


def second_question(before: Parsed, piece: Parsed, scalar: Scalar) -> Iterator[Finding]:
    """`si aciertas, …; si fallas, …` sounds like one question, and asks two."""
    first, second = ([token.type for token in each.tokens] for each in (before, piece))
    is_pair = first[:2] == ["IF", "ASK"] and second[:3] == ["IF", "NOT", "ASK"] and "THEN" in second
    if is_pair and "ELSE" not in first and before.tokens[3:4] == piece.tokens[4:5]:
        end = max(token.end_pos or 0 for token in piece.tokens[: second.index("THEN") + 1])
        cure = write_fragment("else", dialect(scalar.span.source.accepts)) + ", "
        rest = scalar.text[end : piece.end].lstrip()
        help = write(cure + rest, within(scalar, piece.start, piece.end, cure + rest))
        yield Finding(scalar.part(piece.start, end), Text("disagreement.twice"), help, "warning")
