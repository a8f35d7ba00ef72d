"""Mathematical functions, which work element by element and keep attributes."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from pyside.errors import warn
from pyside.rtypes import Array, is_frame, pack
from pyside.runtime.base.coercion import NAN, convert, doubles
from pyside.runtime.base.dataframes.columnwise import each_cell
from pyside.runtime.base.numbers import NUMBERS, as_doubles, numeric
from pyside.runtime.base.operators.arithmetic import divide
from pyside.runtime.base.recycling import aligned
from pyside.runtime.registry import described, implements


def _special(name: str) -> Callable[..., Array]:
    """Return a function of `scipy.special`, which loads only when it is called."""

    def function(*data: Array) -> Array:
        import scipy.special

        return np.asarray(getattr(scipy.special, name)(*data))

    return function


def _gamma(x: Array) -> Array:
    return np.where(x == 0, np.nan, _special("gamma")(x))


_EVERYWHERE = (-np.inf, np.inf)
_NO_OVERFLOW = (-700.0, 700.0)
_NOWHERE = (0.0, 0.0)
_POSITIVE = (0.0, np.inf)
_UNIT = (-1.0, 1.0)
# Each function, with an open range in which one number needs no check of any kind.
_FUNCTIONS: dict[str, tuple[Callable[[Array], Array], tuple[float, float]]] = {
    "sqrt": (np.sqrt, _POSITIVE),
    "exp": (np.exp, _NO_OVERFLOW),
    "expm1": (np.expm1, _NO_OVERFLOW),
    "log2": (np.log2, _POSITIVE),
    "log10": (np.log10, _POSITIVE),
    "log1p": (np.log1p, _POSITIVE),
    "sin": (np.sin, _EVERYWHERE),
    "cos": (np.cos, _EVERYWHERE),
    "tan": (np.tan, _EVERYWHERE),
    "asin": (np.arcsin, _UNIT),
    "acos": (np.arccos, _UNIT),
    "atan": (np.arctan, _EVERYWHERE),
    "sinh": (np.sinh, _NO_OVERFLOW),
    "cosh": (np.cosh, _NO_OVERFLOW),
    "tanh": (np.tanh, _EVERYWHERE),
    "asinh": (np.arcsinh, _EVERYWHERE),
    "acosh": (np.arccosh, (1.0, np.inf)),
    "atanh": (np.arctanh, _UNIT),
    "floor": (np.floor, _EVERYWHERE),
    "ceiling": (np.ceil, _EVERYWHERE),
    "trunc": (np.trunc, _EVERYWHERE),
    "sign": (np.sign, _EVERYWHERE),
    "gamma": (_gamma, _NOWHERE),
    "lgamma": (_special("gammaln"), _NOWHERE),
    "digamma": (_special("digamma"), _NOWHERE),
    "factorial": (lambda x: _gamma(x + 1), _NOWHERE),
    "lfactorial": (lambda x: _special("gammaln")(x + 1), _NOWHERE),
}


def _mapped(r_name: str, function: Callable[[Array], Array], x: Any) -> Any:
    if is_frame(x):
        return each_cell(partial(_mapped, r_name, function), x)
    value = numeric(x, r_name)
    with np.errstate(all="ignore"):
        data = function(as_doubles(value))
    if (undefined := np.isnan(data)).any() and (undefined := undefined & ~value.missing).any():
        warn(f"NaNs produced in {r_name}")
        data = np.where(undefined, NAN, data)
    return pack(value.with_data(data, "complex" if data.dtype.kind == "c" else "double"))


def _register(r_name: str, function: Callable[[Any], Any], low: float, high: float) -> None:
    def of_elements(x: Any) -> Any:
        if type(x) in NUMBERS and low < x < high:
            return function(float(x))
        return _mapped(r_name, function, x)

    doc = f"Return the ``{r_name}`` of each element."
    implements(r_name, kind="same")(described(of_elements, r_name, doc))


for _r_name, (_function, _safe_range) in _FUNCTIONS.items():
    _register(_r_name, _function, *_safe_range)


@implements("log")
def log(x: Any, base: Any = None) -> Any:
    """Return the logarithm of each element, by default the natural one."""
    if base is None:
        return np.log(x) if type(x) in NUMBERS and x > 0 else _mapped("log", np.log, x)
    if doubles(base).tolist() in ([2], [10]):
        return _mapped("log", np.log2 if base == 2 else np.log10, x)
    return divide(log(x), log(base))


@implements("abs", "Mod", kind="same")
def abs_(x: Any) -> Any:
    """Return the size of each element."""
    if type(x) in NUMBERS and x == x:
        return abs(x)
    if is_frame(x):
        return each_cell(abs_, x)
    value = numeric(x, "abs")
    if value.type in ("logical", "integer"):
        return pack(value.with_data(np.abs(convert(value, "integer")), "integer"))
    # Not np.abs, which would clear the sign that tells NaN from NA.
    sizes = np.abs(value.data)
    if value.type == "double" and (missing := np.isnan(sizes)).any():
        sizes[missing] = value.data[missing]
    return pack(value.with_data(sizes, "double"))


@implements("Re", kind="same")
def real(z: Any) -> Any:
    """Return the real parts."""
    return _mapped("Re", np.real, z)


@implements("Im", kind="same")
def imaginary(z: Any) -> Any:
    """Return the imaginary parts."""
    return _mapped("Im", np.imag, z)


@implements("Arg", kind="same")
def arg(z: Any) -> Any:
    """Return the angles of complex numbers."""
    return _mapped("Arg", np.angle, z)


@implements("Conj", kind="same")
def conj(z: Any) -> Any:
    """Return the complex conjugates."""
    return _mapped("Conj", np.conj, z)


def of_pairs(r_name: str, function: Callable[[Array, Array], Array], x: Any, y: Any) -> Any:
    """Apply a function of two doubles, with recycling."""
    a, b, model = aligned(numeric(x, r_name), numeric(y, r_name))
    with np.errstate(all="ignore"):
        data = function(a.astype(float, copy=False), b.astype(float, copy=False))
    return pack(model.with_data(data, "double"))


@implements("atan2")
def atan2(y: Any, x: Any) -> Any:
    """Return the angle of each point (x, y)."""
    return of_pairs("atan2", np.arctan2, y, x)


@implements("beta")
def beta(a: Any, b: Any) -> Any:
    """Return the beta function."""
    return of_pairs("beta", _special("beta"), a, b)


@implements("choose")
def choose(n: Any, k: Any) -> Any:
    """Return the binomial coefficients."""

    def coefficients(n: Array, k: Array) -> Array:
        k = np.rint(k)
        # A negative n counts with repetition, in alternating signs.
        ways = _special("binom")(np.where(n < 0, k - n - 1, n), k) * np.where(n < 0, (-1) ** k, 1)
        return np.where(k < 0, 0, np.where(n % 1 == 0, np.rint(ways), ways)) + 0.0

    return of_pairs("choose", coefficients, n, k)
