"""Files are written whole or not at all."""

import errno
import os
from pathlib import Path

import pytest
from support import cli, posix_only

from trucha_dsl.diagnostics import Misuse
from trucha_dsl.saving import save

A, B, C = Path("a.svg"), Path("b"), Path("deep/er/c")


def everything():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def fail_at(monkeypatch, function, call, error):
    real, calls = getattr(os, function), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == call:
            raise error
        return real(*arguments)

    monkeypatch.setattr(os, function, failing)


def test_text_is_utf8_with_its_own_line_ends_and_nothing_else_is_left():
    A.write_bytes(b"old")
    save({A: "río\n", B: b"\xff"})
    assert everything() == {A: b"r\xc3\xado\n", B: b"\xff"}


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "full"), KeyboardInterrupt()], ids=["full", "ctrl-c"])
@pytest.mark.parametrize("call", [1, 2, 3])
@pytest.mark.parametrize("function", ["fsync", "replace"])
def test_a_failure_at_any_step_leaves_all_as_it_was(monkeypatch, function, call, error):
    A.write_bytes(b"old")
    fail_at(monkeypatch, function, call, error)
    with pytest.raises(Misuse if isinstance(error, OSError) else KeyboardInterrupt):
        save({A: "1", C: "2", B: "3"}, make_folders=True)
    assert everything() == {A: b"old"}


@pytest.mark.parametrize("call", [1, 2])
def test_new_on_a_full_disk_leaves_neither_board_nor_schema(monkeypatch, call):
    fail_at(monkeypatch, "fsync", call, OSError(errno.ENOSPC, "full"))
    ran = cli("new games/a.yaml")
    assert ran.status == 2 and "the disk is full" in ran.err and everything() == {}


def test_it_can_refuse_to_overwrite():
    A.write_bytes(b"old")
    with pytest.raises(Misuse, match="exists"):
        save({B: "1", A: "2"}, overwrite=False)
    assert everything() == {A: b"old"}


def test_another_program_may_make_the_same_folder_and_file_meanwhile(monkeypatch):
    def look_just_too_soon(path):
        there = os.path.exists(path)
        if not there:
            path.touch() if path.name == C.name else path.mkdir()
        return there

    with monkeypatch.context() as patched:
        patched.setattr(Path, "exists", look_just_too_soon)
        save({C: "ours"}, make_folders=True)
    assert C.read_bytes() == b"ours"


def test_a_read_only_file_is_refused():
    A.write_bytes(b"old")
    A.chmod(0o444)
    ran = cli("render oca -o a.svg")
    assert ran.status == 2 and "read-only" in ran.err and everything() == {A: b"old"}


def test_a_folder_is_refused():
    A.mkdir()
    assert "it is a folder" in cli("render oca -o a.svg").err


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o666, 0o750])
def test_a_file_keeps_its_mode_and_a_link_its_target(mode):
    B.touch()
    B.chmod(mode)
    A.symlink_to(B)
    save({A: "new"})
    assert A.is_symlink() and B.read_bytes() == b"new" and B.stat().st_mode & 0o777 == mode


@posix_only
def test_a_pipe_is_not_replaced():
    os.mkfifo(A)
    assert "not an ordinary file" in cli("render oca -o a.svg").err and A.is_fifo()
