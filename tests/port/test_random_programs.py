"""Every statement of a random program prints what R prints, or stops with a clear error."""

import ast
import contextlib
import io
import re
import warnings

import pytest

from pyside.errors import PysideError
from tests.port.programs import program
from tests.port.running import run_r, translated

MARK = "@@"
REFUSED = "refused"


def printed_by_python(translation):
    """Run a port to its end, noting each error in what it prints."""
    variables, printed = {}, io.StringIO()
    with contextlib.redirect_stdout(printed), warnings.catch_warnings(action="ignore"):
        for statement in ast.parse(translation.python).body:
            try:
                exec(compile(ast.Module([statement], []), "analysis.py", "exec"), variables)
            except (PysideError, NameError):
                print(REFUSED)
    return printed.getvalue()


def words(printed):
    # R leaves it to the platform whether arithmetic on NA and NaN gives the one or the other.
    return printed.replace("NaN", "NA").split()


def outcomes(lines, folder):
    """Return the lines that print something else than in R, and those that the port refuses."""
    translation = translated(folder, "".join(f'cat("{MARK}")\n{line}\n' for line in lines))
    assert not translation.gaps
    ours, theirs = (run(translation).split(MARK)[1:] for run in (printed_by_python, run_r))
    different, refused, unset = [], [], set()
    for line, found, expected in zip(lines, ours, theirs, strict=True):
        if unset.intersection(re.findall(r"\w+", line)):
            unset.add(line.split()[0])
        elif words(found) != words(expected):
            (refused if REFUSED in found else different).append(line)
            unset.add(line.split()[0])
    return different, refused


@pytest.mark.parametrize("seed", range(8))
def test_a_random_program_prints_what_r_prints(seed, tmp_path):
    lines = program(seed, size=240).splitlines()
    different, refused = outcomes(lines, tmp_path)
    assert len(lines) > 100
    assert different == []
    assert len(refused) <= len(lines) // 50
