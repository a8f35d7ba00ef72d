"""``write_csv`` and ``write_tsv``."""

import math
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from pyside.errors import PysideError
from pyside.rtypes import Array, Value, columns_of, is_frame, objects
from pyside.runtime.io.connections import write_to
from pyside.runtime.io.delimiting import Layout, in_quotes
from pyside.runtime.registry import described, implements
from pyside.runtime.text.numbers import shortest_texts, special_text
from pyside.runtime.text.visibility import invisible

# readr writes the numbers between these sizes without an exponent.
_SMALL, _LARGE = 1e-3, 1e15


def _number_text(number: float) -> str:
    if not math.isfinite(number):
        return special_text(number)
    if 0 < abs(number) < _SMALL:
        return np.format_float_scientific(number, trim="-", exp_digits=1)
    shortest = Decimal(repr(number)).normalize()
    zeros = int(shortest.as_tuple().exponent)
    if abs(number) >= _LARGE and zeros > 2:
        return f"{shortest.scaleb(-zeros):f}e{zeros}"
    return f"{shortest:f}"


def _numbers(doubles: Array) -> pa.Array:
    usual = (np.abs(doubles) >= _SMALL) & (np.abs(doubles) < _LARGE)
    return shortest_texts(doubles, ~usual, doubles, _number_text)


def _writer(r_name: str, sep: str, quotes: bool) -> Callable[..., pd.DataFrame]:
    def write(
        x: pd.DataFrame,
        file: Any,
        na: str = "NA",
        append: bool = False,
        col_names: bool | None = None,
    ) -> pd.DataFrame:
        def protect(texts: pa.Array, _: int) -> pa.Array:
            if not quotes:
                return pc.replace_substring(texts, '"', '""')
            ambiguous = pc.match_substring_regex(texts, '[,"\r\n]')
            return pc.if_else(ambiguous, in_quotes(texts), texts)

        if not is_frame(x):
            raise PysideError(f"{r_name}() takes a data frame.", "Convert it with as.data.frame.")
        layout = Layout(sep, "\n", na, _numbers, protect)
        has_header = not append if col_names is None else col_names
        header = [Value(objects([str(name)]), "character") for name in x.columns if has_header]
        write_to(file, "".join([*layout.blocks(header), *layout.blocks(columns_of(x))]), append)
        return invisible(x)

    described(
        write, r_name, f"Write a data frame without row names, with {sep!r} between the fields."
    )
    return implements(r_name, kind="same", package="readr", visible=False)(write)


write_csv = _writer("write_csv", ",", quotes=True)
write_tsv = _writer("write_tsv", "\t", quotes=False)
