"""Lines that are good YAML but stand at the wrong depth. Each is reported once, and put where it was meant to be."""

from trucha_dsl.diagnostics import Findings, Text
from trucha_dsl.loading.document.nodes import Entry, Map, Scalar, Seq, YamlNode
from trucha_dsl.loading.document.schema import Schema, board_schema, sections


def mend_indentation(root: Map, findings: Findings) -> None:
    for name in sections():
        if isinstance(section := root.node(name), Map):
            known = board_schema()["properties"][name]["additionalProperties"].get("properties", {})
            if known:
                _outdent_sections(root, section, known, findings)
                _indent_keys(section, known, findings)
    for _, deck in root.mapping("decks").entries.values():
        if isinstance(cards := deck.node("cards") if isinstance(deck, Map) else deck, Seq):
            _join_cards(cards, findings)


def _outdent_sections(root: Map, section: Map, known: Schema, findings: Findings) -> None:
    for name, (key, value) in list(section.entries.items()):
        if name in sections() and isinstance(value, Map) and value.entries and value.entries.keys().isdisjoint(known):
            findings.error(key.span, "unknown-key", Text("help.outdent", key=key.text), key=key.text)
            root.partial |= name in root.entries
            root.entries.setdefault(name, section.entries.pop(name))


def _indent_keys(section: Map, known: Schema, findings: Findings) -> None:
    """`at:` and `effect:` in line with the name that they belong to."""
    owner: tuple[str, Scalar, Map] | None = None
    for name, (key, value) in list(section.entries.items()):
        if owner and name in known:
            owner_name, owner_key, keys = owner
            if not keys.entries:
                findings.error(key.span, "yaml-syntax.flush", key=key.text, owner=owner_key.text)
                section.entries[owner_name] = Entry(owner_key, keys)
            keys.entries[name] = section.entries.pop(name)
        else:
            owner = (name, key, Map(key.span)) if isinstance(value, Scalar) and value.is_empty else None


def _join_cards(deck: Seq, findings: Findings) -> None:
    """A dash before `answer:` starts another card."""
    cards: list[YamlNode] = []
    for card in deck.items:
        before = cards[-1] if cards else None
        is_answer = isinstance(card, Map) and card.entries.keys() == {"answer"}
        if is_answer and isinstance(card, Map) and isinstance(before, Map) and "answer" not in before.entries:
            findings.error(card.span, "yaml-syntax.second-dash")
            cards[-1] = Map(before.span, before.entries | card.entries, before.partial)
        else:
            cards.append(card)
    deck.items = cards
