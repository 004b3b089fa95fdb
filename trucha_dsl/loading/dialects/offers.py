"""What may be written at a place, in a file's own spellings: for an editor to offer."""

from collections.abc import Sequence

from trucha_dsl.loading.dialects.dialect import Dialect
from trucha_dsl.loading.dialects.matching import Vocabulary
from trucha_dsl.loading.dialects.reading import read
from trucha_dsl.loading.dialects.values import LOOKS
from trucha_dsl.loading.dialects.writing import write_tokens
from trucha_dsl.loading.document.schema import Schema, board_schema, types_of, words_of
from trucha_dsl.loading.effects.parsing import ParseFailure, Start, lex, spellings
from trucha_dsl.loading.effects.symbols import Names
from trucha_dsl.model.names import fold

# Words that are of no use alone, and what to offer for each.
_PHRASES = {
    "go": [], "square": [], "turn": [], "skip": ["skip 1 turn"], "swap": ["swap with"], "end": ["end turn"],
    "advance": ["advance", "advance to"], "until": ["until another lands", "until another passes"],
}  # fmt: skip


def schema_at(path: Sequence[str | int], dialect: Dialect) -> tuple[str, Schema]:
    """The English key and the schema of the value that these keys, as written, and list indexes lead to."""
    key, schema = "", board_schema()
    for step in path:
        if isinstance(step, int):
            schema = schema.get("items", {}) | ({"kind": "effect"} if schema.get("kind") == "group" else {})
        elif known := schema.get("properties"):
            key = dialect.meaning("keys", step, known, schema.get("kind", "")) or fold(step)
            schema = known.get(key, {})
        else:
            key, schema = "", schema.get("additionalProperties", {})
    return key, schema


def keys_at(path: Sequence[str | int], dialect: Dialect) -> dict[str, str]:
    """The keys of the mapping there: the English of each spelling."""
    schema = schema_at(path, dialect)[1]
    return {dialect.key(key, schema.get("kind", "")): key for key in schema.get("properties", ())}


def values_at(path: Sequence[str | int], dialect: Dialect) -> dict[str, str]:
    """The words that the value there may be: the English of each spelling."""
    key, schema = schema_at(path, dialect)
    if key in LOOKS:
        table, known = LOOKS[key]
        return {dialect.spell(table, word): word for word in known}
    is_truth = "boolean" in types_of(schema) and "string" not in types_of(schema)
    return {dialect.spell("values", word): word for word in (("true", "false") if is_truth else words_of(schema))}


def words_after(text: str, start: Start, dialect: Dialect, names: Names) -> dict[str, str]:
    """The words and phrases that may follow this beginning of an effect: the English of each spelling.

    Verbs agree with the subject. If a name may follow too, "NAME" is among the English.
    """
    piece = read(f"{text} §", start, Vocabulary([dialect], names))[-1]
    assert isinstance(piece.result, ParseFailure)
    accepts = piece.result.accepts if piece.result.token == "§" else frozenset()
    words = [word for kind, word in spellings().items() if kind in accepts and word.isidentifier()]
    phrases = _PHRASES | ({"roll": ["roll again"]} if "GOTO" in accepts else {})
    offers = {"": "NAME"} if "NAME" in accepts else {}
    subject = piece.tokens[-1:] if "GOTO" in accepts and "ME" not in accepts else []
    before = write_tokens(subject, dialect, names)
    for english in (each for word in words for each in phrases.get(word, [word])):
        offers.setdefault(write_tokens([*subject, *lex(english)], dialect, names).removeprefix(before).strip(), english)
    return offers
