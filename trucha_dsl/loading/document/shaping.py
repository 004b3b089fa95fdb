"""Giving YAML nodes their meaning by the schema: known keys, typed scalars, shorthands written out."""

import unicodedata
from dataclasses import replace

from trucha_dsl.diagnostics import Findings, Text, one_of
from trucha_dsl.loading.document import schema as schemas
from trucha_dsl.loading.document import synonyms, traps
from trucha_dsl.loading.document.composing import add_entry
from trucha_dsl.loading.document.indentation import mend_indentation
from trucha_dsl.loading.document.nodes import Broken, Entry, Map, Scalar, Seq, YamlNode, items_of
from trucha_dsl.loading.document.scalars import read_scalar
from trucha_dsl.loading.document.schema import Schema, types_of
from trucha_dsl.loading.document.squares import key_for
from trucha_dsl.model.names import closest, fold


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
        node = read_scalar(node, key, schema, findings)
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
            absent = [each for each in known if each not in node.entries and each not in shaped.entries]
            # A guess may be wrong, so its value is not read: that could only bring a second error.
            if meant := _unknown_key(key, value, known, absent, findings):
                shaped.entries[meant] = Entry(replace(key, text=meant), Broken(value.span))
            shaped.partial |= meant is None
            continue
        add_entry(shaped, name, Entry(key, _node(value, key, inner, findings)), findings)
    return shaped


def _unknown_key(key: Scalar, value: YamlNode, known: Schema, absent: list[str], findings: Findings) -> str | None:
    """Reports it, and returns the key that was probably meant."""
    word = fold(key.text)
    guesses = (synonyms.OUTER_KEYS.get(word), synonyms.KEYS.get(word), closest(word, known))
    meant = next((guess for guess in guesses if guess in absent), None)
    board = schemas.board_schema()["properties"]
    help: Text | None
    if word in ("players", "jugadores") and "goal" in known:
        help, meant = Text("help.players-key"), None
    elif word in board and word not in synonyms.KEYS:
        help, meant = Text("help.not-in-change" if "goal" in known else "help.outdent", key=key.text), None
    elif meant:
        help = traps.suggest(meant, key.span)
    elif "goal" in known and (key_for(key.text) or (isinstance(value, Map) and "at" in value.entries)):
        help = Text("help.indent-square")
    else:
        help = Text("help.known-keys", known=one_of(known))
    findings.error(key.span, "unknown-key", help, key=key.text)
    return meant


def _lists_squares(effect: Scalar | Seq, key: Scalar, findings: Findings) -> bool:
    """Reports squares that stand where a group's effect should."""
    items = items_of(effect)
    if items and all(isinstance(item, Scalar) and key_for(item.text) for item in items):
        written = [item.text for item in items if isinstance(item, Scalar)]
        if key_for(key.text):
            cure = "goto " + " or ".join(each.strip() for each in ",".join(written).split(","))
            findings.error(effect.span, "wrong-type.ladder", traps.write(cure, effect.span, f"{key.text}: "))
        else:
            at = ", ".join(written)
            cure = f"{{at: [{at}]}}" if "," in at else f"{{at: {at}}}"
            findings.error(effect.span, "wrong-type.group", traps.write(cure, effect.span, f"{key.text}: "))
        return True
    return False
