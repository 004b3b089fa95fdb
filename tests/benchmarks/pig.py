"""Best play at Pig to 100, against the published chance of the first player. It takes some minutes, and 1.2 GB."""

import json

from measure import HERE, run, trucha

PUBLISHED = 0.530592725

solved = run(trucha("analyze", HERE / "pig.yaml", "--strategy", "best", "--format", "json"))
figures = json.loads(solved.output)
print(f"first player: {figures['win'][0]:.10f}, from {figures['states']} states")
print(f"{solved.seconds:.0f} s, {solved.megabytes:.0f} MB")
assert abs(figures["win"][0] - PUBLISHED) < 1e-9
