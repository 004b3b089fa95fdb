"""Timing whole processes side by side. Needs a Unix."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
BOARDS = HERE.parents[1] / "boards"
IMPORTS = [sys.executable, "-c", "import yaml, lark, jsonschema"]
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled once, not at each start


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def trucha(*arguments, without=()):
    """The command, with the modules in `without` hidden as if their extra were not installed."""
    code = f"import sys; sys.modules.update(dict.fromkeys({without!r})); from trucha_dsl.cli import main; main()"
    return [sys.executable, "-c", code, *map(str, arguments)]


def run(command, status=0):
    with tempfile.TemporaryFile("w+") as output:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        _, ended, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        assert os.waitstatus_to_exitcode(ended) == status, command
        output.seek(0)
        return Run(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), output.read())


def side_by_side(*commands, times=5):
    """The median of each. They take turns, so that a busy spell falls on all alike."""
    rounds = [[run(command) for command in commands] for _ in range(times)]
    return [
        Run(statistics.median(each.seconds for each in runs), max(each.megabytes for each in runs), runs[0].output)
        for runs in zip(*rounds, strict=True)
    ]


def report(what, value, *, at_most=None, at_least=None, detail=""):
    met = value <= at_most if at_most is not None else value >= at_least
    target = f"at most {at_most}" if at_most is not None else f"at least {at_least}"
    print(f"{what}: {value:.2f} ({target}: {'met' if met else 'MISSED'}) {detail}", flush=True)


def both(ours, theirs):
    return f"[{ours.seconds:.2f} s, {ours.megabytes:.0f} MB against {theirs.seconds:.2f} s, {theirs.megabytes:.0f} MB]"
