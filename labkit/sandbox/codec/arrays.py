"""NumPy's and pandas' values, taken apart and rebuilt. Neither library is imported until one arrives."""

import math
import re
import sys
from collections.abc import Callable
from typing import Any

MAX_ITEMS = 20_000_000  # in a value whose size the bytes received do not bound, such as a range

Parts = tuple[Any, ...]

_DTYPE = r"[<>|=](?:[biufcSU][1-9]\d{0,6}|[mM]8(?:\[\w+\])?)"  # nothing that holds a pointer
_EXTENSION = r"str|string|boolean|U?Int\d+|Float\d+|period\[[\w-]+\]|interval\[[\w\[\]]+, \w+\]"
_OWN_ZONES = ("datetime", "zoneinfo")


def _dtype(dtype: Any) -> Any:
    if dtype.names:
        fields = tuple((name, _dtype(dtype[name])) for name in dtype.names)
        return fields if all(kind not in (None, "O") for _, kind in fields) else None
    return "O" if dtype.kind == "O" else dtype.str if re.fullmatch(_DTYPE, dtype.str) else None


def _array(array: Any) -> Parts | None:
    if (dtype := _dtype(array.dtype)) is None:
        return None
    if dtype == "O":
        return dtype, array.shape, tuple(array.ravel())
    return dtype, array.shape, array.astype(_build_dtype(dtype), copy=False).tobytes()


def _column(values: Any) -> Parts | None:
    """The values of a Series or an Index."""
    dtype = values.dtype
    if isinstance(dtype, sys.modules["numpy"].dtype):
        return _whole("numpy", _array(values.to_numpy()))
    if dtype.name == "category":
        return "category", _array(values.array.codes), dtype.categories, bool(dtype.ordered)
    if (zone := getattr(dtype, "tz", None)) is not None:
        zone = zone if type(zone).__module__ in _OWN_ZONES else getattr(zone, "zone", None)
        return _whole("zoned", _array(values.array.tz_convert(None).to_numpy()), zone)
    if re.fullmatch(_EXTENSION, str(dtype)):
        return "named", str(dtype), tuple(values.to_numpy(object, na_value=None))
    return None


def _whole(*parts: Any) -> Parts | None:
    return None if any(part is None for part in parts) else parts


def _index(index: Any) -> Parts | None:
    step = index.freqstr if type(index).__name__ in ("DatetimeIndex", "TimedeltaIndex") else None
    return (column := _column(index)) and ("index", column, index.name, step)


def _frame(frame: Any) -> Parts | None:
    columns = tuple(_column(series) for _, series in frame.items())
    return None if None in columns else ("frame", frame.index, frame.columns, columns)


def _timestamp(moment: Any) -> Parts:
    zone = moment.tzinfo
    if zone is not None and type(zone).__module__ not in _OWN_ZONES:
        zone = sys.modules["datetime"].timezone(moment.utcoffset())
    return "timestamp", _array(sys.modules["numpy"].asarray(moment.asm8)), zone


def scalar_parts(value: Any) -> Parts | None:
    return _whole("scalar", _array(sys.modules["numpy"].asarray(value)))


def dtype_parts(dtype: Any) -> Parts | None:
    return _whole("dtype", _dtype(dtype))


NUMPY: dict[str, Callable[[Any], Parts | None]] = {
    "numpy.ndarray": lambda v: _whole("array", _array(v), v.flags.writeable),
    "numpy.matrix": lambda v: _whole("matrix", _array(v.A)),
    "numpy.MaskedArray": lambda v: _whole(
        "masked", _array(v.data), _array(sys.modules["numpy"].ma.getmaskarray(v))
    ),
}
PANDAS: dict[str, Callable[[Any], Parts | None]] = {
    "pandas.DataFrame": _frame,
    "pandas.Series": lambda v: (column := _column(v)) and ("series", column, v.index, v.name),
    "pandas.RangeIndex": lambda v: ("range index", v.start, v.stop, v.step, v.name),
    "pandas.MultiIndex": lambda v: ("levels", tuple(v.levels), tuple(map(_array, v.codes)), tuple(v.names)),
    **{
        f"pandas.{kind}Index": _index
        for kind in ("", "Categorical", "Datetime", "Timedelta", "Period", "Interval")
    },
    **dict.fromkeys(
        [
            f"pandas.{kind}Array"
            for kind in ("String", "ArrowString", "Integer", "Floating", "Boolean", "Datetime")
        ]
        + ["pandas.Categorical"],
        lambda v: _whole("values", _column(sys.modules["pandas"].Series(v))),
    ),
    "pandas.Timestamp": _timestamp,
    "pandas.Timedelta": lambda v: ("duration", _array(sys.modules["numpy"].asarray(v.asm8))),
    "pandas.Period": lambda v: ("period", v.ordinal, v.freqstr),
    "pandas.Interval": lambda v: ("interval", v.left, v.right, v.closed),
    "pandas.NAType": lambda v: ("missing", "NA"),
    "pandas.NaTType": lambda v: ("missing", "NaT"),
}


def build(tag: str, parts: list[Any]) -> Any:
    match tag, *parts:
        case "array", tuple(array), bool(writeable):
            built = _build_array(array)
            built.flags.writeable = writeable
            return built
        case "scalar", (str() | tuple(), (), bytes()) as array:
            return _build_array(array)[()]
        case "dtype", dtype:
            return _build_dtype(dtype)
        case "matrix", tuple(array):
            return _build_array(array).view(__import__("numpy").matrix)
        case "masked", tuple(array), tuple(mask):
            return __import__("numpy").ma.array(_build_array(array), mask=_build_array(mask))
    if tag in _PANDAS_TAGS:
        return _from_pandas(__import__("pandas"), tag, parts)
    raise ValueError(tag)


_PANDAS_TAGS = (
    *("frame", "series", "values", "index", "range index", "levels"),
    *("timestamp", "duration", "period", "interval", "missing"),
)


def _build_dtype(dtype: Any) -> Any:
    import numpy

    if isinstance(dtype, tuple):
        built = numpy.dtype([(str(name), _build_dtype(kind)) for name, kind in dtype])
        if built.itemsize and not built.hasobject:
            return built
    elif dtype == "O" or re.fullmatch(_DTYPE, dtype):
        return numpy.dtype(dtype)
    raise ValueError(dtype)


def _build_array(parts: Any) -> Any:
    import numpy

    dtype, shape, data = parts
    if type(shape) is not tuple or any(type(size) is not int or size < 0 for size in shape):
        raise ValueError(shape)
    if not data and math.prod(filter(None, shape)) > MAX_ITEMS:  # empty, yet as a list it would fill memory
        raise ValueError(shape)
    if dtype == "O" and type(data) is tuple:
        return numpy.fromiter(data, object, len(data)).reshape(shape).copy()
    if dtype == "O" or type(data) is not bytes:
        raise ValueError(dtype)
    return numpy.frombuffer(data, _build_dtype(dtype)).reshape(shape).copy()


def _build_column(pandas: Any, column: Any) -> Any:
    match column:
        case "numpy", (_, (int(),), _) as array:
            return _build_array(array)
        case "category", codes, pandas.Index() as categories, bool(ordered):
            return pandas.Categorical.from_codes(_build_array(codes), categories, ordered)
        case "zoned", array, zone:
            zone = __import__("zoneinfo").ZoneInfo(zone) if isinstance(zone, str) else zone
            return pandas.DatetimeIndex(_build_array(array)).tz_localize("UTC").tz_convert(zone).array
        case "named", str(dtype), tuple(items) if re.fullmatch(_EXTENSION, dtype):
            return pandas.array(list(items), dtype=dtype)
    raise ValueError("not a column")


def _from_pandas(pandas: Any, tag: str, parts: list[Any]) -> Any:
    match tag, *parts:
        case "frame", pandas.Index() as index, pandas.Index() as labels, tuple(columns):
            built = (_build_column(pandas, column) for column in columns)
            # Left to itself, pandas would guess a better type for a column of objects.
            held = (pandas.Series(each, dtype=object) if each.dtype == object else each for each in built)
            frame = pandas.DataFrame(dict(enumerate(held))) if columns else pandas.DataFrame(index=index)
            frame.index, frame.columns = index, labels
            return frame
        case "series", column, pandas.Index() as index, name:
            values = _build_column(pandas, column)
            return pandas.Series(values, index, values.dtype, name)
        case "range index", int(start), int(stop), int(step), name if not range(start, stop, step)[
            MAX_ITEMS:
        ]:
            return pandas.RangeIndex(start, stop, step, name=name)
        case "levels", tuple(levels), tuple(codes), tuple(names):
            return pandas.MultiIndex(list(levels), list(map(_build_array, codes)), names=names)
        case "index", column, name, str() | None as step:
            values = _build_column(pandas, column)
            index = pandas.Index(values, values.dtype, name=name, tupleize_cols=False)
            return type(index)(index, freq=step) if step else index
        case "values", column:
            return pandas.Series(_build_column(pandas, column)).array
        case "timestamp", array, zone if not isinstance(zone, str):
            moment = pandas.Timestamp(_build_array(array)[()])
            return moment if zone is None else moment.tz_localize("UTC").tz_convert(zone)
        case "duration", array:
            return pandas.Timedelta(_build_array(array)[()])
        case "period", int(ordinal), str(step):
            return pandas.Period(ordinal=ordinal, freq=step)
        case "interval", left, right, str(closed):
            return pandas.Interval(left, right, closed)
        case "missing", "NA" | "NaT" as name:
            return getattr(pandas, name)
    raise ValueError(tag)
