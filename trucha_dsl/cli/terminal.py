"""A game at the terminal: showing each prompt, and reading its answer."""

import io
import shutil
import sys
from collections.abc import Sequence

from trucha_dsl.cli import output
from trucha_dsl.cli.screen import Screen, wrapped
from trucha_dsl.model.names import fold
from trucha_dsl.service.prompts import Prompt
from trucha_dsl.service.table import Table, WrongAnswer


class _Undo(Exception):
    pass


class _Quit(Exception):
    pass


class Terminal:
    def __init__(self, table: Table) -> None:
        self._table, self._words = table, table.narrator.words
        self._screen = Screen(table)
        self._notice = ""
        self._real_dice = False

    def play(self) -> None:
        table = self._table
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        while table.prompt:
            try:
                word = self._word_for(table.prompt)
                table.answer(word, self._real_dice)
            except WrongAnswer as wrong:
                self._notice = str(wrong)
            except _Undo:
                self._notice = self._words("table.undone" if table.undo() else "table.nothing-to-undo")
            except (_Quit, EOFError):
                return
        if table.fault:
            raise table.fault
        self._show([table.narrator.ending(table.game)])

    def _word_for(self, prompt: Prompt) -> str:
        words, name = self._words, self._table.narrator.names[prompt.seat - 1]
        if prompt.dice:
            key = "table.side-throw" if prompt.dice.is_extra else "table.throw"
            typed = self._read([words(key, name=name, text=prompt.text, example=prompt.dice.example)])
            self._real_dice = bool(typed)
            return typed
        if prompt.kind == "draw":
            return self._read([words("table.draw", name=name)])
        lines = [f"{prompt.heading}: {words.show(prompt.text)}"]
        if prompt.answer is not None:
            self._read([*lines, words("table.reveal")])
            lines.append(words("table.answer", answer=prompt.answer))
        lines.append("   ".join(f"[{each.keys[0]}] {words.show(each.label)}" for each in prompt.choices))
        while (choice := prompt.choice_for(typed := self._read(lines))) is None:
            self._notice = words("table.not-answer", word=typed[:40]) if typed else words("table.no-answer")
        return choice.word

    def _read(self, lines: Sequence[str]) -> str:
        self._show(lines)
        self._notice = ""
        typed = input("> ").strip()
        if fold(typed) in self._words("table.undo").split():
            raise _Undo
        if fold(typed) in self._words("table.quit").split():
            raise _Quit
        return typed

    def _show(self, lines: Sequence[str]) -> None:
        columns, rows = shutil.get_terminal_size()
        columns = max(20, columns)
        styled = [(self._notice, "1;31"), *((line, "1") for line in lines)]
        footer = [output.paint(row, style) for text, style in styled if text for row in wrapped(text, columns)]
        sys.stdout.write("\x1b[H\x1b[J" if output.understands_escapes() else "\n")
        output.say("\n".join([*self._screen.lines(columns, rows, len(footer) + 2), "", *footer]))
