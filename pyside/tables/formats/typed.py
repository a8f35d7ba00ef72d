"""Files whose columns have names and types of their own: Parquet, and R's rds and RData."""

import warnings
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from pyside.errors import PysideError
from pyside.tables.columns.choosing import choose_part
from pyside.tables.messages import listed, refusal
from pyside.tables.numerals import Kind
from pyside.tables.options import Options
from pyside.tables.rows.layout import check_width
from pyside.tables.sheet import Cells, Layout, Sheet, block_rows


def read_parquet(path: Path) -> Sheet:
    from pyarrow import parquet

    metadata = parquet.read_metadata(path)
    schema = metadata.schema.to_arrow_schema()
    names = schema.names
    check_width(len(names))
    # pandas saves its index last. The first level of it labels the rows.
    index = [n for n in (schema.pandas_metadata or {}).get("index_columns", ()) if n in names]
    order = sorted(range(len(names)), key=lambda column: names[column] not in index)
    header = ["" if names[column] in index[:1] else names[column].strip() for column in order]

    def read(as_text: Collection[int], _: bool) -> Iterator[list[Cells]]:
        # With a buffer, a row group is read page by page and not held whole.
        with parquet.ParquetFile(
            path, metadata=metadata, buffer_size=1 << 16, pre_buffer=False
        ) as file:
            for batch in file.iter_batches(block_rows(len(order))):
                yield _plain([batch.column(column) for column in order], as_text)

    layout = Layout(header, range(bool(index), len(header)))
    size = sum(metadata.row_group(i).total_byte_size for i in range(metadata.num_row_groups))
    return Sheet(layout, read, Kind.MISSING, metadata.num_rows, size)


def read_r(path: Path, options: Options) -> Sheet:
    """Read a data frame, a matrix or a two-way table that R has saved."""
    content = _load_r(path)
    objects = content if isinstance(content, dict) else {path.stem: content}
    frames = {str(name): f for name, value in objects.items() if (f := _frame(value)) is not None}
    if not frames:
        raise PysideError(
            "the file holds no data frame or matrix.", "In R, save one with saveRDS()."
        )
    if options.sheet is None and len(frames) > 1:
        raise refusal(
            f"the file holds several tables: {listed(list(frames))}.",
            "Choose one, as in {}.",
            ("sheet", next(iter(frames))),
        )
    frame = frames[choose_part(options.sheet or 1, list(frames), "table")]
    check_width(frame.shape[1])
    header = [str(name).strip() for name in frame.columns]
    columns = [pa.array(column, from_pandas=True) for _, column in frame.items()]
    has_row_names = not frame.index.equals(pd.RangeIndex(1, len(frame) + 1))
    if has_row_names:
        header, columns = ["", *header], [pa.array(frame.index.astype(str)), *columns]
    layout = Layout(header, range(has_row_names, len(header)))
    return Sheet(layout, lambda as_text, _: [_plain(columns, as_text)], Kind.MISSING, len(frame))


def _load_r(path: Path) -> object:
    import rdata

    def as_date(days: Any, _: object) -> object:
        return (
            pd.to_datetime(np.ma.filled(days.astype(float), np.nan), unit="D").astype("str").array
        )

    def as_time(seconds: Any, _: object) -> object:
        return pd.to_datetime(seconds, unit="s").astype("str").array

    classes = {**rdata.conversion.DEFAULT_CLASS_MAP, "Date": as_date, "POSIXct": as_time}
    with warnings.catch_warnings():
        # The library warns of each class that it reads as the vector or data frame beneath.
        warnings.simplefilter("ignore")
        parsed = rdata.parser.parse_file(path)
        for saved in _members(parsed.object) or [parsed.object]:
            # table(a, b) calls both its dimensions "", and the library needs distinct names.
            for attribute in _members(saved.attributes):
                if attribute.info.type is rdata.parser.RObjectType.VEC:
                    attribute.attributes = None
        return rdata.conversion.convert(parsed, constructor_dict=classes, default_encoding="utf-8")


def _members(pairs: Any) -> list[Any]:
    """Unchain a pairlist, which holds the objects of an RData file or the attributes of one."""
    members = []
    while pairs is not None and pairs.info.type.name == "LIST":
        first, pairs = pairs.value
        members.append(first)
    return members


def _frame(value: Any) -> pd.DataFrame | None:
    if isinstance(value, pd.DataFrame):
        return value if value.shape[1] else None
    if getattr(value, "ndim", 0) != 2 or not value.size:
        return None
    frame = pd.DataFrame(value if isinstance(value, np.ndarray) else value.to_numpy())
    frame.index = pd.RangeIndex(1, len(frame) + 1)
    frame.columns = pd.Index([f"V{column + 1}" for column in range(frame.shape[1])])
    for axis, dimension in enumerate(getattr(value, "dims", ())):
        if dimension in value.coords:
            frame = frame.set_axis(value[dimension].to_numpy(), axis=1 if axis else 0)
    return frame


def _plain(columns: Sequence[pa.Array], as_text: Collection[int]) -> list[Cells]:
    """Make each column doubles or text."""
    return [_plain_column(cells, column in as_text) for column, cells in enumerate(columns)]


def _plain_column(cells: pa.Array, as_text: bool) -> Cells:
    if isinstance(cells, pa.ChunkedArray):
        cells = cells.combine_chunks()
    kind = cells.type
    if pa.types.is_floating(kind) or (pa.types.is_integer(kind) and not as_text):
        return cells.to_numpy(zero_copy_only=False).astype(float, copy=False)
    if pa.types.is_nested(kind):
        return pa.array(map(str, cells.to_pylist()), pa.large_string())
    # Decimals go through text, from which they are rounded correctly.
    text = cells.cast(pa.large_string())
    if pa.types.is_boolean(kind) or pa.types.is_decimal(kind):
        return pc.ascii_upper(text).fill_null("NA")
    return text.fill_null("")
