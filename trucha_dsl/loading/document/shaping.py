"""Giving YAML nodes their meaning by the schema: known keys, typed scalars, shorthands written out."""

import re
import unicodedata
from dataclasses import replace
from typing import Any

from trucha_dsl.diagnostics import Findings, Text, one_of
from trucha_dsl.loading.document import schema as schemas
from trucha_dsl.loading.document import synonyms, traps
from trucha_dsl.loading.document.composing import add_entry
from trucha_dsl.loading.document.indentation import mend_indentation
from trucha_dsl.loading.document.nodes import Broken, Entry, Map, Scalar, Seq, YamlNode, items_of
from trucha_dsl.loading.document.schema import Schema, types_of
from trucha_dsl.loading.document.squares import key_for
from trucha_dsl.model.names import closest, fold

_INTEGER = re.compile(r"\s*[-+]?[0-9]{1,30}\s*")
_TRUTH = dict.fromkeys(("true", "yes", "on", "si"), True) | dict.fromkeys(("false", "no", "off"), False)


def shape(root: YamlNode, findings: Findings) -> Map:
    if not isinstance(root, Map):
        if not isinstance(root, Broken):
            findings.error(root.span, "not-a-board.shape")
        return Map(root.span, partial=True)
    mend_indentation(root, findings)
    shaped = _mapping(root, schemas.board_schema(), findings)
    schemas.check(shaped, findings)
    return shaped


def _node(node: YamlNode, key: Scalar, schema: Schema, findings: Findings) -> YamlNode:
    if isinstance(node, Scalar):
        node = _scalar(node, key, schema, findings)
    elif isinstance(node, Seq) and "array" in (types_of(schema) or ["array"]):
        node = Seq(node.span, [_node(item, key, schema.get("items", {}), findings) for item in node.items])
    elif isinstance(node, Map) and "object" in (types_of(schema) or ["object"]):
        return _mapping(node, schema, findings)
    if isinstance(node, Map | Broken) or not items_of(node):
        return node
    meant = schema.get("shorthand", {}).get("array" if isinstance(node, Seq) else "string")
    if meant is None:
        return node
    if schema.get("kind") == "group" and _lists_squares(node, key, findings):
        return Broken(node.span)
    return Map(node.span, {meant: Entry(Scalar(key.span, meant), node)}, outdates=schema.get("outdates", {}))


def _mapping(node: Map, schema: Schema, findings: Findings) -> Map:
    shaped = Map(node.span, partial=node.partial, outdates=schema.get("outdates", {}))
    known = schema.get("properties")
    for name, (key, value) in node.entries.items():
        if known is None:
            inner = schema.get("additionalProperties", {})
            if inner.get("kind") == "group":
                name = key_for(key.text) or name
            key = replace(key, text=unicodedata.normalize("NFC", key.text))
        elif name in known:
            inner, key = known[name], replace(key, text=name)
        else:
            meant = _unknown_key(key, value, known, findings)
            if meant is None or meant in node.entries or meant in shaped.entries:
                shaped.partial = True
                continue
            name, inner, key = meant, known[meant], replace(key, text=meant)
        add_entry(shaped, name, Entry(key, _node(value, key, inner, findings)), findings)
    return shaped


def _unknown_key(key: Scalar, value: YamlNode, known: Schema, findings: Findings) -> str | None:
    """Reports it, and returns the key that was probably meant, so that its value is checked too."""
    word = fold(key.text)
    guesses = (synonyms.OUTER_KEYS.get(word), synonyms.KEYS.get(word), closest(word, known))
    meant = next((guess for guess in guesses if guess in known), None)
    board = schemas.board_schema()["properties"]
    if word in ("players", "jugadores") and "goal" in known:
        help, meant = Text("help.players-key"), None
    elif word in board and word not in synonyms.KEYS:
        help, meant = Text("help.not-in-change" if "goal" in known else "help.outdent", key=key.text), None
    elif meant:
        help = Text("help.did-you-mean", word=meant)
    elif "goal" in known and (key_for(key.text) or (isinstance(value, Map) and "at" in value.entries)):
        help = Text("help.indent-square")
    else:
        help = Text("help.known-keys", known=one_of(known))
    findings.error(key.span, "unknown-key", help, key=key.text)
    return meant


def _scalar(node: Scalar, key: Scalar, schema: Schema, findings: Findings) -> YamlNode:
    comment = traps.comment_after(node)
    if comment and (node.is_empty or comment.text[1].isdigit() or key.text in traps.PROSE):
        whole = traps.rest_of_line(comment if node.is_empty else node.span)
        is_prose = key.text in traps.PROSE or key.text == "color" or '"' in whole
        cure = traps.quoted(whole) if is_prose else whole.replace("#", "", 1)
        help = traps.write(f"{key.text}: {cure}")
        # What stands before the `#` may be whole, and the comment a comment.
        if node.is_empty or (key.text not in traps.PROSE and _is_cut_short(node.text)):
            findings.error(comment, "unquoted.hash", help)
            return Broken(node.span)
        findings.warning(comment, "unquoted.hash", help)
    if node.style in ("|", ">") and not node.text.strip():
        findings.error(
            node.span._replace(end=node.span.start + 1), "unquoted.sign", traps.write(f'{key.text}: "{node.style}"')
        )
        return Broken(node.span)
    if node.is_empty:
        removable = "null" in types_of(schema)
        findings.error(key.span, "empty-value.removable" if removable else "empty-value.plain", key=key.text)
        return Broken(node.span)
    return replace(node, value=_typed(node, schema))


def _is_cut_short(text: str) -> bool:
    last = fold(text.split()[-1])
    return last in ("goto", "to", "advance", "back", "skip", "or", "square") or text.count('"') % 2 == 1


def _typed(node: Scalar, schema: Schema) -> Any:
    types = types_of(schema) or (["string"] if node.style else ["integer", "boolean"])
    word = fold(node.text.strip()) if len(node.text) < 40 else ""
    if not node.style and word in ("null", "~"):
        return None
    if "integer" in types and _INTEGER.fullmatch(node.text):
        return int(node.text)
    if "boolean" in types and "string" not in types and word in _TRUTH:
        return _TRUTH[word]
    if word in schema.get("enum", ()):
        return word
    return unicodedata.normalize("NFC", node.text).strip()


def _lists_squares(effect: Scalar | Seq, key: Scalar, findings: Findings) -> bool:
    """Reports squares that stand where a group's effect should."""
    items = items_of(effect)
    if items and all(isinstance(item, Scalar) and key_for(item.text) for item in items):
        written = effect.span.text
        if key_for(key.text):
            findings.error(effect.span, "wrong-type.ladder", traps.write(f"{key.text}: goto {written}"))
        else:
            at = f"[{written}]" if isinstance(effect, Scalar) and "," in written else written
            findings.error(effect.span, "wrong-type.group", traps.write(f"{key.text}: {{at: {at}}}"))
        return True
    return False
