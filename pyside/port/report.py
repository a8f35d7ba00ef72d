"""Tell the user what became of their scripts, as text and as a page."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from pyside.files import write_text
from pyside.port.folders import missing_functions
from pyside.port.pipeline import Port

_MOST_LISTED = 20


def describe(port: Port) -> str:
    total, kept = len(port.statements), sum(s.kept_in_r for s in port.statements)
    lines = [f"Wrote {port.path}: {port.native_count} of {total} statements are in Python."]
    if kept:
        needed = ", ".join(f"{name}()" for name in port.missing_functions)
        lines.append(f"{kept} still run in R{f', for {needed}' if needed else ''}.")
    if port.gaps:
        lines += ["", "Not translated (the port raises an error at each):"]
        lines += [f"  {gap}" for gap in port.gaps]
        lines.append("Leave these in R with --keep-r, or map functions of your own with --rules.")
    lines += [f"note: {note}" for note in port.notes]
    return "\n".join([*lines, "", str(port.proof) if port.proof else "Not checked against R."])


def _cause(port: Port) -> str:
    if port.error:
        return port.error.partition("\n")[0]
    if port.missing_functions:
        return f"needs R for {', '.join(port.missing_functions)}"
    if port.gaps:
        return port.gaps[0].message
    doubts = (s for s in port.proof.statements if s.verdict != "agrees") if port.proof else iter(())
    first = next(doubts, None)
    return f"line {first.statement.line}: {first.verdict}" if first else ""


def describe_all(ports: Sequence[Port]) -> str:
    lines = [f"{port.status:<10}  {port.script}  {_cause(port)}".rstrip() for port in ports]
    counts = Counter(port.status for port in ports)
    lines += ["", f"{len(ports)} scripts: {', '.join(f'{n} {s}' for s, n in counts.items())}."]
    if ranked := missing_functions(ports)[:_MOST_LISTED]:
        lines += ["", "would unblock  used by  missing function"]
        lines += [f"{found.unblocks:>13}  {found.scripts:>7}  {found.name}" for found in ranked]
    return "\n".join(lines)


def _rows(port: Port) -> list[dict[str, object]]:
    python = port.translation.python.split("\n") if port.translation else []
    proofs = port.proof.statements if port.proof else [None] * len(port.statements)
    return [
        {
            "statement": statement,
            "python": "\n".join(
                python[max(statement.python_line - 1, 0) : statement.python_last_line]
            ),
            "proof": proof,
        }
        for statement, proof in zip(port.statements, proofs, strict=True)
    ]


def _section(port: Port, timeout: float) -> dict[str, object]:
    figures: tuple[list[str], list[str]] = ([], [])
    if port.proof:
        from pyside.port.proof.figures import figures_of

        figures = figures_of(port.proof.translation, port.path.with_suffix(".py"), timeout)
    pairs = list(zip_longest(*figures))
    return {"port": port, "cause": _cause(port), "rows": _rows(port), "figures": pairs}


def write_page(ports: Sequence[Port], path: Path, timeout: float) -> None:
    """Write one page with R and Python side by side, each statement's verdict and the figures."""
    from pyside.report.page import render_page

    page = render_page(
        "port.html",
        title="R scripts ported to Python",
        scripts=[_section(port, timeout) for port in ports],
        missing=missing_functions(ports),
    )
    write_text(path, page, inputs=[file for port in ports for file in (port.script, port.path)])
