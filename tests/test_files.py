import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from pyside import PysideError
from pyside.files import atomic_path, write_text


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    file = tmp_path / "scores.csv"
    file.write_text("old")

    def write_half():
        with atomic_path(file) as scratch:
            scratch.write_text("ne")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_half()
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_private_file_stays_private(tmp_path):
    file = tmp_path / "scores.csv"
    file.touch(mode=0o600)
    write_text(file, "new")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_link_is_written_through(tmp_path):
    link, target = tmp_path / "latest.csv", tmp_path / "scores.csv"
    link.symlink_to(target)
    write_text(link, "new")
    assert link.is_symlink()
    assert target.read_text() == "new"


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with ThreadPoolExecutor() as pool:
        received = pool.submit(pipe.read_text)
        write_text(pipe, "new")
    assert received.result() == "new"
    assert pipe.is_fifo()


def test_a_folder_is_refused_by_name(tmp_path):
    with pytest.raises(PysideError, match="could not be written: Is a directory"):
        write_text(tmp_path, "new")
