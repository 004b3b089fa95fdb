"""A zip as a board."""

import unicodedata
import zipfile
from pathlib import Path

import pytest
from support import cli

import trucha_dsl
from trucha_dsl.loading.archives import zipped

FAMILY = {
    "juego/base.yaml": b"{name: Base, goal: 9}",
    "juego/hijo.yaml": b"extiende: base\nnombre: Hijo",
    "__MACOSX/juego/._a.yaml": b"\0",
}


def archive(files):
    Path("a.zip").write_bytes(zipped(files))
    return "a.zip"


def test_the_board_is_the_one_that_no_other_extends_unless_another_is_named():
    board = trucha_dsl.load(archive(FAMILY))
    assert (board.name, board.goal, trucha_dsl.load("a.zip/juego/base.yaml").name) == ("Hijo", 9, "Base")
    assert [path.name for path in Path().iterdir()] == ["a.zip"]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_names_in_utf8_that_are_not_marked_as_such(form):
    """macOS makes such zips, and may write an accent apart from its letter."""
    name = unicodedata.normalize(form, "río.csv").encode()
    stand_in = "x" * len(name)
    board = "{name: A, goal: 9, decks: {d: río.csv}, squares: {3: if ask(d) then advance 1}}"
    data = zipped({"a.yaml": board.encode(), stand_in: b"Question;Answer\n1+1?;2"})
    Path("a.zip").write_bytes(data.replace(stand_in.encode(), name))
    assert trucha_dsl.validate("a.zip") == []


def test_a_mistake_is_told_at_its_file_inside():
    [found] = trucha_dsl.validate(archive({"b.yaml": b"name: B\ngoal: 1"}))
    assert (Path(found.file), found.line) == (Path("a.zip/b.yaml"), 2)


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"a.txt": b""}, "no board"),
        ({"../a.yaml": b""}, "outside"),
        ({"/a.yaml": b""}, "outside"),
        ({f"{number}.yaml": b"" for number in range(5001)}, "more than"),
    ],
    ids=["no board", "upward", "absolute", "many"],
)
def test_what_is_refused(files, said):
    with pytest.raises(trucha_dsl.UsageError, match=said):
        trucha_dsl.load(archive(files))


def test_a_damaged_one_or_one_that_could_unpack_with_no_bound_is_refused():
    Path("cut.zip").write_bytes(zipped(FAMILY)[:-30])
    with zipfile.ZipFile("bzip.zip", "w", zipfile.ZIP_BZIP2) as other:
        other.writestr("a.yaml", "{name: A, goal: 9}")
    assert [cli(["validate", name]).status for name in ("cut.zip", "bzip.zip")] == [2, 2]
