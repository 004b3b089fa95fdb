"""A printed command means the same to the shell that it is pasted into."""

import json
import os
import subprocess
import sys
from pathlib import Path

from trucha_dsl.wording import shell
from trucha_dsl.wording.shell import command_line, quoted_word

PORTABLE = [
    "oca",
    "5+4 3+3",
    "Ana,Luis",
    "O'Neil",
    "a&b|c<d>e^f;g",
    "(1) #2 *?",
    "100%",
    "@x",
    "~",
    "-1",
    "río",
    "a\\b",
]
AWKWARD = ["$HOME", "a`b", "hi!", "%PATH%", 'say "a&b"', "end\\", "“x”"]


def test_the_form_of_a_command():
    line = command_line("play", "my games/a.yaml", ["a", "b"], players=3, lang=None, max_throws=9, script="5+4 yes")
    assert line == 'trucha-dsl play "my games/a.yaml" --with "a,b" --players 3 --max-throws 9 --script "5+4 yes"'
    assert command_line("play", "-a.yaml", script="") == "trucha-dsl play ./-a.yaml --script="


def test_this_systems_shell_reads_every_word_back(monkeypatch):
    """That is cmd.exe on Windows, and sh elsewhere."""
    monkeypatch.setenv("PROMPT", "$P$G")
    Path("echo.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))", encoding="utf-8")
    line = " ".join([f'"{sys.executable}" echo.py', *map(quoted_word, PORTABLE + AWKWARD)])
    assert json.loads(subprocess.check_output(line, shell=True)) == PORTABLE + AWKWARD


def test_ordinary_words_are_spelt_alike_on_every_system(monkeypatch):
    here = [*map(quoted_word, PORTABLE)]
    monkeypatch.setattr(shell, "ON_WINDOWS", os.name != "nt")
    assert [*map(quoted_word, PORTABLE)] == here


def test_in_powershell(monkeypatch):
    monkeypatch.setattr(shell, "ON_WINDOWS", True)
    monkeypatch.delenv("PROMPT", raising=False)
    line = command_line("play", "D:\\games\\a.yaml", players="Ke$ha,O'Neil")
    assert line == "trucha-dsl play D:/games/a.yaml --players 'Ke$ha,O''Neil'"
