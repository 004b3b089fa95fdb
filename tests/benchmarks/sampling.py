"""Sampling on one thread, against a C program written for one board. Needs `cc`."""

import json
import subprocess
import tempfile
from pathlib import Path

from measure import HERE, both, report, side_by_side, trucha

PLAIN, C = 2_000_000, 20_000_000
CROWDED = """
extends: trucha_2dados
squares:
  "10, 22, 34, 47": leader back 3
  "15, 29, 39, 51": others back 2
"""


def sample(board, players, games):
    flags = ("--players", players, "--method", "simulate", "--games", games, "--jobs", 1, "--format", "json")
    return trucha("analyze", board, *flags)


with tempfile.TemporaryDirectory() as folder:
    program, crowded = Path(folder, "trucha"), Path(folder, "crowded.yaml")
    subprocess.run(["cc", "-O2", "-o", program, HERE / "peers" / "trucha.c"], check=True)
    crowded.write_text(CROWDED)

    c, plain, few = side_by_side(
        [program, str(C), "4"],
        sample("trucha_2dados", 4, PLAIN),
        sample("trucha_2dados", 4, PLAIN // 5),
        times=3,
    )
    wins = [json.loads(each.output)["win"] for each in (c, plain)]
    assert all(max(seat) - min(seat) < 0.002 for seat in zip(*wins, strict=True)), wins
    report("plain, time per game / C's", plain.seconds / PLAIN / (c.seconds / C), at_most=50, detail=both(plain, c))
    report("memory for five times the games", plain.megabytes / few.megabytes, at_most=1.1, detail=both(plain, few))

    hard, easy = side_by_side(sample(crowded, 6, 20_000), sample("trucha_2dados", 6, 200_000), times=3)
    report("`leader` and `others` / trucha_2dados", hard.seconds / easy.seconds, at_most=3, detail=both(hard, easy))
    report("its memory in GB", hard.megabytes / 1000, at_most=1)
