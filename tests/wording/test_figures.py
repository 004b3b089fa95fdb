"""What is said about figures must agree with them."""

import json
import re

from support import cli, write

ENDLESS = "name: Wall\ngoal: 20\nsquares: {10-15: goto start}"


def test_the_shortest_and_the_longest_are_those_of_the_table():
    write("name: Short\ngoal: 8", "short.yaml")
    write("name: Long\ngoal: 14", "long.yaml")
    command = "analyze short.yaml long.yaml --players 2-3"
    rows = [json.loads(line) for line in cli(f"{command} --format json").out.splitlines()]
    names = [f"{row['board']}, {row['players']} players" for row in sorted(rows, key=lambda row: row["turns"]["mean"])]
    assert re.search(f'shortest is "{names[0]}".*longest is "{names[-1]}"', cli(command).out)


def test_a_board_that_never_ends_is_given_no_length():
    out = cli(["analyze", write(ENDLESS), "oca"]).out
    assert "All take" not in out and 'Only in "El juego de la oca"' in out and 'no winner in "Wall": 100' in out


def test_a_game_that_was_cut_off_is_not_called_endless():
    for boards in ("oca", "oca ganzenbord"):
        out = cli(f"analyze {boards} --method simulate --games 200 --max-throws 20").out
        assert "Cut off" in out and "--max-throws" in out and "only the games that came to an end" in out
        assert not re.search("Endless|for ever|is fair|no winner in .El", out)
