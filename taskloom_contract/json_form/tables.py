"""The values of numpy, pandas, polars and pyarrow."""

import struct
from decimal import Decimal
from typing import Any

from taskloom_contract.json_form.limits import Allowance, NoJsonForm
from taskloom_contract.json_form.shapes import Labelled, Readers, Table, as_text

_DECIMAL_PLACES = {"ns": 9, "ps": 12, "fs": 15, "as": 18}
_FLOAT32_NAMES = ("float32", "float", "float[pyarrow]")
_FLOAT32 = struct.Struct("f")


def _unwidened(values: Any, dtype: object) -> Any:
    """A 32-bit 0.1 becomes 0.10000000149011612 in Python, whose floats are wider."""
    return _shortest(values) if str(dtype).lower() in _FLOAT32_NAMES else values


def _shortest(value: object) -> object:
    if isinstance(value, list):
        return [*map(_shortest, value)]
    for digits in range(6, 10) if isinstance(value, float) else ():
        if _FLOAT32.unpack(_FLOAT32.pack(short := float(f"{value:.{digits}g}"))) == (value,):
            return short
    return value


def _array(array: Any, allowance: Allowance) -> object:
    if array.ndim == 0:
        return array[()]
    if array.dtype.kind in "biuf":
        allowance.take(array.size)
        return _unwidened(array.tolist(), array.dtype)
    return iter(array)  # `tolist` would give times as integers, and records without names.


def _scalar(scalar: Any, _: Allowance) -> object:
    if names := scalar.dtype.names:
        return {name: scalar[name] for name in names}
    item = _unwidened(scalar.item(), scalar.dtype)
    return str(item) if type(item) is type(scalar) else item  # Wider than Python's numbers.


def _datetime64(moment: Any, _: Allowance) -> object:
    item = moment.item()
    return str(moment) if isinstance(item, int) else item


def _timedelta64(span: Any, _: Allowance) -> object:
    if not isinstance(count := span.item(), int):
        return count
    unit = span.dtype.name.partition("[")[2].rstrip("]")
    if unit in ("Y", "M"):
        return f"{'-' * (count < 0)}P{abs(count)}{unit}"
    if unit not in _DECIMAL_PLACES:
        raise NoJsonForm("is a `timedelta64` with no usual unit", "give it one with `astype`")
    seconds = Decimal(abs(count)).scaleb(-_DECIMAL_PLACES[unit]).normalize()
    return f"{'-' * (count < 0)}PT{seconds:f}S"


def _only_counts(index: Any) -> bool:
    """Whether a pandas index says nothing but each row's position."""
    if index.names != [None]:
        return False
    return not len(index) or (index.dtype.kind == "i" and index.tolist() == [*range(len(index))])


def _frame(frame: Any, allowance: Allowance) -> object:
    allowance.take(frame.size)
    names, index = frame.columns.tolist(), frame.index
    columns = [_unwidened([*column], column.dtype) for _, column in frame.items()]
    if not _only_counts(index):
        unnamed = "index" if index.nlevels == 1 else "level_{}"
        names[:0] = [unnamed.format(n) if it is None else it for n, it in enumerate(index.names)]
        columns[:0] = map(index.get_level_values, range(index.nlevels))
    return Table(names, zip(*columns, strict=True))


def _series(series: Any, allowance: Allowance) -> object:
    if series.index.nlevels > 1:
        return series.to_frame("value" if series.name is None else series.name)
    allowance.take(len(series))
    values = _unwidened(series.tolist(), series.dtype)
    return values if _only_counts(series.index) else Labelled(series.index.tolist(), values)


def _timestamp(moment: Any, _: Allowance) -> object:
    return moment.isoformat() if moment.nanosecond else moment.to_pydatetime()


def _timedelta(span: Any, _: Allowance) -> object:
    return span.to_timedelta64() if span.nanoseconds else span.to_pytimedelta()


def _polars_frame(frame: Any, allowance: Allowance) -> object:
    allowance.take(frame.height * frame.width)
    return Table(frame.columns, zip(*map(_polars_values, frame.get_columns()), strict=True))


def _polars_series(series: Any, allowance: Allowance) -> object:
    allowance.take(len(series))
    return _polars_values(series)


def _polars_values(series: Any) -> Any:
    # Python's times end at microseconds.
    is_fine = getattr(series.dtype, "time_unit", None) == "ns"
    if is_fine and (series.to_physical() % 1000 != 0).any():
        series = series.dt.to_string("iso:strict" if hasattr(series.dtype, "time_zone") else "iso")
    return _unwidened(series.to_list(), series.dtype)


def _arrow_table(table: Any, allowance: Allowance) -> object:
    allowance.take(table.num_rows * table.num_columns)
    columns = (_unwidened(column.to_pylist(), column.type) for column in table.columns)
    return Table(table.schema.names, zip(*columns, strict=True))


READERS: Readers = {
    ("numpy", "ndarray"): _array,
    ("numpy", "generic"): _scalar,
    ("numpy", "mvoid"): _scalar,
    ("numpy", "MaskedConstant"): lambda *_: None,
    ("numpy", "datetime64"): _datetime64,
    ("numpy", "timedelta64"): _timedelta64,
    ("numpy", "dtype"): as_text,
    ("pandas", "DataFrame"): _frame,
    ("pandas", "Series"): _series,
    ("pandas", "NAType"): lambda *_: None,
    ("pandas", "NaTType"): lambda *_: None,
    ("pandas", "Timestamp"): _timestamp,
    ("pandas", "Timedelta"): _timedelta,
    ("pandas", "Period"): as_text,
    ("pandas", "Interval"): as_text,
    ("pandas", "ExtensionDtype"): as_text,
    ("polars", "DataFrame"): _polars_frame,
    ("polars", "LazyFrame"): lambda frame, allowance: frame.head(allowance.items + 1).collect(),
    ("polars", "Series"): _polars_series,
    ("polars", "DataType"): as_text,
    ("pyarrow", "DataType"): as_text,
    ("pyarrow", "Table"): _arrow_table,
    ("pyarrow", "RecordBatch"): _arrow_table,
    ("pyarrow", "Scalar"): lambda scalar, _: _unwidened(scalar.as_py(), scalar.type),
}
