import pytest

from satranj import Board, InputError
from satranj.formats.board import read_board


@pytest.mark.parametrize(
    "data",
    [
        b"#..\n..#\n",
        b"#..\r\n..#",
        b"#..\n..",
        b"# . .\n..#\n",
        b"#\t.\t.\n.\t.\n",
        b"\n  # . . \n\n  . . #\n\n",
        "#..\n..#\n".encode("utf-8-sig"),
        "#..\n..#\n".encode("utf-16"),
    ],
)
def test_the_top_line_is_the_last_rank(tmp_path, data):
    (path := tmp_path / "board.txt").write_bytes(data)
    assert read_board(str(path)) == Board(3, 2, ["a2", "c1"])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b".....\n.. ..\n", "line 2 is spaced unevenly"),
        (b".....\n. . .\n", "line 2 is spaced unevenly"),
        (b".. ..\n.. ..\n", "line 1 is spaced unevenly"),
        (b" . .\n. . .\n", "line 1 does not line up"),
        (b"#..\n ..\n", "line 2 does not line up"),
        (b"...\n ...\n", "line 2 does not line up"),
        (b"...\n.x.\n", "line 2 has 'x'"),
        (b"\xff\x00\x01", "it is not text"),
        (b"##\n", "only holes"),
    ],
)
def test_a_doubtful_drawing_is_refused(tmp_path, data, cause):
    (path := tmp_path / "board.txt").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        read_board(str(path))


@pytest.mark.parametrize("data", [b" .\n...\n .\n", b"    .\n  . . .\n    .\n"])
def test_a_shape_may_be_drawn_without_its_holes(tmp_path, data):
    (path := tmp_path / "board.txt").write_bytes(data)
    assert read_board(str(path)) == Board(3, 3, ["a1", "a3", "c1", "c3"])
