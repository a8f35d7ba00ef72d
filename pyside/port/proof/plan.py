"""Cut a script and its port into pieces that are run and compared in step."""

import ast
from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from pyside.parity.scripts.steps import Step
from pyside.port.reading.file_calls import is_reader
from pyside.port.results import Statement, Translation

Data: TypeAlias = Mapping[int, Mapping[str, Any]]
"""The variables to replace after a piece, by the piece's position."""

# A statement that calls only these, and one of the first few, spells its data out.
_BUILDERS = {"c", "matrix", "data.frame", "array", "structure", "tibble", "tribble"}
_TRIMMINGS = {"<-", "=", "-", "(", ":", "list", "rbind", "cbind", "t", "factor", "as.table", "rep"}
_TRIMMINGS |= {"[", "paste", "paste0"}  # For labels, such as LETTERS[1:8].

LEFT_IN_R = "_left_in_r"
"""The Python variable that holds, at the end, what only the port's own R knows of."""


@dataclass(frozen=True)
class Piece:
    """Code in both languages.

    Attributes
    ----------
    statement
        Its position among the translation's statements. The last piece has none.
    assigns
        R's names of the variables to compare after it; None for all.
    loads
        Those of the script's variables that it fills with data.
    """

    statement: int | None
    r_code: str
    python: str
    python_line: int
    assigns: tuple[str, ...] | None
    loads: tuple[str, ...] = ()


@dataclass(frozen=True)
class Plan:
    """A translation in pieces."""

    translation: Translation
    pieces: Sequence[Piece]

    def statement(self, at: int) -> Statement | None:
        """Return the statement of the piece at `at`. The last piece has none."""
        position = self.pieces[at].statement
        return None if position is None else self.translation.statements[position]

    def place(self, at: int) -> str:
        """Say where in the script the piece at `at` is."""
        statement = self.statement(at)
        return f"line {statement.line}" if statement else "the end"

    def without(self, statements: Collection[int]) -> "Plan":
        """Leave out some statements, but not the Python that prepares for them."""
        pieces = list(self.pieces)
        for at, piece in enumerate(pieces):
            if piece.statement in statements and piece.r_code:
                nodes = ast.parse(piece.python).body
                before = piece.python.split("\n")[: nodes[-1].lineno - 1 if nodes else 0]
                pieces[at] = replace(piece, r_code="", python="\n".join(before))
        return replace(self, pieces=pieces)

    def r_steps(self, data: Data) -> list[Step]:
        """Return R's steps, with `data` put in between them."""
        return [
            Step(piece.r_code, 1, piece.assigns, data.get(position - 1, {}))
            for position, piece in enumerate(self.pieces)
        ]

    def python_steps(self, data: Data) -> list[Step]:
        """Return Python's steps, as `r_steps` does R's."""
        names, steps = self.translation.names, []
        for position, piece in enumerate(self.pieces):
            watched = names if piece.assigns is None else (*piece.assigns, *piece.loads)
            inputs = {names[name]: value for name, value in data.get(position - 1, {}).items()}
            watch = tuple(names[name] for name in watched) + (LEFT_IN_R,) * (piece.assigns is None)
            steps.append(Step(piece.python, piece.python_line, watch, inputs))
        return steps


def plan_for(translation: Translation) -> Plan:
    """Give each statement a piece, and each data set that it is the first to use another."""
    lines = translation.python.split("\n")
    nodes = ast.parse(translation.python).body
    starts = [node.lineno for node in nodes]
    pieces: list[Piece] = []
    loads: tuple[str, ...]
    done = 0
    r_source = "\n".join(statement.r_code for statement in translation.statements)
    readers = {name for s in translation.statements for name in s.calls if is_reader(name)}

    def python_until(last_line: int) -> tuple[str, int]:
        nonlocal done
        first, done = done, max(done, last_line)
        return "\n".join(lines[first:done]), first + 1

    for position, statement in enumerate(translation.statements):
        # R reads `package::name` from the package, whatever the workspace holds.
        is_qualified = any(f"::{d.name}" in statement.r_code for d in translation.data_sets)
        span = statement.python_line, statement.python_last_line + 1
        own = nodes[slice(*(bisect_left(starts, line) for line in span))]
        for node in () if is_qualified or "data" in statement.calls else own:
            if (name := _data_set_read_by(node, translation)) is None:
                break
            loads = () if f"::{name}" in r_source else (name,)
            pieces.append(Piece(position, "", *python_until(node.end_lineno or 0), (), loads))
        loads = statement.assigns if is_qualified or _loads_data(statement, readers) else ()
        python = python_until(statement.python_last_line)
        pieces.append(Piece(position, statement.r_code, *python, statement.assigns, loads))
    rest, line = python_until(len(lines))
    rest += "\nfrom pyside.port.proof.probes.session import finish as _finish"
    rest += f"\n{LEFT_IN_R} = _finish({list(translation.names)!r})"
    return Plan(translation, [*pieces, Piece(None, "", rest, line, None)])


def _data_set_read_by(node: ast.stmt, translation: Translation) -> str | None:
    if not isinstance(node, ast.Assign):
        return None
    texts = {inner.value for inner in ast.walk(node) if isinstance(inner, ast.Constant)}
    target = ast.unparse(node.targets[0])
    found = (d.name for d in translation.data_sets if d.file in texts)
    return next((name for name in found if translation.names[name] == target), None)


def _loads_data(statement: Statement, readers: set[str]) -> bool:
    calls = set(statement.calls)
    is_literal = bool(calls & _BUILDERS) and calls <= _BUILDERS | _TRIMMINGS
    return is_literal or "data" in calls or not readers.isdisjoint(statement.reads)
