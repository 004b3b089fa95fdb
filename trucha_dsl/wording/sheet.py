"""A board's rule sheet, made from its effects so that it cannot drift from the game."""

import re
import textwrap
from typing import NamedTuple

from trucha_dsl.loading.document.squares import runs_of
from trucha_dsl.model import effects as tree
from trucha_dsl.model import limits
from trucha_dsl.model.board import Board, Card, Group, Rule
from trucha_dsl.model.effects import Trait
from trucha_dsl.model.names import spaced
from trucha_dsl.wording import outcomes
from trucha_dsl.wording.arrows import arrow_notes
from trucha_dsl.wording.catalogue import Catalogue, Form, capital, inert
from trucha_dsl.wording.narration import place
from trucha_dsl.wording.phrases import Phrases


class Item(NamedTuple):
    term: str
    text: str
    group: Group | None = None


class Section(NamedTuple):
    heading: str
    items: list[Item]


class Sheet(NamedTuple):
    title: str
    description: str
    sections: list[Section]


def legend(board: Board, words: Catalogue) -> list[Item]:
    """What must be at hand beside the drawn board."""
    say = Phrases(board, words)
    return [*_squares(board, say, drawn=True), *_rules(board, say), *_basics(board, say)[1:3]]


def rule_sheet(board: Board, words: Catalogue, drawn: bool = False) -> Sheet:
    say = Phrases(board, words)
    sections = [
        Section(words("sheet.basics"), _basics(board, say)),
        Section(words("sheet.squares"), _squares(board, say, drawn)),
        Section(words("sheet.rules"), _rules(board, say)),
        Section(words("sheet.counters"), _counters(board, words)),
    ]
    for deck in board.decks:
        name = spaced(deck.name)
        if deck.holds_questions:
            items = [Item("", words("sheet.questions-how", n=len(deck.cards)))]
        else:
            items = [Item("", words("sheet.cards-how")), *(_card(card, say) for card in deck.cards)]
        sections.append(Section(words("sheet.deck", name=name), items))
    if board.switched_on:
        sections.append(Section(words("sheet.options"), [Item("", inert(", ".join(board.switched_on)))]))
    return Sheet(inert(board.name), inert(board.description), [each for each in sections if each.items])


def _basics(board: Board, say: Phrases) -> list[Item]:
    words = say.words
    items = [
        Item(words("sheet.start"), words(f"sheet.start-{board.start}")),
        Item(words("sheet.turn"), _turn(board, say)),
        Item(words("sheet.goal"), _winning(board, words)),
    ]
    actions = [node for node in board.nodes if isinstance(node, tree.Action)]
    if any(Trait.MOVES in node.traits and Trait.SETS_OFF not in node.traits for node in actions):
        items.append(Item(words("sheet.moves"), words("sheet.moves-how")))
    if waits := [node for node in actions if isinstance(node, tree.Wait)]:
        notes = ["sheet.waiting-how"]
        notes += ["sheet.passing-how"] * any(wait.until == "passes" for wait in waits)
        notes += ["sheet.blocked-how"] * any(wait.turns is None for wait in waits)
        items.append(Item(words("sheet.waiting"), " ".join(map(words, notes))))
    if tree.RollAgain() in actions and any(map(outcomes.may_hold, board.trees())):
        items.append(Item(words("sheet.again"), words("sheet.again-how")))
    if outcomes.may_reach_turn_limit(board):
        items.append(Item(words("sheet.missing"), words("sheet.missing-how", n=limits.TURNS_HELD)))
    return items


def _turn(board: Board, say: Phrases) -> str:
    has_effects = any(group.effect for group in board.groups)
    then = "turn-by-rule" if not outcomes.throw_walks(board) else "turn-how" if has_effects else "turn-plain"
    return say.words(f"sheet.{then}", dice=say.sentence(_throwing(board.dice, say)))


def _winning(board: Board, words: Catalogue) -> str:
    last = board.group_at.get(board.goal)
    afterwards = [last.effect if last else None, *(rule.effect for rule in board.rules if rule.when == "after_move")]
    may_leave = any(effect and effect.has(Trait.MOVES) for effect in afterwards)
    notes = [words("sheet.goal-stay" if may_leave else "sheet.goal-how", place=place(board, board.goal, words))]
    if outcomes.may_overshoot(board):
        notes.append(words(f"sheet.{board.overshoot}" if outcomes.throw_walks(board) else f"past.{board.overshoot}"))
    return " ".join(notes)


def _throwing(dice: tree.Expression, say: Phrases) -> str:
    if isinstance(dice, tree.Either):
        then = _throwing(dice.then, say)
        then = f"({then})" if isinstance(dice.then, tree.Either) else then
        first = say.words("do.if", condition=say.condition(dice.condition), then=then)
        return say.words("do.else", first=first, otherwise=_throwing(dice.otherwise, say))
    if not isinstance(dice, tree.Dice):
        return say.words("do.throw-none")
    return say.words("do.throw", dice=say.dice(dice))


def _squares_text(squares: tuple[int, ...], words: Catalogue) -> str:
    runs = [str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs_of(squares)]
    return words("sheet.at", n=len(squares), squares=words.all_of(runs))


def _squares(board: Board, say: Phrases, drawn: bool) -> list[Item]:
    """A zone is listed if a rule speaks of it, or if it goes with a `drawn` board that may show its name."""
    labelled = {group.name for square, group in board.group_at.items() if group.title and square != board.goal}
    items = []
    for number, group in enumerate(board.groups):
        is_spoken_of = number in board.named_groups
        if group.effect or is_spoken_of or (drawn and group.name in labelled):
            squares = _squares_text(group.squares, say.words)
            title = group.title if group.effect else group.title or group.name
            term = say.words("place.named", name=title, square=squares) if title else squares
            idle = say.words("sheet.zone" if is_spoken_of else "sheet.nothing")
            text = Phrases(board, say.words, group.squares).effect(group.effect) if group.effect else idle
            items.append(Item(capital(term), text, group))
    notes = arrow_notes(board, say.words) if drawn else ""
    return [*items, Item("", notes)] if notes else items


def _rules(board: Board, say: Phrases) -> list[Item]:
    instead = outcomes.rules_instead(board)
    items = [_rule(rule, say) for rule in (*board.rules_when["before_throw"], *instead)]
    items += [Item("", say.words("sheet.first-only"))] * (len(instead) > 1)
    return items + [_rule(rule, say) for rule in board.rules if rule.when == "after_move"]


def _rule(rule: Rule, say: Phrases) -> Item:
    is_the_move = outcomes.rules_instead(say.board)[:1] == [rule]
    when = say.words(
        "sheet.the-move" if is_the_move else f"sheet.{rule.when}", effect=say.phrase(rule.effect, after_if=False)
    )
    if rule.condition is not None and not outcomes.always_applies(rule):
        when = say.words(
            f"sheet.{rule.when}-if", condition=say.condition(rule.condition), effect=say.phrase(rule.effect)
        )
    return Item(capital(inert(rule.title)), say.sentence(when))


def _counters(board: Board, words: Catalogue) -> list[Item]:
    return [
        Item(
            capital(inert(spaced(each.name))),
            words(
                "sheet.counter",
                shared=Form(each.shared),
                start=words.all_of([*map(str, each.starts)]),
                low=each.low,
                high=each.high,
            ),
        )
        for each in board.counters
    ]


def _card(card: Card, say: Phrases) -> Item:
    term = say.words("quote", text=card.text) if card.text else say.words("sheet.card")
    term = say.words("sheet.copies", card=term, n=card.copies) if card.copies > 1 else term
    return Item(term, card_effect(card, say))


def card_effect(card: Card, say: Phrases) -> str:
    return say.effect(card.effect) if card.effect else say.words("sheet.nothing")


def as_text(sheet: Sheet) -> str:
    lines = [f"== {sheet.title} ==", *textwrap.wrap(sheet.description, 79, initial_indent="  ", subsequent_indent="  ")]
    for heading, items in sheet.sections:
        lines += ["", heading, "-" * len(heading)]
        for term, text, _ in items:
            lines += textwrap.wrap(f"{term}: {text}" if term else text, 79, initial_indent="* ", subsequent_indent="  ")
    return "\n".join(lines)


def as_markdown(sheet: Sheet) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>&$~|#]|^[-+=:]|(?<=^\d)[.)]", lambda match: "\\" + match[0], text)

    lines = [f"# {escaped(sheet.title)}", *(["", escaped(sheet.description)] if sheet.description else [])]
    for heading, items in sheet.sections:
        lines += ["", f"## {escaped(heading)}", ""]
        lines += [
            f"- **{escaped(term)}:** {escaped(text)}" if term else f"- {escaped(text)}" for term, text, _ in items
        ]
    return "\n".join(lines)
