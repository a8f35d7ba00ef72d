"""``lm``, with its print method."""

from typing import Any

from pyside.rtypes import RList, objects
from pyside.runtime.base.building import record, vector
from pyside.runtime.base.coercion import doubles
from pyside.runtime.dispatch import method
from pyside.runtime.multivariate.qr import RANK_TOLERANCE
from pyside.runtime.printing.values import print_default
from pyside.runtime.registry import implements
from pyside.runtime.stats.models.regression import Regression, least_squares
from pyside.runtime.text.numbers import format_numbers
from pyside.runtime.text.settings import summary_digits

_QR_FIELDS = ("qr", "qraux", "pivot", "tol", "rank")
_FIELDS = (
    "coefficients",
    "residuals",
    "effects",
    "rank",
    "fitted.values",
    "assign",
    "qr",
    "df.residual",
)


@implements("lm", kind="list")
def lm(formula: Any, data: Any = None, subset: Any = None, *, na_action: Any = "na.omit") -> RList:
    """Fit one response by least squares, leaving out the rows that have a missing value."""
    model = Regression.of("lm", formula, data, subset, na_action)
    y = model.numbers()
    basis, effects, fields = least_squares(model.x, y, RANK_TOLERANCE)
    unexplained, rows = basis.residuals(effects)[:, 0], model.x.labels[0]
    fields |= {
        "residuals": vector(unexplained, rows),
        "fitted.values": vector(y - unexplained, rows),
        "assign": model.x.attributes["assign"],
        "qr": record({name: fields["qr"][name] for name in _QR_FIELDS}, "qr"),
    }
    # As in R, what scale() has noted on the response passes to the values in its units.
    notes = {key: note for key, note in model.response.attributes.items() if "scaled:" in key}
    for name in ("residuals", "effects", "fitted.values"):
        fields[name].attrs.update(notes)
    ordered = {name: fields[name] for name in _FIELDS}
    return record(ordered | model.fields, "lm", omitted=model.omitted)


@method("print", "lm")
def print_lm(x: RList, digits: int | None = None) -> None:
    """Print the coefficients of a fit."""
    texts = format_numbers(doubles(x["coefficients"]), summary_digits(digits))
    print("\nCoefficients:")
    print_default(vector(objects(texts), x["coefficients"].index), quote=False, print_gap=2)
    print()
