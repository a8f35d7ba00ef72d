"""What it costs a value to cross to R and back. A module apart, for a new process to import."""

import numpy as np
import pandas as pd

from benchmarks.growth import cost_in_python
from pyside import bridge


def words(n, distinct):
    return np.array([f"答{i % distinct}" for i in range(n)], dtype=object)


def numbers(*shape):
    return np.random.default_rng(0).normal(size=shape)


VALUES = {
    "matrix, n x 20": lambda n: numbers(n, 20),
    "frame, n x 20": lambda n: pd.DataFrame(numbers(n, 20)).add_prefix("v"),
    "wide frame, 20 x n/20": lambda n: pd.DataFrame(numbers(20, n // 20)).add_prefix("v"),
    "factor": lambda n: pd.DataFrame({"answer": pd.Categorical(words(n, 5))}),
    "text": lambda n: words(n, n),
    "list of n/10 numbers": lambda n: {f"x{i}": float(i) for i in range(n // 10)},
    "list of n/10 vectors": lambda n: {f"x{i}": np.arange(3.0) for i in range(n // 10)},
}


def costs_through_bridge(kind, n):
    inputs = {"x": VALUES[kind](n)}
    with bridge.Session() as r:
        send = cost_in_python(lambda: r.evaluate("kept <<- x; NULL", inputs))
        return send, cost_in_python(lambda: r.evaluate("kept"))


def costs_through_rpy2(kind, n):
    from rpy2 import robjects
    from rpy2.robjects import numpy2ri, pandas2ri

    value = VALUES[kind](n)

    def send():
        is_list = isinstance(value, dict)
        robjects.globalenv["kept"] = robjects.ListVector(value) if is_list else value

    with (robjects.default_converter + numpy2ri.converter + pandas2ri.converter).context():
        return cost_in_python(send), cost_in_python(lambda: robjects.globalenv["kept"])
