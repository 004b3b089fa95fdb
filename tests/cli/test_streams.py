"""Closed and full standard streams."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import COMMAND, write

from trucha_dsl.cli import streams
from trucha_dsl.cli.app import run

needs_full = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
CALLS = [
    "", "--help", "--version", "boards", "schema", "completion zsh", "rules board.yaml", "show board.yaml",
    "play board.yaml", "play board.yaml --format json", "validate board.yaml", "validate board.yaml --format github",
    "analyze board.yaml", "render board.yaml -o b.svg", "new a.yaml",
]  # fmt: skip


def run_with(monkeypatch, call, name, state):
    write("goal: 8")
    with monkeypatch.context() as patched:
        patched.setattr(sys, name, None if state == "closed" else Path("/dev/full").open("w"))  # noqa: SIM115
        status = run(call.split())
        getattr(sys, name).close()  # as Python does on exit; it fails if anything is still unwritten
    return status


@pytest.mark.parametrize(("state", "cause"), [("closed", "is closed"), pytest.param("full", "full", marks=needs_full)])
@pytest.mark.parametrize("call", CALLS)
def test_lost_results_are_an_error_that_names_the_cause(monkeypatch, capsys, call, state, cause):
    assert run_with(monkeypatch, call, "stdout", state) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "the output could not be written" in line and cause in line


@pytest.mark.parametrize(
    ("name", "state"), [("stdin", "closed"), ("stderr", "closed"), pytest.param("stderr", "full", marks=needs_full)]
)
@pytest.mark.parametrize(("call", "status"), [("play oca.yaml", 0), ("analyze board.yaml", 0), ("play nothing", 2)])
def test_the_other_streams_change_neither_result_nor_status(monkeypatch, capsys, call, status, name, state):
    assert run_with(monkeypatch, call, name, state) == status
    assert bool(capsys.readouterr().out) == (status == 0)


def test_the_null_device_is_no_terminal():
    with open(os.devnull, encoding="utf-8") as nowhere:
        assert not streams.is_terminal(nowhere)


@pytest.mark.skipif(os.name == "nt", reason="cmd.exe cannot close a stream")
def test_a_real_process_with_its_output_closed():
    ran = subprocess.run(["sh", "-c", '"$@" >&-', "sh", *COMMAND, "rules", "oca"], capture_output=True)
    assert (ran.returncode, ran.stderr) == (2, b"error: the output could not be written: standard output is closed\n")
