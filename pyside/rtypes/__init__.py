"""R's values as ordinary Python, NumPy and pandas objects.

| R | Python |
|---|---|
| NULL | `None` |
| unnamed vector of length 1 | `bool`, `int`, `float`, `str` |
| one NA | `pd.NA` if logical, `nan` if double, else `NA_INTEGER` or `NA_CHARACTER` |
| unnamed vector | 1-D array; `Int64` or `boolean` array if it has NA; text as objects, NA `None` |
| named vector | `Series` indexed by strings; a cell or a row in a loop may be a `DeferredSeries` |
| factor | `Categorical`; a `Series` of them if it has names |
| Date | `datetime64` scalar, array or `Series` |
| difftime | `RArray`; in a data frame, where its unit has to be days, `timedelta64` |
| matrix or array without dimnames | array |
| matrix with dimnames or a non-double NA | `Matrix`; a side without names has a `RangeIndex` |
| table, loadings, scaled matrix | `Matrix` whose `attrs` hold `class`, `scaled:center`... |
| 1-D table or array with dimnames | `Series` whose `attrs` hold `dim`, and `class` if it has one |
| any other vector or array with attributes (dist, 3-D table) | `RArray` |
| data frame | `DataFrame`; a `RangeIndex` from 0 or 1 stands for automatic row names |
| list | `list` without names, `dict` with distinct names, else (or with attributes) `RList` |
| formula | `Formula` |
| function | any callable |

The names of dimnames are the indexes' own names. R's NaN, as opposed to its NA, is a `nan` with
the sign bit set, which is what 0/0 gives on x86; the two differ only in print and in ``is.nan``.

`unpack` takes any of these apart into a `Value`, and `pack` builds it again. Neither copies an
array of numbers.
"""

from pyside.rtypes.containers import NA_CHARACTER, NA_INTEGER, Formula, Matrix, RArray, RList
from pyside.rtypes.deferred import DeferredSeries
from pyside.rtypes.packing import pack, pack_column, pack_dimnames, pack_frame
from pyside.rtypes.unpacking import (
    columns_of,
    has_automatic_rows,
    is_all_doubles,
    is_frame,
    unpack,
    unpack_column,
)
from pyside.rtypes.value import LARGEST_INTEGER, Array, Labels, RType, Value, labels_from, objects

__all__ = [
    "LARGEST_INTEGER",
    "NA_CHARACTER",
    "NA_INTEGER",
    "Array",
    "DeferredSeries",
    "Formula",
    "Labels",
    "Matrix",
    "RArray",
    "RList",
    "RType",
    "Value",
    "columns_of",
    "has_automatic_rows",
    "is_all_doubles",
    "is_frame",
    "labels_from",
    "objects",
    "pack",
    "pack_column",
    "pack_dimnames",
    "pack_frame",
    "unpack",
    "unpack_column",
]
