"""Exact figures for Ganzenbord, against Storm (`pip install stormpy`).

Usage: python tests/benchmarks/exact.py [3|4]     With 4 players, Storm takes about a quarter of an hour and 13 GB.
"""

import json
import sys

from measure import HERE, both, report, side_by_side, trucha

players = int(sys.argv[1]) if sys.argv[1:] else 3
ours, storm = side_by_side(
    trucha("analyze", "ganzenbord", "--players", players, "--method", "exact", "--format", "json"),
    [sys.executable, HERE / "peers" / "storm_goose.py", str(players)],
    times=5 if players < 4 else 1,
)
wins = [json.loads(each.output)["win"] for each in (ours, storm)]
print("chances:", *wins)
assert all(abs(one - other) < 1e-5 for one, other in zip(*wins, strict=True))
report("Storm's time / ours", storm.seconds / ours.seconds, at_least=4 if players < 4 else 10, detail=both(ours, storm))
if players < 4:
    report("our memory / Storm's", ours.megabytes / storm.megabytes, at_most=0.5)
else:
    report("our memory in GB", ours.megabytes / 1000, at_most=2)
