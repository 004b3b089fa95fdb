"""A game at the terminal: asking the table for throws, answers and choices."""

import io
import shutil
import sys
from collections.abc import Callable

from trucha_dsl.cli import output
from trucha_dsl.cli.screen import Screen, wrapped
from trucha_dsl.engine.chance import Pick
from trucha_dsl.engine.playthrough import Need, Playthrough
from trucha_dsl.engine.script import typed_dice
from trucha_dsl.model.effects import Ask, Dice
from trucha_dsl.model.names import fold
from trucha_dsl.wording.narration import Narrator
from trucha_dsl.wording.phrases import Phrases

_LOG_EVENTS = 200


class _Undo(Exception):
    pass


class _Quit(Exception):
    pass


class Terminal:
    def __init__(self, game: Playthrough, narrator: Narrator) -> None:
        self._game, self._narrator, self._words = game, narrator, narrator.words
        self._screen = Screen(game, narrator)
        self._notice = ""
        self._real_dice = self._answered = False

    def play(self) -> None:
        game = self._game
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        while game.can_throw:
            self._real_dice = self._answered = False
            try:
                game.throw(self._supply)
            except _Undo:
                # In the middle of a throw, that throw is the one taken back.
                self._notice = self._words("table.undone" if self._answered or game.undo() else "table.nothing-to-undo")
            except (_Quit, EOFError):
                return
        self._show([output.paint(line, "1") for line in self._wrapped(self._narrator.ending(game))])

    def _supply(self, need: Need) -> str | None:
        chance, words = need.chance, self._words
        name = self._narrator.names[need.seats[0] - 1]
        if isinstance(chance, Dice):
            if not need.is_side_throw:
                word = self._dice(need, words("table.throw", name=name, example=need.could.values["example"]))
                self._real_dice = word is not None
                return word
            dice = Phrases(self._game.board, words).dice(chance)
            prompt = words("table.side-throw", name=name, dice=dice, example=need.could.values["example"])
            return self._dice(need, prompt) if self._real_dice else None
        if isinstance(chance, Pick):
            others = {
                seat: self._narrator.names[seat - 1] for seat in sorted(need.seats[each] for each in chance.seats)
            }
            answers = {
                fold(key): f"seat{seat}" for seat, other in others.items() for key in (other, f"seat{seat}", str(seat))
            }
            listed = words("list.or", items=[f"{other} ({seat})" for seat, other in others.items()])
            return self._one_of(words("table.pick", name=name, others=listed), answers)
        if isinstance(chance, Ask):
            answers = {key: word for word in ("yes", "no") for key in words(f"table.{word}").split()}
            if need.question is None:
                return self._one_of(words("table.choice", name=name, text=chance.text), answers)
            self._ask(words("table.question", name=name, text=need.question.text), lambda _: None)
            prompt = words("table.answer", name=name, text=need.question.text, answer=need.question.answer)
            return self._one_of(prompt, answers)
        return None  # a card

    def _dice(self, need: Need, prompt: str) -> str | None:
        def problem(typed: str) -> str | None:
            is_fine = not typed or need.accepts(typed_dice(typed))
            return None if is_fine else self._words("table.not-dice", word=typed[:40], could=need.could)

        return typed_dice(self._ask(prompt, problem)) or None

    def _one_of(self, prompt: str, answers: dict[str, str]) -> str:
        def problem(typed: str) -> str | None:
            return (
                None
                if typed in answers
                else self._words("table.not-answer" if typed else "table.no-answer", word=typed[:40])
            )

        return answers[self._ask(prompt, problem)]

    def _ask(self, prompt: str, problem: Callable[[str], str | None]) -> str:
        while True:
            notice = [output.paint(line, "1;31") for line in self._wrapped(self._notice)] if self._notice else []
            self._show([*notice, *(output.paint(line, "1") for line in self._wrapped(prompt))])
            typed = fold(input("> ").strip())
            if typed in self._words("table.undo").split():
                raise _Undo
            if typed in self._words("table.quit").split():
                raise _Quit
            self._notice = problem(typed) or ""
            if not self._notice:
                self._answered = True
                return typed

    def _wrapped(self, text: str) -> list[str]:
        return wrapped(text, max(20, shutil.get_terminal_size().columns))

    def _show(self, footer: list[str]) -> None:
        columns, rows = shutil.get_terminal_size()
        log = self._narrator.lines(self._game.events, len(self._game.events) - _LOG_EVENTS)
        lines = self._screen.lines(self._game.standing(), log, max(20, columns), rows, len(footer) + 2)
        sys.stdout.write("\x1b[H\x1b[J" if output.understands_escapes() else "\n")
        output.say("\n".join([*lines, "", *footer]))
