"""A merged tree to a Board. With any error among the findings, that Board is not fit to play."""

from pathlib import Path

from trucha_dsl.diagnostics import Findings, Text
from trucha_dsl.loading.board import groups as squares
from trucha_dsl.loading.document.nodes import Map, Scalar, YamlNode, items_of, plain
from trucha_dsl.loading.document.schema import board_schema, require
from trucha_dsl.loading.document.squares import key_for
from trucha_dsl.loading.effects.resolver import Kind, Names, Resolver, Symbol
from trucha_dsl.loading.inheriting.layers import Draft, names_in
from trucha_dsl.model.board import Board, Card, Counter, Deck, Example, Group, Image, Option, Rule
from trucha_dsl.model.effects import Block, Dice

_SECTIONS: dict[Kind, str] = {"group": "squares", "counter": "counters", "deck": "decks"}


def build(draft: Draft, switched_on: tuple[str, ...], findings: Findings) -> Board:
    """Where `goal` is not known, the Board's is 0."""
    tree = draft.tree
    top = tree.span
    for key in ("name", "goal"):
        require(tree, Scalar(top, ""), key, board_schema(), findings)
    start, goal = tree.value("start", 0), tree.value("goal")
    placed = squares.place_groups(tree.mapping("squares"), start, goal, findings)
    resolver = Resolver(_declare(tree, placed, findings), findings)
    dice = tree.node("dice")
    return Board(
        name=tree.value("name", ""),
        description=tree.value("description", ""),
        source=tree.value("source", ""),
        language=tree.value("language", "en"),
        start=start,
        goal=goal or 0,
        dice=resolver.dice(dice) if dice else Dice(1, range(1, 7), span=top),
        overshoot=tree.value("overshoot", "bounce"),
        layout=tree.value("layout", "spiral"),
        groups=_groups(draft, placed, resolver),
        rules=tuple(_rule(key, rule, resolver) for key, rule in _named(tree, "rules")),
        counters=tuple(_counter(key, counter, findings) for key, counter in _named(tree, "counters")),
        decks=tuple(_deck(key, cards, resolver) for key, cards in tree.mapping("decks").entries.values()),
        options=tuple(Option(*each) for each in draft.descriptions().items()),
        switched_on=switched_on,
        examples=tuple(_example(each) for each in items_of(tree.node("examples")) if isinstance(each, Map)),
        span=top,
    )


def _named(tree: Map, section: str) -> list[tuple[Scalar, Map]]:
    mapping = tree.mapping(section)
    return [(entry.key, mapping.mapping(name)) for name, entry in mapping.entries.items()]


def _declare(tree: Map, placed: dict[str, squares.Placed | None], findings: Findings) -> Names:
    names = Names()
    for kind, section in _SECTIONS.items():
        if tree.mapping(section).partial:
            names.partial.add(kind)
        for number, (name, (key, node)) in enumerate(tree.mapping(section).entries.items()):
            symbol = Symbol(kind, number, key)
            if kind == "group" and (at := placed[name]):
                symbol = symbol._replace(squares=tuple(sorted(at)))
            elif kind == "deck":
                cards = items_of(node)
                asks = {"answer" in card.entries if isinstance(card, Map) and card.is_sound else None for card in cards}
                symbol = symbol._replace(questions=asks.pop() if len(asks) == 1 else None)
            if (first := names.symbols.setdefault(name, symbol)) is not symbol:
                findings.error(key.span, "repeated-name", name=key.text, kind=Text(f"kind.{first.kind}"))
                names.partial.add(kind)
                names.shared.add(name)
    return names


def _groups(draft: Draft, placed: dict[str, squares.Placed | None], resolver: Resolver) -> tuple[Group, ...]:
    findings = resolver.findings
    images: dict[Path, Image] = {}
    return tuple(
        Group(
            name=key.text,
            squares=tuple(sorted(at or ())),
            effect=resolver.effect(group.node("effect")),
            span=key.span,
            named=key_for(key.text) is None,
            label=group.value("label"),
            icon=squares.icon_of(group, findings),
            color=squares.color_of(group, findings),
            image=squares.image_of(group, draft.reach, images, findings),
        )
        for (key, group), at in zip(_named(draft.tree, "squares"), placed.values(), strict=True)
    )


def _rule(key: Scalar, rule: Map, resolver: Resolver) -> Rule:
    schema = board_schema()["properties"]["rules"]["additionalProperties"]
    for required in ("when", "effect"):
        require(rule, key, required, schema, resolver.findings)
    condition = rule.node("if")
    return Rule(
        name=key.text,
        when=rule.value("when", "after_move"),
        condition=resolver.condition(condition) if condition else None,
        effect=resolver.effect(rule.node("effect")) or Block(()),
        label=rule.value("label"),
        span=key.span,
    )


def _counter(key: Scalar, counter: Map, findings: Findings) -> Counter:
    start, low, high = counter.value("start", 0), counter.value("min", 0), counter.value("max", 999)
    if counter.is_sound and not low <= start <= high:
        span = (counter.node("start") or key).span
        findings.error(span, "out-of-range.counter", name=key.text, start=start, low=low, high=high)
    return Counter(key.text, start, low, high, counter.value("shared", False), key.span)


def _deck(key: Scalar, node: YamlNode, resolver: Resolver) -> Deck:
    cards = [card for card in items_of(node) if isinstance(card, Map)]
    if any("answer" in card.entries for card in cards):
        for card in cards:
            if "effect" in card.entries:
                resolver.findings.error(card.entries["effect"].key.span, "mixed-deck.effect", name=key.text)
            elif card.is_sound and not {"text", "answer"} <= card.entries.keys():
                resolver.findings.error(card.span, "mixed-deck.answer", name=key.text)
    built = (
        Card(
            card.value("text", ""), resolver.effect(card.node("effect")), card.value("answer"), card.value("copies", 1)
        )
        for card in cards
    )
    return Deck(key.text, tuple(built), key.span)


def _example(example: Map) -> Example:
    expect = example.mapping("expect")
    spans = {"": example.span} | {key: entry.value.span for key, entry in example.entries.items()}
    spans |= {f"expect.{key}": entry.value.span for key, entry in expect.entries.items()}
    node = example.node("positions")
    positions = tuple(plain(node) or ()) if node else None
    return Example(
        name=example.value("name", ""),
        players=example.value("players", len(positions) if positions else 2),
        positions=positions,
        options=tuple(name.text for name in names_in(example.node("with"))),
        counters=plain(example.mapping("counters"), spelled=True),
        script=str(example.value("script", "")),
        expect=plain(expect, spelled=True),
        spans=spans,
    )
