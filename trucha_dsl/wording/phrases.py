"""Effects and expressions in plain words, addressed to the player who moves."""

from typing import assert_never

from trucha_dsl.model import effects as tree
from trucha_dsl.model.board import Board
from trucha_dsl.model.effects import Trait
from trucha_dsl.model.names import spaced
from trucha_dsl.wording.catalogue import Catalogue, Form, capital
from trucha_dsl.wording.narration import place
from trucha_dsl.wording.outcomes import fixed_square, may_hold, steps

_YOU, _ONE, _MANY = Form(0), Form(1), Form(2)
_COMPARISONS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_SIGNS = {"+": "plus", "-": "minus", "*": "times", "/": "divided", "mod": "mod"}


class Phrases:
    """`origins` are the squares whose effect is being worded, if it is a square's."""

    def __init__(self, board: Board, words: Catalogue, origins: tuple[int, ...] = ()) -> None:
        self.board = board
        self.words = words
        effect = board.group_at[origins[0]].effect if origins else None
        moves = sum(Trait.MOVES in each.traits for each in effect.descendants()) if effect else 0
        # After another move, nobody can say where the piece starts from.
        self._origins = origins if moves == 1 else ()
        self._whole: tree.Sentence = tree.Block(())  # the effect being worded

    def effect(self, effect: tree.Sentence) -> str:
        """As whole sentences."""
        self._whole = tree.Block(tuple(steps(self.board, effect)))
        return " ".join(self.sentence(part) for part in self._parts(self._whole, nested=False))

    def sentence(self, text: str) -> str:
        return self.words("do.sentence", text=capital(text))

    def phrase(self, effect: tree.Sentence, after_if: bool = True) -> str:
        """As part of a sentence. An `if` is put in brackets where its "otherwise" could be taken for another's."""
        self._whole = tree.Block(tuple(steps(self.board, effect)))
        return self._phrase(self._whole, after_if or not isinstance(effect, tree.If))

    def _phrase(self, effect: tree.Sentence, nested: bool = True) -> str:
        parts = self._parts(effect, nested)
        text = parts[0]
        for part in parts[1:]:
            text = self.words("do.then", first=text, second=part)
        return text

    def _parts(self, effect: tree.Sentence, nested: bool) -> list[str]:
        """Plain actions in a row make one part; each `if` makes its own."""
        parts: list[str] = []
        plain: list[str] = []
        for sentence in (*(effect.sentences if isinstance(effect, tree.Block) else [effect]), None):
            assert not isinstance(sentence, tree.Block)
            if plain and not (isinstance(sentence, tree.Clause) and sentence.who == "me"):
                parts.append(self.words.all_of(plain))
                plain = []
            if isinstance(sentence, tree.If):
                parts.append(f"({self._if(sentence)})" if nested else self._if(sentence))
            elif sentence and sentence.who == "me":
                plain += self._actions(sentence.actions, _YOU)
            elif sentence:
                form = _MANY if sentence.who in ("others", "everyone", "occupants") else _ONE
                actions = self.words.all_of(self._actions(sentence.actions, form))
                parts.append(self.words("do.subject", who=self.words(f"who.{sentence.who}"), actions=actions))
        return parts or [self.words("do.stay", who=_YOU)]

    def _if(self, node: tree.If) -> str:
        text = self.words("do.if", condition=self.condition(node.condition), then=self._phrase(node.then))
        if node.otherwise is None:
            return text
        chained = isinstance(node.otherwise, tree.If)
        rest = self._if(node.otherwise) if isinstance(node.otherwise, tree.If) else self._phrase(node.otherwise)
        return self.words("do.else-if" if chained else "do.else", first=text, otherwise=rest)

    def _actions(self, actions: tuple[tree.Action, ...], who: Form) -> list[str]:
        return [self._action(action, who) for action in actions]

    def _action(self, action: tree.Action, who: Form) -> str:
        words = self.words
        match action:
            case tree.Go():
                return self._go(action, who)
            case tree.Walk():
                return words(f"do.{action.way}", who=who, squares=self._amount(action.steps, "squares"))
            case tree.Land():
                return words("do.land")
            case tree.Stay():
                return words("do.stay", who=who)
            case tree.RollAgain():
                return self._again(action)
            case tree.Retire():
                return words("do.retire", who=who)
            case tree.Skip():
                return words("do.skip", who=who, turns=self._amount(action.turns, "turns"))
            case tree.Wait():
                until = words(f"until.{action.until}")
                if action.turns is None:
                    return words("do.wait", who=who, until=until)
                return words("do.wait-limited", who=who, until=until, turns=self._amount(action.turns, "turns"))
            case tree.Release():
                return words("do.release-me" if action.who == "me" else "do.release", whom=words(f"who.{action.who}"))
            case tree.Swap():
                return words("do.swap", whom=words(f"who.{action.who}"))
            case tree.Draw():
                return words("do.draw", deck=spaced(self.board.decks[action.deck].name))
            case tree.Change():
                counter, amount = self.board.counters[action.counter], self.number(action.amount)
                fixed = action.amount.value if isinstance(action.amount, tree.Constant) else None
                style = "own" if action.verb == "set" else "by" if fixed is None else "several" if fixed > 1 else "own"
                style = "shared" if counter.shared else style
                return words(f"do.{action.verb}-{style}", who=who, amount=amount, counter=spaced(counter.name))
            case tree.EndTurn():
                return words("do.end-turn")
            case tree.Choose():
                return words("do.choose", name=spaced(self.board.decisions[action.decision].name))
            case tree.Payment():
                party = action.party
                whom = self.board.counters[party].title if isinstance(party, int) else words(f"who.{party}")
                amount = words("amount.all") if action.amount is None else self.number(action.amount)
                what = self.board.counters[action.counter].title
                return words(f"do.{action.verb}", who=who, amount=amount, counter=what, whom=whom)
            case tree.Say():
                return words("do.say", text=action.text)
        assert_never(action)

    def _again(self, action: tree.RollAgain) -> str:
        if may_hold(self._whole):
            return self.words("do.again-if-free")
        assert isinstance(self._whole, tree.Block)
        is_last = action in self._whole.sentences[-1].descendants()
        is_only = sum(node == action for node in self._whole.descendants()) == 1
        return self.words("do.roll_again" if is_last and is_only else "do.again-after")

    def _go(self, action: tree.Go, who: Form) -> str:
        words, first = self.words, action.targets[0]
        origins = self._origins if who == _YOU else ()

        def move(target: tree.Seek | tree.Expression) -> str:
            square = self.square(target)
            if origins == (square,) and action.walking:
                return words("do.stay", who=who)
            verb = "walk-to" if action.walking else "jump"
            if square is not None and origins and square < origins[0]:
                verb += "-back"
            elif isinstance(target, tree.Seek) and target.way == "next" and action.walking:
                verb += "-next"
            return words(f"do.{verb}", who=who, place=self._target(target))

        text = move(first)
        if not isinstance(first, tree.Seek):
            return text
        origins = tuple(each for each in origins if self.board.groups[first.group].seek(first.way, each) is None)
        rest = [*map(move, action.targets[1:]), *[words("do.stay", who=who)] * action.or_stay]
        otherwise = "; ".join(words("do.if-none", action=each) for each in rest)
        return words("do.or", first=text, rest=otherwise) if rest else text

    def _amount(self, node: tree.Expression, unit: str) -> str:
        if isinstance(node, tree.Constant):
            return self.words(f"amount.{unit}", n=node.value)
        return self.words(f"amount.{unit}-by", number=self.number(node))

    def square(self, node: tree.Node) -> int | None:
        return fixed_square(self.board, node)

    def _target(self, target: tree.Seek | tree.Expression) -> str:
        if isinstance(target, tree.Seek):
            return self.words(f"target.{target.way}", group=self._kind(target.group))
        if (square := self.square(target)) is not None:
            title = self.board.groups[target.group].title if isinstance(target, tree.SquareOf) else None
            return (
                self.words("place.named", name=title, square=square) if title else place(self.board, square, self.words)
            )
        if target == tree.Term("origin"):
            return self.words("target.origin")
        if isinstance(target, tree.About) and target.what == "position":
            return self.words("target.position", who=self.words(f"who.{target.who}"))
        return self.words("target.computed", number=self.number(target))

    def _kind(self, group: int) -> str:
        named = self.board.groups[group]
        return self.words.bare(named.title or spaced(named.name))

    def dice(self, dice: tree.Dice) -> str:
        if dice.faces == range(1, 7):
            return self.words("dice.plain", n=dice.count)
        if isinstance(dice.faces, range):
            return self.words("dice.sided", n=dice.count, sides=len(dice.faces))
        return self.words("dice.faced", n=dice.count, faces=self.words.all_of([*map(str, dice.faces)]))

    def number(self, node: tree.Expression, inner: bool = False) -> str:
        words = self.words
        match node:
            case tree.Term(name) if Trait.TRUTH not in node.traits and self.square(node) is None:
                return words(f"value.{name}")
            case tree.Constant() | tree.SquareOf() | tree.Term():
                return str(self.square(node))
            case tree.Dice():
                return words("value.dice", dice=self.dice(node))
            case tree.CounterValue():
                counter = self.board.counters[node.counter]
                return words("value.shared" if counter.shared else "value.counter", counter=spaced(counter.name))
            case tree.Unary():
                return words("value.negative", number=self.number(node.operand, inner=True))
            case tree.Arithmetic():
                text = self.number(node.operands[0], inner=True)
                for sign, operand in zip(node.operators, node.operands[1:], strict=True):
                    how = "half" if (sign, operand) == ("/", tree.Constant(2)) else _SIGNS[sign]
                    text = words(f"value.{how}", left=text, right=self.number(operand, inner=True))
                return f"({text})" if inner else text
            case tree.Combine():
                operands = words.all_of([self.number(each, inner=True) for each in node.operands])
                return words(f"value.{node.operator}", numbers=operands)
            case tree.Either():
                then, otherwise = self.number(node.then, inner=True), self.number(node.otherwise, inner=True)
                return words("value.either", condition=self.condition(node.condition), then=then, otherwise=otherwise)
            case tree.About():
                return words(f"value.{node.what}", who=words(f"who.{node.who}"))
            case tree.Compare() | tree.Rolled() | tree.At() | tree.Ask() | tree.Wants() | tree.NoDice():
                raise AssertionError("loading keeps truth values out of numbers")
        assert_never(node)

    def condition(self, node: tree.Expression, negated: bool = False, inner: bool = False) -> str:
        words, no = self.words, Form(negated)
        match node:
            case tree.Constant():
                return words("test.always", no=Form(negated == node.value))
            case tree.Term():
                return words(f"test.{node.name}", no=no)
            case tree.Unary():
                return self.condition(node.operand, not negated, inner)
            case tree.Combine():
                both = (node.operator == "and") != negated
                operands = [self.condition(each, negated, inner=True) for each in node.operands]
                text = words("list.and" if both else "list.or", items=operands)
                return f"({text})" if inner else text
            case tree.Either():
                then, otherwise = (self.condition(each, negated, inner=True) for each in (node.then, node.otherwise))
                return words("value.either", condition=self.condition(node.condition), then=then, otherwise=otherwise)
            case tree.Compare():
                return self._comparison(node.left, _OPPOSITES[node.operator] if negated else node.operator, node.right)
            case tree.Rolled():
                faces = [words("test.face", face=self.number(face, inner=True)) for face in node.faces]
                return words("test.rolled", no=no, faces=words.all_of(faces))
            case tree.At() if all(len(self.board.groups[each].squares) == 1 for each in node.groups):
                places = words("list.or", items=[self._target(tree.SquareOf(each)) for each in node.groups])
                return words("test.here-ne" if negated else "test.here-eq", place=places)
            case tree.At():
                return words("test.at", no=no, groups=words("list.or", items=[*map(self._kind, node.groups)]))
            case tree.Wants():
                return words("test.choice", no=no, text=node.text)
            case tree.Ask():
                if node.deck is None:
                    return words("test.choice", no=no, text=node.text)
                return words("test.question", no=no, deck=spaced(self.board.decks[node.deck].name))
            case tree.Dice() | tree.SquareOf() | tree.CounterValue() | tree.Arithmetic() | tree.About() | tree.NoDice():
                raise AssertionError("loading keeps numbers out of truth values")
        assert_never(node)

    def _comparison(self, left: tree.Expression, sign: str, right: tree.Expression) -> str:
        words, how = self.words, _COMPARISONS[sign]
        if Trait.TRUTH in left.traits:
            first, second = (self.condition(each, inner=True) for each in (left, right))
            return words("test.alike", no=Form(sign == "!="), first=first, second=second)
        if left == tree.Term("here") and (square := self.square(right)) is not None:
            return words(f"test.here-{how}", place=place(self.board, square, words))
        if isinstance(right, tree.Constant):
            bound = words(f"bound.{how}", number=right.value)
            if left == tree.Term("roll"):
                return words("test.roll", bound=bound)
            if isinstance(left, tree.CounterValue) and not self.board.counters[left.counter].shared:
                name = spaced(self.board.counters[left.counter].name)
                if right.value == 0 and sign in ("==", ">", "!="):
                    return words("test.has-any", no=Form(sign == "=="), counter=name)
                if right.value > 1 and sign != "!=":
                    return words("test.has", bound=bound, counter=name)
        return words("test.is", left=self.number(left), bound=words(f"bound.{how}", number=self.number(right)))
