import pytest

from pyside.parity.scripts import workspace
from pyside.parity.scripts.workspace import Workspace


@pytest.fixture
def open_workspace(tmp_path):
    for name in ("work/near.csv", "work/sub/deep.csv", "work/.git/HEAD", "data/far.csv"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(name)
    (tmp_path / "scratch").mkdir()

    def opened(source):
        space = Workspace(tmp_path / "work", source, tmp_path / "scratch", {})
        space.reset()
        return space

    return opened


def test_copies_what_is_beside_the_script_and_what_it_names(open_workspace):
    folder = open_workspace("# it's here\nread.csv('../data/far.csv')").folder
    assert (folder / "sub/deep.csv").read_text() == "work/sub/deep.csv"
    assert (folder / "../data/far.csv").read_text() == "data/far.csv"
    assert not (folder / ".git").exists()


def test_named_file_is_copied_past_the_limit(open_workspace, monkeypatch):
    monkeypatch.setattr(workspace, "UNNAMED_BYTES", 0)
    space = open_workspace('read.csv("near.csv")')
    assert [path.name for path in space.folder.rglob("*.csv")] == ["near.csv"]
    assert space.left_out == 1


def test_reset_undoes_a_run(open_workspace):
    space = open_workspace("")
    (space.folder / "near.csv").write_text("changed")
    (space.folder / "out").mkdir()
    (space.folder / "out/new.csv").write_text("new")
    assert space.written_files() == {"near.csv": b"changed", "out/new.csv": b"new"}
    space.reset()
    assert (space.folder / "near.csv").read_text() == "work/near.csv"
    assert not (space.folder / "out").exists()


def test_only_whole_paths_are_redirected(open_workspace, tmp_path):
    source = f"f('{tmp_path}/data/', '/x.csv', '/', '/dev/null', 'C:/data/x.csv')"
    space = open_workspace(source)
    assert space.redirect(source) == source.replace(str(tmp_path), f"{space.root}{tmp_path}")
    assert space.conceal(space.redirect(source)) == source


def test_renamed_file_counts_as_written_and_does_not_outlast_its_run(open_workspace):
    space = open_workspace("")
    (space.folder / "near.csv").rename(space.folder / "moved.csv")
    assert space.written_files() == {"moved.csv": b"work/near.csv"}
    space.reset()
    assert [path.name for path in space.folder.glob("*.csv")] == ["near.csv"]
