"""Fixtures that run a port beside one shared R, which is far quicker than a proof."""

import contextlib
import io
import warnings
from types import SimpleNamespace

import pytest

from pyside import bridge
from pyside.parity.comparison import compare
from pyside.port.proof.drawing import PYTHON_PROBE, R_PROBE, drawing_findings
from pyside.port.proof.trials import EXACTLY
from pyside.port.writing import files
from pyside.runtime.graphics import devices, drawn


@pytest.fixture(scope="module")
def r():
    """One R for all the scripts, since loading these packages is most of the work."""
    with bridge.Session() as session:
        session.call(R_PROBE.target, "start")
        yield session


@pytest.fixture
def differences(r, tmp_path, monkeypatch):
    """Run a port beside R statement by statement, and list what differs. Signs must agree."""

    def run(translation, *changes):
        files.export_data_sets(translation, tmp_path, force=True)
        r.evaluate("rm(list = ls(globalenv()), envir = globalenv())")
        found = [str(gap) for gap in translation.gaps]
        lines, done = translation.python.split("\n"), 0
        variables = {"__file__": str(tmp_path / "port.py")}
        for statement in translation.statements:
            theirs = r.capture(
                f"eval(quote({{{statement.r_code}\n}}), globalenv())"
                if statement.r_code
                else "invisible()"
            )
            last = max(done, statement.python_last_line)
            code, done = "\n".join(lines[done:last]), last
            for old, new in changes:
                code = code.replace(old, new)
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(code, variables)
            steps = (
                SimpleNamespace(reports={PYTHON_PROBE.target: drawn.report()}),
                SimpleNamespace(reports={R_PROBE.target: r.call(R_PROBE.target, "report")}),
            )
            problems = [f.text for f in drawing_findings(*steps) if f.verdict != "agrees"]
            if printed.getvalue() != theirs.output:
                problems.append(f"it prints\n{printed.getvalue()}and R\n{theirs.output}")
            for name in statement.assigns:
                if not hasattr(value := variables[translation.names[name]], "R_CLASS"):
                    report = compare(value, r.evaluate(name), **EXACTLY)
                    problems.append("" if report.ok else str(report))
            found += [f"line {statement.line}: {problem}" for problem in problems if problem]
        return found

    monkeypatch.chdir(tmp_path)
    drawn.start()
    with warnings.catch_warnings(action="ignore"):
        yield run
    devices.graphics_off()
    drawn.stop()
