"""Sampling on one thread, against a C program written for one board. Needs `cc`.

Usage: python tests/benchmarks/sampling.py [RELEASE]     RELEASE is a checkout of format 1, to compare with.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import HERE, both, released, report, side_by_side, trucha

GAMES = 10_000_000


def sample(board, games):
    how = ("--method", "simulate", "--jobs", 1, "--format", "json")
    return ("analyze", board, "--players", 4, "--games", games, *how)


with tempfile.TemporaryDirectory() as folder:
    program = Path(folder, "trucha")
    subprocess.run(["cc", "-O2", "-o", program, HERE / "peers" / "trucha.c"], check=True)
    c, ours, few = side_by_side(
        [program, str(GAMES), "4"],
        trucha(*sample("trucha_2dados", GAMES)),
        trucha(*sample("trucha_2dados", GAMES // 5)),
    )
wins = [json.loads(each.output)["win"] for each in (c, ours)]
assert all(max(seat) - min(seat) < 0.001 for seat in zip(*wins, strict=True)), wins
report("trucha_2dados (piece table) / C", ours.seconds / c.seconds, at_most=3, detail=both(ours, c))
report("memory for five times the games", ours.megabytes / few.megabytes, at_most=1.1, detail=both(ours, few))

if sys.argv[1:]:
    command = sample("rio_limpio", 400_000)
    ours, theirs = side_by_side(trucha(*command), released(sys.argv[1], *command))
    report("rio_limpio (tree) / the release", ours.seconds / theirs.seconds, at_most=1, detail=both(ours, theirs))
