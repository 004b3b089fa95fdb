"""Random boards that between them use the whole language, and random damage to a file."""

import random
import re

import yaml

SUBJECTS = ("me", "others", "everyone", "occupants", "leader", "last", "next_player", "previous_player", "chosen")


def random_board(seed):
    """Small enough to solve exactly. It loads, but playing it may well meet a fault."""
    return yaml.safe_dump(_Maker(random.Random(seed)).board(), sort_keys=False, allow_unicode=True, width=1000)


class _Maker:
    def __init__(self, chance):
        self.chance = chance
        self.goal = chance.randint(7, 12)
        self.before_throw = False

    def one(self, *choices):
        """A choice may be a function, called only if it is chosen."""
        chosen = self.chance.choice(choices)
        return str(chosen() if callable(chosen) else chosen)

    def board(self):
        chance = self.chance
        squares = chance.sample(range(1, self.goal + 1), 5)
        return {
            "name": "Generated",
            "goal": self.goal,
            "start": chance.randint(0, 1),
            "dice": self.one(self.dice, self.dice, self.dice_choice),
            "overshoot": self.one("bounce", "stay", "finish", "wrap"),
            "layout": self.one("spiral", "snake", "ring"),
            "counters": {"coins": {"start": 1, "max": 2}, "pool": {"min": -1, "max": 1, "shared": True}},
            "squares": {
                "star": {"at": sorted(squares[:2]), "effect": self.sentence(2)},
                "inn": {"at": squares[2], "effect": self.sentence(1), "label": "the inn"},
                squares[3]: [self.sentence(1), self.sentence(0)],
                "wood": {"at": f"2-{self.goal - 3}"},
            },
            "rules": {f"rule{each}": self.rule() for each in range(chance.randint(0, 2))},
            "decks": {
                "luck": [{"text": "a", "effect": self.chain(), "copies": 2}, {"text": "b"}, {"effect": "back 1"}],
                "quiz": [{"text": "q", "answer": "a"}, {"text": "r", "answer": "b"}],
            },
        }

    def rule(self):
        when = self.one("instead_of_move", "after_move")
        return {"when": when, "if": f"roll == 2 and {self.truth(1)}", "effect": self.sentence(1)}

    def dice(self):
        return self.one("1d3", "d4", "2d2", "1d[0, 1, 1, 2]", "2d[-1, 1, 2]")

    def dice_choice(self):
        self.before_throw = True
        condition = self.truth(1)
        self.before_throw = False
        return f"if {condition} then {self.dice()} else {self.dice()}"

    def sentence(self, depth):
        if not depth:
            return self.chain()
        return self.one(
            self.chain,
            lambda: f"{{{self.sentence(depth - 1)}; {self.sentence(depth - 1)}}}",
            lambda: f"if {self.truth(1)} then {self.chain()}",
            lambda: f"if {self.truth(1)} then {{{self.chain()}}} else {self.sentence(depth - 1)}",
        )

    def chain(self):
        return " and ".join(self.step() for _ in range(self.chance.randint(1, 2)))

    def step(self):
        who = self.one(*SUBJECTS)
        if self.chance.random() < 0.3:
            return "me " + self.one("land", "roll again", "draw luck", f"swap with {who}", f"release {who}", "say 'hi'")
        return self.one("me", who) + " " + self.one(
            lambda: f"{self.one('goto', 'advance to')} {self.target()}",
            lambda: f"{self.one('advance', 'back', 'continue')} {self.number(1)}",
            lambda: f"advance {self.number(1)} and me land",
            self.one("skip 1", "stay", "retire", "skip 0"),
            f"wait {self.one('', '2 turns or ')}until another {self.one('lands', 'passes')}",
            lambda: f"{self.one('gain', 'lose')} {self.number(0)} {self.one('coins', 'pool')}",
            lambda: f"set {self.one('coins', 'pool')} to {self.number(1)}",
        )  # fmt: skip

    def target(self):
        seek = f"{self.one('next', 'previous', 'nearest')} {self.one('star', 'wood')}"
        return self.one(f"{seek} or stay", f"{seek} or start", "inn", "origin", "3", "position(leader)", "here + 1")

    def number(self, depth):
        simple = ("1", "2", "3", "coins", "pool", "players", "throw_number", "here", "d2")
        simple += () if self.before_throw else ("roll",)
        if not depth or self.chance.random() < 0.5:
            return self.one(*simple)
        return self.one(
            lambda: f"({self.number(depth - 1)} {self.one('+', '-', '*', '/', 'mod')} {self.number(depth - 1)})",
            lambda: f"{self.one('min', 'max')}({self.number(depth - 1)}, goal - 5)",
            lambda: f"{self.one('count', 'position')}({self.one(*SUBJECTS)})",
            lambda: f"(if {self.truth(depth - 1)} then 1 else -{self.number(depth - 1)})",
        )

    def truth(self, depth):
        simple = ("first_throw", "occupied", "true", "at(star, wood)", "ask('?', 30%)", "ask(quiz)")
        simple += () if self.before_throw else ("doubles", "rolled(1)", "rolled(2, 1)")
        return self.one(
            lambda: self.one(*simple),
            lambda: f"{self.number(depth)} {self.one('==', '!=', '<', '<=', '>', '>=')} {self.number(0)}",
            lambda: f"({self.one('not ', '')}{self.one(*simple)} {self.one('and', 'or')} {self.one(*simple)})",
        )


_TOKENS = """null ~ [] {} [ ] { } : , - ? | > &a *a << ! # " ' ; ( ) if then else and or not goto land at effect
    0 -1 1.5 999999999999 true 2d6 0d0 d[ next stay extends options with é \\ % --- ..."""


def mutated(text, chance):
    """The bytes of `text` with one to three changes to its bytes, its tokens or its structure."""
    way = chance.choice((_change_bytes, _change_tokens, _change_tokens, _change_lines, _change_values))
    for _ in range(chance.randint(1, 3)):
        text = way(text, chance)
    return text.encode("utf-8", "surrogateescape")


def _change_bytes(text, chance):
    at = chance.randrange(len(text))
    byte = bytes([chance.randrange(256)]).decode("utf-8", "surrogateescape")
    return text[:at] + chance.choice(("", byte)) + text[at + chance.choice((0, 1, 20)) :]


def _change_tokens(text, chance):
    tokens = re.findall(r"\w+|\W", text)
    tokens[chance.randrange(len(tokens))] = chance.choice(
        [*_TOKENS.split(), *chance.sample(tokens, 25), "", "\n", "\t"]
    )
    return "".join(tokens)


def _change_lines(text, chance):
    lines = text.split("\n")
    at = chance.randrange(len(lines))
    line = lines[at]
    lines[at] = chance.choice(
        ("", "  " + line, line[2:], f"{line}\n{line}", chance.choice(lines), line.partition(":")[0] + ":")
    )
    return "\n".join(lines)


def _change_values(text, chance):
    data = yaml.safe_load(text)
    places, todo = [], [data]
    while todo:
        holder = todo.pop()
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            places.append((holder, key))
            todo += [holder[key]] * isinstance(holder[key], dict | list)
    (holder, key), (other, other_key) = chance.choice(places), chance.choice(places)
    copied = yaml.safe_load(yaml.safe_dump(other[other_key]))
    holder[key] = chance.choice((None, [], {}, "", 0, -5, True, "x", [None], [[1]], {"x": 1}, [copied], copied))
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True)
