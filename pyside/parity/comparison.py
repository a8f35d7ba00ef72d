"""Compare any Python result with R's."""

import math
from dataclasses import dataclass
from typing import Any, Literal, get_args

import numpy as np
import pandas as pd

from pyside.bridge import Opaque
from pyside.errors import PysideError
from pyside.parity.axes import FitCheck
from pyside.parity.bounds import frame_for
from pyside.parity.cells import CellRules
from pyside.parity.findings import Report, Words
from pyside.parity.fits import Fit, as_fit
from pyside.parity.grids import as_grid, as_vector, is_gridlike, is_mixed, labels_of, materialise
from pyside.parity.lists import ABSENT, Elements, elements_of, field_of, field_path, is_r_list
from pyside.parity.tolerances import Tolerance
from pyside.rtypes import Formula, RList, is_frame, unpack

Signs = Literal["axes", "columns", "exact"]

DEEPEST = 100


def compare(
    actual: object,
    expected: object,
    *,
    data: object = None,
    signs: Signs = "axes",
    rtol: float | None = None,
    atol: float = 0.0,
    strict: bool = False,
    allow_empty: bool = False,
    name: str = "result",
) -> Report:
    """Compare a Python result with R's: values, labels, shapes and missing values.

    Parameters
    ----------
    actual, expected
        Python's and R's result: a scalar, text, array, Series, DataFrame, factor, fit, or nested
        lists of these. A fit may be this package's, R's, NumPy's or scikit-learn's.
    data
        The table that was analysed. Scores are then checked against it and not against R's, and
        more causes can be named.
    signs
        ``"axes"``: each axis of a fit may flip, together with its scores; nothing else may.
        ``"columns"``: so may the columns of bare arrays. ``"exact"``: nothing may.
    rtol, atol
        Relative and absolute tolerance. Plain numbers default to a relative 1.5e-8. Fits default
        to what rounding explains, and these are added to that.
    strict
        Also require what only R's printing shows: labels on both sides or on neither, the same
        class and attributes, and the same order of names.
    allow_empty
        Accept two results that match but hold no value, such as NULL or NA.
    name
        What to call the result in paths.

    Returns
    -------
    Report
        With ``ok``, ``differences`` and ``causes``. It prints as a readable account.
    """
    if signs not in get_args(Signs):
        raise PysideError(f"signs is {signs!r}.", 'Pass "axes", "columns" or "exact".')
    for option, value in {"rtol": rtol or 0.0, "atol": atol}.items():
        if not (isinstance(value, int | float | np.floating) and 0 <= value < math.inf):
            raise PysideError(f"{option} is {value!r}.", "Pass a finite number, 0 or more.")
    report = Report(name)
    walk = _Walk(CellRules(report, Tolerance(rtol, atol), strict), signs, data)
    with np.errstate(all="ignore"):
        walk.values(name, actual, expected, depth=0)
    if report.ok and not report.compared and not allow_empty:
        detail = "nothing was compared, which is no agreement"
        report.differ(name, "empty", _sketch(actual), _sketch(expected), detail=detail)
    return report


def assert_parity(actual: object, expected: object, **options: Any) -> Report:
    """Raise `AssertionError`, with the report as its text, unless the two results agree.

    It takes the options of `compare`, and returns the report.
    """
    __tracebackhide__ = True
    report = compare(actual, expected, **options)
    if not report.ok:
        raise AssertionError(str(report))
    return report


@dataclass
class _Walk:
    """Descends two results side by side, and hands each pair of leaves to its rule."""

    rules: CellRules
    signs: Signs
    data: object

    def values(self, path: str, actual: object, expected: object, depth: int) -> None:
        if depth > DEEPEST:
            raise PysideError(
                f"{self.rules.report.name} is nested more than {DEEPEST} deep, or contains itself.",
                "Compare its parts.",
            )
        actual, expected = materialise(actual), materialise(expected)
        if not self.rules.strict and (is_gridlike(actual) or is_gridlike(expected)):
            actual, expected = as_vector(actual), as_vector(expected)
        if is_gridlike(actual) and is_gridlike(expected):
            self._arrays(path, actual, expected, depth)
        elif isinstance(actual, Formula) and isinstance(expected, Formula):
            self.values(f"{path}.text", actual.text, expected.text, depth + 1)
        elif actual is None and expected is None:
            pass
        elif _is_code(expected):
            self.rules.report.notes.append(f"{path} is code or an environment, so not compared.")
        elif not self._fits(path, actual, expected, depth):
            self._lists(path, actual, expected, depth)

    def _arrays(self, path: str, actual: Any, expected: Any, depth: int) -> None:
        if self.rules.strict:
            self._attributes(path, actual, expected, depth)
        if is_mixed(actual) or is_mixed(expected):
            self._columns(path, actual, expected, depth)
            return
        ours, theirs = as_grid(actual), as_grid(expected)
        # Inside a list, a vector is more likely the eigenvalues than an axis.
        free = self.signs == "columns" and (depth == 0 or theirs.values.ndim == 2)
        self.rules.grids(path, ours, theirs, free_signs=free)

    def _columns(self, path: str, actual: Any, expected: Any, depth: int) -> None:
        if np.ndim(actual) != np.ndim(expected) or np.shape(actual) != np.shape(expected):
            shapes = np.shape(actual), np.shape(expected)
            self.rules.report.differ(path, "shape", *shapes, detail="the shapes")
            return
        tables = [x if isinstance(x, pd.DataFrame) else pd.DataFrame(x) for x in (actual, expected)]
        self.rules.labels(path, *map(labels_of, tables))
        for column, label in enumerate(tables[0].columns.tolist()):
            by_label = isinstance(actual, pd.DataFrame) and actual.columns.is_unique
            place = f"{path}[{label!r}]" if by_label else f"pd.DataFrame({path}).iloc[:, {column}]"
            ours, theirs = (as_grid(x.iloc[:, column].reset_index(drop=True)) for x in tables)
            rules = self.rules
            if self.signs == "columns":
                rules = CellRules(rules.report, rules.tolerance, rules.strict)
            rules.grids(place, ours, theirs, free_signs=self.signs == "columns")

    def _attributes(self, path: str, actual: Any, expected: Any, depth: int) -> None:
        if is_frame(actual) != is_frame(expected):
            self.rules.report.differ(path, "type", _sketch(actual), _sketch(expected))
            return
        ours, theirs = _attributes_of(actual), _attributes_of(expected)
        for name in sorted(ours.keys() | theirs.keys()):
            place = f"{path}.{'attrs' if hasattr(actual, 'attrs') else 'attributes'}[{name!r}]"
            self._field(place, ours.get(name, ABSENT), theirs.get(name, ABSENT), depth)

    def _fits(self, path: str, actual: object, expected: object, depth: int) -> bool:
        """Compare two decompositions, and return whether that is what they were."""
        theirs = as_fit(expected, path, self.data)
        ours = theirs and as_fit(actual, path, self.data)
        if not ours or not theirs or ours.layout.family != theirs.layout.family:
            return False
        data = _numbers_of(self.data)
        frame = frame_for(ours, theirs, data, self.rules.tolerance)
        if frame is None:
            signs: Signs = "exact" if self.signs == "exact" else "columns"
            rules = CellRules(self.rules.report, self.rules.tolerance, self.rules.strict)
            _Walk(rules, signs, self.data)._lists(path, actual, expected, depth)
            return True
        FitCheck(ours, theirs, frame, self.rules, data, self.signs != "exact").run()
        if is_r_list(actual) and is_r_list(expected) and ours.layout == theirs.layout:
            self._lists(path, actual, expected, depth, done=_checked_fields(ours, theirs))
        return True

    def _lists(
        self,
        path: str,
        actual: object,
        expected: object,
        depth: int,
        done: frozenset[str] = frozenset(),
    ) -> None:
        ours, theirs = elements_of(actual), elements_of(expected)
        named = theirs and theirs.by_name()
        if ours is None and named and not is_gridlike(actual) and hasattr(actual, "__dict__"):
            ours = Elements([], [])
        if ours is None or theirs is None:
            self.rules.report.differ(path, "type", _sketch(actual), _sketch(expected))
            return
        if self.rules.strict:
            self._attributes(path, actual, expected, depth)
        if named and (not ours.values or ours.by_name()):
            self._named(path, actual, ours, named, done, depth)
        elif self.rules.shapes(path, (len(ours.values),), (len(theirs.values),)):
            if ours.names != theirs.names and (self.rules.strict or (ours.names and theirs.names)):
                self.rules.report.differ(
                    path, "label", ours.names, theirs.names, detail="the names"
                )
            for position, (a, e) in enumerate(zip(ours.values, theirs.values, strict=True)):
                self.values(f"{path}[{position}]", a, e, depth + 1)

    def _named(
        self,
        path: str,
        actual: object,
        elements: Elements,
        theirs: dict[str, object],
        done: frozenset[str],
        depth: int,
    ) -> None:
        ours = elements.by_name() or {}
        omitted = actual.attributes.get("omitted", ()) if isinstance(actual, RList) else ()
        # An object may hold more than R's list does; a list may not.
        extra = [name for name in ours if name not in theirs] if is_r_list(actual) else []
        for name in [*theirs, *extra]:
            place = field_path(path, actual, name)
            if name in np.atleast_1d(omitted):
                self.rules.report.notes.append(f"{place} is not computed in Python.")
            elif name not in done:
                value = ours[name] if name in ours else field_of(actual, name)
                self._field(place, value, theirs.get(name, ABSENT), depth)
        orders = (
            [name for name in ours if name in theirs],
            [name for name in theirs if name in ours],
        )
        if self.rules.strict and orders[0] != orders[1]:
            self.rules.report.differ(path, "label", *orders, detail="the order of the names")

    def _field(self, path: str, actual: object, expected: object, depth: int) -> None:
        if expected is ABSENT:
            self.rules.report.differ(path, "extra", _sketch(actual), Words("nothing"))
        elif actual is not ABSENT:
            self.values(path, actual, expected, depth + 1)
        elif not _is_code(expected) and not isinstance(expected, Formula):
            self.rules.report.differ(path, "absent", Words("nothing"), _sketch(expected))


def _checked_fields(ours: Fit, theirs: Fit) -> frozenset[str]:
    """Name the fields that `FitCheck` has dealt with."""
    names = {ours.layout.values, ours.layout.axes}
    parts = {ours.layout.scores: "scores", "center": "center", "scale": "scale"}
    names |= {name for name, part in parts.items() if getattr(ours, part) and getattr(theirs, part)}
    return frozenset(names)


def _attributes_of(value: Any) -> dict[str, Any]:
    attributes = value.attrs if isinstance(value, pd.DataFrame) else unpack(value).attributes
    return {k: v for k, v in attributes.items() if k not in ("levels", "omitted")}


def _is_code(value: object) -> bool:
    return callable(value) or isinstance(value, Opaque)


def _numbers_of(data: Any) -> Any:
    """Return the analysed table as an array, or as a sparse matrix that can be cut into rows."""
    if data is None or hasattr(data, "tocsr"):
        return data if data is None else data.tocsr()
    try:
        table = np.asarray(materialise(data), dtype=float)
    except (TypeError, ValueError):
        table = np.empty(0)
    if table.ndim != 2:
        raise PysideError("data is not a table of numbers.", "Pass the columns that were analysed.")
    return table


def _sketch(value: object) -> object:
    """Return a scalar as it is, and a few words for anything larger."""
    if value is None or isinstance(value, str | int | float):
        return value
    shape = getattr(value, "shape", None) if is_gridlike(value) else None
    return Words(type(value).__name__ + (f" of shape {shape}" if shape else ""))
