"""Translate a script and run both sides in this process, which is much quicker than a proof."""

import contextlib
import io
import warnings
from pathlib import Path

from pyside import bridge
from pyside.port.translate import Options, translate
from pyside.port.writing import files


def translated(folder, r_source, **options):
    script = Path(folder) / "analysis.R"
    script.write_text(r_source, encoding="utf-8")
    return translate(script, Options(**options))


def body(translation):
    """The port without its mark, its imports and the blank lines around them."""
    lines = translation.python.split("\n")[1:]
    return "\n".join(line for line in lines if not line.startswith(("import ", "from "))).strip()


def run_python(translation, folder):
    """Return what the port prints, and its variables."""
    files.export_data_sets(translation, Path(folder), force=False)
    variables, printed = {"__file__": str(Path(folder) / "analysis.py")}, io.StringIO()
    with contextlib.chdir(folder), contextlib.redirect_stdout(printed), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        exec(compile(translation.python, "analysis.py", "exec"), variables)
    return printed.getvalue(), variables


def run_r(translation):
    """Return what R prints."""
    with contextlib.chdir(translation.script.parent), bridge.Session() as r:
        return r.capture(
            "\n".join([*(s.r_code for s in translation.statements), "invisible()"])
        ).output


def assert_prints_as_r(translation, folder):
    assert [str(gap) for gap in translation.gaps] == []
    printed, _ = run_python(translation, folder)
    assert printed.split("\n") == run_r(translation).split("\n")
