"""`analyze --vary`, folders and CSV. A row must equal the analysis of a board that has its value written in."""

import csv
import io
import json
import re
from pathlib import Path

import pytest
from support import cli, write

BOARD = """
goal: 9
dice: 1d3
counters: {coins: {start: 1}}
squares: {well: {at: 4, effect: back coins}, 6: draw luck}
decks: {luck: [{effect: back 1}, {effect: back 3}]}
options: {long: {change: {goal: 12}}}
"""


def rows(*words):
    return [json.loads(line) for line in cli(["analyze", *words, "--format", "json"]).out.splitlines()]


@pytest.mark.parametrize(
    ("vary", "old", "new"),
    [
        ("squares.well.at=5", "at: 4", "at: 5"),
        ("casillas.WELL.en=[2-3, 5]", "at: 4", "at: [2-3, 5]"),
        ("casillas.well.efecto=pierde un turno", "back coins", "skip 1 turn"),
        ("squares.well=goto min(1, 2)", "back coins", "goto 1"),
        ("squares.6=null", ", 6: draw luck", ""),
        ("squares.2=roll again", "6: draw", "2: roll again, 6: draw"),
        ("contadores.coins.inicio=3", "start: 1", "start: 3"),
        ("decks.luck.2.copies=4", "back 3}", "back 3, copies: 4}"),
        ("overshoot=stay", "goal: 9", "goal: 9\novershoot: stay"),
        ("pace.throw=2.5", "goal: 9", "goal: 9\npace: {throw: 2.5}"),
    ],
)
def test_a_value_is_as_if_written_in(vary, old, new):
    write(BOARD)
    write(BOARD.replace(old, new), "written.yaml")
    (varied,), (written,) = rows("board.yaml", "--vary", vary), rows("written.yaml")
    assert varied | {"file": "written.yaml", "vary": {}} == written


def test_a_grid_with_invalid_rows():
    write(BOARD)
    flags = ["--vary", "squares.well.at=5-6,10", "--vary", "goal=9,10", "--with", "long"]
    found = rows("board.yaml", *flags)
    assert [(*row["vary"].values(), "invalid" in row) for row in found] == [
        (5, 9, False), (5, 10, False), (6, 9, True), (6, 10, True), (10, 9, True), (10, 10, False),
    ]  # fmt: skip
    ran = cli(["analyze", "board.yaml", *flags, "--report", "r.html"])
    assert ran.status == 0 and "well.at=6, goal=9    invalid: square 6 has two effects" in ran.out
    page = Path("r.html").read_text(encoding="utf-8")
    # Three charts of three valid rows, less one length: with the well on the goal, no game ends.
    assert len(re.findall("<circle[^>]*><title>goal=", page)) == 8 and page.count("×</text>") == 9


@pytest.mark.parametrize(("flags", "is_cut_off"), [(["--method", "simulate", "--max-throws", "4"], True), ([], False)])
def test_a_chart_does_not_pass_off_games_that_were_cut_off_as_having_no_winner(flags, is_cut_off):
    write("goal: 9\ndice: 1d3")  # every game is won
    cli(["analyze", "board.yaml", "--vary", "goal=9,10", *flags, "--report", "r.html"])
    title = re.search("<h3>(.*?)</h3>", Path("r.html").read_text(encoding="utf-8"))[1]
    assert ("cut off" in title) == is_cut_off


def test_a_value_that_fails_only_in_play_says_why():
    write(BOARD)
    (row,) = rows("board.yaml", "--vary", "squares.well=goto here * 3")
    assert "12" in row["invalid"]


@pytest.mark.parametrize(
    ("vary", "said"),
    [
        ("squares.wel.at=3", '"well"'),
        ("gol=3", '"goal"'),
        ("goal.x=3", '"x"'),
        ("extends=oca", "extends"),
        ("decks.luck.3.copies=1", "from 1 to 2"),
        ("goal", "cannot read"),
        ("goal=9-7", "cannot read"),
        ("goal=9,,10", "cannot read"),
        ("goal=1-999999999", "more than"),
    ],
)
def test_slips(vary, said):
    write(BOARD)
    ran = cli(["analyze", "board.yaml", "--vary", vary])
    assert ran.status == 2 and said in ran.err and not ran.out


def test_a_folder_goes_on_past_a_broken_board_and_one_that_lacks_the_path():
    write(BOARD, "all/a.yaml")
    write("goal: 1", "all/b.yaml")
    write("goal: 5", "all/deep/c.yaml")
    assert [(row["file"], "invalid" in row) for row in rows("all", "--vary", "squares.well.at=3")] == [
        ("all/a.yaml", False), ("all/deep/c.yaml", True),
    ]  # fmt: skip
    ran = cli("analyze all")
    assert ran.status == 1 and "out-of-range" in ran.err and "c.yaml" in ran.out


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " \t=1", "a;=1+1", 'a,"=1', "a\n=1"])
def test_csv_has_the_figures_and_no_formula(name):
    write(f"name: {json.dumps(name)}\ngoal: 2\ndice: 1d[0, 2]")
    out = cli("analyze board.yaml --players 1-2 --vary goal=-1,2 --format csv").out
    invalid, _, alone, pair = csv.DictReader(io.StringIO(out))
    assert (invalid["vary.goal"], invalid["win.1"], alone["win.2"]) == ("-1", "", "") and invalid["invalid"]
    assert float(pair["win.1"]) == pytest.approx(2 / 3) and pair["board"].replace("'", "").split() == name.split()
    for separator in ",;":
        cells = (cell.strip(' "') for line in csv.reader(io.StringIO(out), delimiter=separator) for cell in line)
        assert [cell for cell in cells if cell.startswith(tuple("=+-@")) and cell != "-1"] == []
