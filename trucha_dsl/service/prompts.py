"""What a game asks of its players, in words. The terminal and the page show the same Prompt."""

import hashlib
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, assert_never

from trucha_dsl.engine.chance import Offer, Pick, Pile, RollOff, Wish
from trucha_dsl.engine.playthrough import Need
from trucha_dsl.model.effects import Ask, Block, Dice
from trucha_dsl.model.names import fold
from trucha_dsl.wording.catalogue import Catalogue
from trucha_dsl.wording.narration import Narrator
from trucha_dsl.wording.phrases import Phrases


@dataclass(frozen=True)
class Choice:
    word: str  # what it adds to the script
    label: str
    keys: tuple[str, ...]  # what may be typed for it; the first is the one to show
    seat: int | None = None  # if it stands for a player


@dataclass(frozen=True)
class Throw:
    count: int
    faces: tuple[int, ...]  # each once, ascending
    example: str
    is_extra: bool  # asked for by an effect; not the throw that moves


@dataclass(frozen=True)
class Prompt:
    """A `question` tests what a player knows. A `choice` is their will, made with the board in view."""

    kind: Literal["dice", "draw", "question", "choice"]
    seat: int
    heading: str
    text: str = ""
    choices: tuple[Choice, ...] = ()
    dice: Throw | None = None
    answer: str | None = None  # for the table to judge by
    begins: bool = False  # it is the first of its throw
    is_for_computer: bool = False
    id: str = ""  # an answer gives it, and so cannot be taken for the answer to another

    def choice_for(self, typed: str) -> Choice | None:
        """The choice with this key or label. Case and accents count only where they tell two labels apart."""
        by_key = [each for each in self.choices if fold(typed) in map(fold, each.keys)]
        exactly = [each for each in self.choices if each.label.lower() == typed.lower()]
        loosely = [each for each in self.choices if fold(each.label) == fold(typed)]
        return next((found[0] for found in (by_key, exactly, loosely) if len(found) == 1), None)

    def at(self, moment: str, begins: bool, is_for_computer: bool) -> "Prompt":
        """`moment` is any text that tells this point of this game from all others."""
        digest = hashlib.sha256(ascii((moment, self)).encode()).hexdigest()[:12]
        return replace(self, id=digest, begins=begins, is_for_computer=is_for_computer)

    def record(self) -> dict[str, Any]:
        return asdict(self)


def prompt_for(need: Need, narrator: Narrator) -> Prompt:
    words, chance, seat = narrator.words, need.chance, need.seats[0]
    name = narrator.names[seat - 1]
    match chance:
        case Dice():
            example = str(need.could.values["example"])
            dice = Throw(chance.count, tuple(sorted(set(chance.faces))), example, need.is_side_throw)
            text = words("page.throw-dice", dice=Phrases(narrator.board, words).dice(chance))
            return Prompt("dice", seat, name, text, dice=dice)
        case Pile() | RollOff():
            return Prompt("draw", seat, name, words("page.draw"))
        case Pick():
            seats = sorted(need.seats[each] for each in chance.seats)
            players = (Choice(f"seat{at}", narrator.names[at - 1], (str(at), f"seat{at}"), at) for at in seats)
            return Prompt("choice", seat, name, words("page.pick"), tuple(players))
        case Wish():
            return Prompt("choice", seat, name, chance.text, _yes_or_no(words("page.yes"), words("page.no"), words))
        case Offer():
            say, items = Phrases(narrator.board, words), chance.decision.items
            labels = {at: items[at].text or say.effect(items[at].effect or Block(())) for at in chance.items}
            offered = (Choice(f"choice{at + 1}", label, (str(at + 1),)) for at, label in labels.items())
            return Prompt("choice", seat, name, "", tuple(offered))
        case Ask():
            heading = words("page.question-for", name=name)
            if card := need.question:
                choices = _yes_or_no(words("page.right"), words("page.wrong"), words)
                return Prompt("question", seat, heading, card.text, choices, answer=card.answer)
            return Prompt(
                "question", seat, heading, chance.text, _yes_or_no(words("page.yes"), words("page.no"), words)
            )
    assert_never(chance)


def _yes_or_no(yes: str, no: str, words: Catalogue) -> tuple[Choice, ...]:
    return Choice("yes", yes, tuple(words("table.yes").split())), Choice("no", no, tuple(words("table.no").split()))
