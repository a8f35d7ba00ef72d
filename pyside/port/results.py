"""What translating a script gives: the Python, and the map between the two."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

# A file, a line and a column.
Place = tuple[Path, int, int]


@dataclass(frozen=True)
class Remark:
    """Something to tell the user about one place in a script."""

    file: Path
    line: int
    column: int
    message: str
    function: str | None = None
    """The R function that is missing or lacks an argument, if that is the cause."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.message}"


@dataclass(frozen=True)
class Statement:
    """A top-level R statement and the lines of Python that stand for it."""

    file: Path
    line: int
    column: int
    last_line: int
    r_source: str
    """As the author wrote it."""
    r_code: str
    """What R must run: paths are redirected, and it is empty for what is never run."""
    python_line: int
    python_last_line: int
    """Both are 0 if the statement needs no Python code."""
    assigns: tuple[str, ...]
    """R's names of the top-level variables that it may set, functions left out."""
    calls: tuple[str, ...]
    reads: frozenset[str]
    """The names that running it may use, in the script's functions too."""
    gaps: tuple[Remark, ...]
    kept_in_r: bool = False

    @property
    def place(self) -> Place:
        return self.file, self.line, self.column


@dataclass(frozen=True)
class DataSet:
    """An object from an R package, which the port reads from `file`, in its own folder."""

    name: str
    topic: str
    package: str
    is_frame: bool

    @property
    def file(self) -> str:
        return f"{self.package}-{self.name}.rds"


@dataclass(frozen=True)
class Translation:
    """A script in Python. Lines before the first statement's are imports."""

    script: Path
    python: str
    statements: tuple[Statement, ...]
    names: Mapping[str, str]
    """The Python name of each R variable."""
    data_sets: tuple[DataSet, ...]
    files: Mapping[str, Path]
    """The files that the port reads: the path that it uses, and where that file is."""
    notes: tuple[Remark, ...]

    @property
    def gaps(self) -> tuple[Remark, ...]:
        """Everything that could not be translated and raises an error in the port."""
        raising = (statement for statement in self.statements if not statement.kept_in_r)
        return tuple(gap for statement in raising for gap in statement.gaps)
