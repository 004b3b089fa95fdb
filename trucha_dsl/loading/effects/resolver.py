"""Lark trees to the model's: names bound, types and subjects checked, every mistake reported."""

import re
import unicodedata
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, Literal, NamedTuple, get_args

from lark import Token, Tree

from trucha_dsl.diagnostics import Findings, Span, Text
from trucha_dsl.loading.document.nodes import Scalar, YamlNode, items_of
from trucha_dsl.loading.document.traps import write
from trucha_dsl.loading.effects import cures
from trucha_dsl.loading.effects.parsing import Parsed, ParseFailure, Start, is_usable_name, parse
from trucha_dsl.model import effects as tree
from trucha_dsl.model import limits
from trucha_dsl.model.effects import Trait
from trucha_dsl.model.names import did_you_mean, fold

Syntax = Any  # a Lark tree, whose children are trees, tokens or None as the grammar says
Kind = Literal["group", "counter", "deck"]
Type = Literal["number", "truth"]


class Symbol(NamedTuple):
    kind: Kind
    number: int
    key: Scalar
    squares: tuple[int, ...] | None = None  # a group's, if they could be read
    questions: bool | None = None  # whether a deck holds questions, if it could be read


@dataclass
class Names:
    symbols: dict[str, Symbol] = field(default_factory=dict)  # by folded name
    partial: set[Kind] = field(default_factory=set)  # kinds of which a mistake may hide more
    shared: set[str] = field(default_factory=set)  # declared twice, which has been reported


class Resolver:
    def __init__(self, names: Names, findings: Findings) -> None:
        self.names = names
        self.findings = findings
        self._before_throw = False
        self._scalar: Scalar

    def effect(self, node: YamlNode | None) -> tree.Sentence | None:
        items = items_of(node)
        if not items or self._too_long(items):
            return tree.Block(()) if items else None
        sentences = [each for item in items if isinstance(item, Scalar) for each in self._read(item, "sentence")]
        return sentences[0] if len(sentences) == 1 else tree.Block(tuple(sentences))

    def condition(self, node: YamlNode) -> tree.Expression:
        return self._value(node, dice=False)

    def dice(self, node: YamlNode) -> tree.Expression:
        return self._value(node, dice=True)

    def _value(self, node: YamlNode, dice: bool) -> tree.Expression:
        if not isinstance(node, Scalar) or self._too_long([node]):
            return tree.UNKNOWN
        self._before_throw = dice
        values: list[tree.Expression] = self._read(node, "value")
        self._before_throw = False
        return values[0] if values else tree.UNKNOWN

    def _too_long(self, items: list[YamlNode]) -> bool:
        too_long = sum(len(item.text) for item in items if isinstance(item, Scalar)) > limits.EFFECT_LENGTH
        if too_long:
            self.findings.error(items[0].span, "limit.effect", limit=limits.EFFECT_LENGTH)
        return too_long

    def _read(self, scalar: Scalar, start: Start) -> list[Any]:
        self._scalar = scalar
        pieces = parse(scalar.text, start)
        results: list[Any] = []
        if not pieces:
            self.findings.error(scalar.span, "empty-value.effect")
        for piece in pieces:
            reported = len(self.findings)
            if isinstance(piece.result, ParseFailure):
                self._explain(piece, piece.result, start)
            elif start == "sentence":
                results.append(self._sentence(piece.result))
            elif self._before_throw:
                results.append(self._dice_choice(piece.result))
            elif piece.result.data == "either":
                self._error(piece.result, "effect-syntax.bare-if")
            else:
                results.append(self._typed(piece.result, "truth"))
            if len(self.findings) > reported:
                self._blame_spaced_name(piece, reported)
        return results

    # Mistakes

    def _span(self, node: Tree[Token] | Token) -> Span:
        place: Any = node if isinstance(node, Token) else node.meta
        return self._scalar.part(place.start_pos, place.end_pos)

    def _text(self, node: Tree[Token]) -> str:
        return " ".join(self._scalar.text[node.meta.start_pos : node.meta.end_pos].split())

    def _error(self, node: Tree[Token] | Token, key: str, /, help: Text | None = None, **values: object) -> None:
        self.findings.error(self._span(node), key, help, **values)

    def _explain(self, piece: Parsed, failure: ParseFailure, start: Start) -> None:
        token, text = failure.token, self._scalar.text[piece.start : piece.end]
        span = self._scalar.part(piece.end, piece.end) if token is None else self._span(token)
        if failure.too_deep:
            self.findings.error(span, "limit.depth", limit=limits.EFFECT_DEPTH)
        elif token and "NAME" in failure.accepts and fold(token) in self.names.symbols and not is_usable_name(token):
            self.findings.error(span, "bad-name.reserved", name=str(token))
        else:
            cure = None if self.findings.are_many else cures.cure(text, start)
            is_else = token is not None and "else" in fold(text[(token.start_pos or 0) - piece.start :])[:7]
            help = write(cure) if cure else Text("help.else") if is_else else None
            key = "end" if token is None else "quote" if token in tuple("\"'“«") else "word"
            key = "action" if key == "word" and "GOTO" in failure.accepts and not is_else else key
            word = " ".join(str(token).split()) or ";"
            self.findings.error(span, f"effect-syntax.{key}", help, word=word, expected=cures.expected(failure.accepts))

    def _blame_spaced_name(self, piece: Parsed, reported: int) -> None:
        """A name with spaces explains whatever else went wrong in its sentence."""
        text = self._scalar.text[piece.start : piece.end]
        if not self.findings.are_many and (found := cures.joined_name(text, self.names.symbols)):
            start, end, name = found
            del self.findings[reported:]
            cure = text[:start] + name + text[end:]
            help = write(cure) if fold(name) in self.names.symbols else Text("help.rename", name=name, text=cure)
            span = self._scalar.part(piece.start + start, piece.start + end)
            self.findings.error(span, "bad-name.spaces", help, name=text[start:end])

    def _symbol(self, name: Token, *kinds: Kind) -> Symbol | None:
        symbol = self.names.symbols.get(fold(name))
        if symbol and symbol.kind in kinds:
            return symbol
        if symbol and fold(name) not in self.names.shared:
            is_a, wanted = Text(f"kind.{symbol.kind}"), Text(f"kind.{kinds[0]}")
            self._error(name, "wrong-kind.name", name=str(name), kind=is_a, wanted=wanted)
        elif not self.names.partial.intersection(kinds):
            known = (each.key.text for each in self.names.symbols.values() if each.kind in kinds)
            terms = get_args(tree.TermName) if len(kinds) > 1 else ()
            help = None if self.findings.are_many else did_you_mean(name, chain(terms, known))
            help = cures.for_name(name) or help
            which = "value" if kinds == ("counter", "group") else kinds[0]
            self._error(name, f"unknown-name.{which}", help, name=str(name))
        return None

    def _index(self, name: Token, kind: Kind) -> int:
        symbol = self._symbol(name, kind)
        return symbol.number if symbol else -1

    def _deck(self, name: Token, questions: bool) -> int:
        symbol = self._symbol(name, "deck")
        if symbol and symbol.questions is (not questions):
            self._error(name, "wrong-kind.cards" if questions else "wrong-kind.questions", name=str(name))
        return symbol.number if symbol else -1

    # Sentences

    def _sentence(self, node: Syntax) -> tree.Sentence:
        if node.data == "block":
            return tree.Block(tuple(map(self._sentence, node.children)))
        if node.data == "conditional":
            condition, then, otherwise = node.children
            test, chosen = self._typed(condition, "truth"), self._sentence(then)
            return tree.If(test, chosen, self._sentence(otherwise) if otherwise else None)
        clauses: list[tuple[tree.Who, list[tree.Action]]] = []
        for step in node.children:
            subject, action = step.children
            if subject or not clauses:
                clauses.append((_word(subject) if subject else "me", []))
            who, actions = clauses[-1]
            actions.append(self._action(action))
            if who != "me" and Trait.MOVER_ONLY in actions[-1].traits:
                self._error(step, "wrong-subject", who=who, action=self._text(action))
        parts = tuple(tree.Clause(who, tuple(actions)) for who, actions in clauses)
        return parts[0] if len(parts) == 1 else tree.Block(parts)

    def _action(self, node: Syntax) -> tree.Action:
        verb: Any = str(node.data)
        parts, span = node.children, self._span(node)
        match verb:
            case "goto" | "advance_to":
                targets = [each for each in parts[0].children if each.data != "or_stay"]
                or_stay = len(targets) < len(parts[0].children)
                return tree.Go(verb == "advance_to", tuple(map(self._target, targets)), or_stay, span=span)
            case "advance" | "back" | "continue":
                return tree.Walk(verb, self._number(parts[0]), span=span)
            case "land":
                return tree.Land(span=span)
            case "stay":
                return tree.Stay(span=span)
            case "roll_again":
                return tree.RollAgain(span=span)
            case "retire":
                return tree.Retire(span=span)
            case "skip":
                return tree.Skip(self._number(parts[0]))
            case "wait":
                return tree.Wait(_word(parts[-1]), self._number(parts[0]) if parts[0] else None)
            case "release":
                return tree.Release(_word(parts[0]))
            case "swap":
                return tree.Swap(_word(parts[0]))
            case "draw":
                return tree.Draw(self._deck(parts[0], questions=False), span=span)
            case "gain" | "lose" | "set":
                amount, name = reversed(parts) if verb == "set" else parts
                return tree.Change(verb, self._index(name, "counter"), self._number(amount))
            case "say":
                return tree.Say(_unquoted(parts[0]))
        raise AssertionError(verb)

    def _target(self, node: Syntax) -> tree.Seek | tree.Expression:
        if node.data == "seek":
            return tree.Seek(_word(node), self._index(node.children[1], "group"))
        return self._name(node.children[0], "group", "counter") if node.data == "name" else self._number(node)

    # Expressions

    def _dice_choice(self, node: Syntax) -> tree.Expression:
        if node.data == "parenthesis":
            return self._dice_choice(node.children[0])
        if node.data == "either":
            condition, then, otherwise = node.children
            return tree.Either(self._typed(condition, "truth"), *map(self._dice_choice, (then, otherwise)))
        if node.data == "dice":
            return self._dice(node)
        count = self._text(node) if node.data == "number" else ""
        help = write(f"{count}d6" if count in ("1", "2", "3") else f"1d{count}") if count else None
        self._error(node, "bad-dice.not-dice", help, text=self._text(node))
        return tree.UNKNOWN

    def _number(self, node: Syntax) -> tree.Expression:
        return self._typed(node, "number")

    def _typed(self, node: Syntax, wanted: Type) -> tree.Expression:
        expression, found = self._expression(node)
        if found != wanted and expression is not tree.UNKNOWN:
            self._error(node, f"mixed-types.{wanted}", text=self._text(node))
        return expression

    def _expression(self, node: Syntax) -> tuple[tree.Expression, Type]:
        kind: Any = str(node.data)
        parts = node.children
        word = _word(node) if kind == "term" else kind
        if self._before_throw and word in ("roll", "rolled", "doubles"):
            self._error(node, "bad-dice.too-early", word=word)
        match kind:
            case "number":
                return tree.Constant(self._integer(parts[0])), "number"
            case "name":
                return self._name(parts[0], "counter", "group"), "number"
            case "dice":
                return self._dice(node), "number"
            case "term" if word in ("true", "false"):
                return tree.Constant(word == "true"), "truth"
            case "term":
                return tree.Term(word), "truth" if Trait.TRUTH in tree.Term(word).traits else "number"
            case "parenthesis":
                return self._expression(parts[0])
            case "either":
                condition = self._typed(parts[0], "truth")
                then, found = self._expression(parts[1])
                if then is tree.UNKNOWN:
                    return then, self._expression(parts[2])[1]
                return tree.Either(condition, then, self._typed(parts[2], found)), found
            case "minus":
                operand = self._number(parts[1])
                is_literal = isinstance(operand, tree.Constant)
                return tree.Constant(-operand.value) if is_literal else tree.Unary("-", operand), "number"  # type: ignore[union-attr]
            case "not":
                return tree.Unary("not", self._typed(parts[0], "truth")), "truth"
            case "sum" | "product":
                signs = tuple("-" if each.children[0].type == "MINUS" else _word(each) for each in parts[1::2])
                return tree.Arithmetic(tuple(map(self._number, parts[::2])), signs, span=self._span(node)), "number"
            case "comparison":
                return self._comparison(node), "truth"
            case "expression" | "conjunction":
                operands = tuple(self._typed(part, "truth") for part in parts)
                return tree.Combine("or" if kind == "expression" else "and", operands), "truth"
            case "min" | "max":
                return tree.Combine(kind, tuple(map(self._number, parts))), "number"
            case "rolled":
                return tree.Rolled(tuple(map(self._number, parts)), span=self._span(node)), "truth"
            case "at":
                return tree.At(tuple(self._index(name, "group") for name in parts)), "truth"
            case "count" | "position":
                return tree.About(kind, _word(parts[0])), "number"
            case "ask":
                return self._ask(*parts), "truth"
        raise AssertionError(kind)

    def _comparison(self, node: Syntax) -> tree.Expression:
        first, sign, second = node.children
        left, found = self._expression(first) if sign in ("==", "!=") else (self._number(first), "number")
        right = self._expression(second)[0] if left is tree.UNKNOWN else self._typed(second, found)
        return tree.Compare(left, str(sign), right, span=self._span(node))

    def _name(self, name: Token, *kinds: Kind) -> tree.Expression:
        symbol = self._symbol(name, *kinds)
        if symbol and symbol.kind == "counter":
            return tree.CounterValue(symbol.number)
        if symbol and symbol.squares and len(symbol.squares) > 1:
            self._error(name, "wrong-kind.several", name=str(name), n=len(symbol.squares))
        return tree.SquareOf(symbol.number) if symbol and symbol.squares else tree.UNKNOWN

    def _integer(self, digits: Token) -> int:
        if (number := _whole(digits)) > limits.NUMBER:
            self._error(digits, "limit.number", limit=limits.NUMBER)
            return 1
        return number

    def _dice(self, node: Syntax) -> tree.Expression:
        head, *listed = node.children
        count, sides = re.split("[dD]", head)
        faces: range | tuple[int, ...] = (
            range(1, _whole(sides) + 1)
            if not listed
            else tuple(self._integer(face.children[-1]) * (-1 if len(face.children) > 1 else 1) for face in listed)
        )
        if not (1 <= _whole(count or "1") <= limits.DICE and 1 <= len(faces) <= limits.FACES):
            self._error(node, "limit.dice", dice=limits.DICE, faces=limits.FACES)
            return tree.UNKNOWN
        return tree.Dice(_whole(count or "1"), faces, span=self._span(node))

    def _ask(self, what: Token, percent: Token | None) -> tree.Expression:
        chance = 50 if percent is None else _whole(percent)
        if percent and chance > 100:
            self._error(percent, "out-of-range.percent")
        if what.type == "TEXT":
            if (named := self.names.symbols.get(fold(_unquoted(what)))) and named.kind == "deck":
                self.findings.warning(self._span(what), "wrong-kind.quoted", name=named.key.text)
            return tree.Ask(_unquoted(what), None, chance)
        return tree.Ask("", self._deck(what, questions=True), chance)


def _word(node: Syntax) -> Any:
    """The reserved word that a node starts with, which the grammar has made one of a Literal's values."""
    return fold(str(node.children[0]))


def _whole(digits: str) -> int:
    """Cut short, since Python refuses to read thousands of digits: what is left is still past every limit."""
    return int(digits.lstrip("0")[:12] or "0")


def _unquoted(text: Token) -> str:
    return unicodedata.normalize("NFC", text[1:-1])
