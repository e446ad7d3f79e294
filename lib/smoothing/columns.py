"""Turn the arguments of `smooth` into floats, or refuse them with the cause."""

import datetime as dt
import re
from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral, Real
from operator import length_hint
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lib.checks import Floats

# A fit takes about 900 bytes a point.
MOST_POINTS = 5_000_000

NUMBERS = "numbers"
DATES = "dates without a time zone"
ZONED_DATES = "dates with a time zone"
DURATIONS = "durations"


def refuse_long(name: str, values: object) -> None:
    """Refuse too many entries before any are copied, since a range may hold billions."""
    try:
        length = length_hint(values)
    except OverflowError:
        raise ValueError(f"{name} has too many entries; the limit is {MOST_POINTS:,}") from None
    if length > MOST_POINTS:
        raise ValueError(f"{name} has {length:,} entries; the limit is {MOST_POINTS:,}")


def unmasked(values: Any) -> Any:
    """Put None for each masked entry, of which NumPy would read the hidden value, or 0."""
    if isinstance(values, list | tuple):
        plain = {type(entry) for entry in values} <= {float, int}
        return values if plain else [unmasked(entry) for entry in values]
    if isinstance(values, np.ma.MaskedArray) and values.mask.any():
        # astype(object) would turn dates in nanoseconds into integers.
        entries = np.fromiter(values.data.flat, object).reshape(values.shape)
        return np.where(values.mask, np.array(None), entries)[()]
    return values


def column(name: str, values: ArrayLike) -> NDArray[Any]:
    """Return `values` as a one-dimensional array, with None for each masked entry."""
    refuse_long(name, values)
    try:
        array = np.asarray(unmasked(values))
    except ValueError:
        raise ValueError(f"{name} must be one-dimensional, but holds nested sequences") from None
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim == 0:
        raise ValueError(f"{name} must be an array, got a single {type(values).__name__}")
    if array.ndim > 1:
        raise ValueError(f"{name} must be one-dimensional, got shape {array.shape}")
    return array


def measurements(name: str, values: ArrayLike) -> Floats:
    """Return real numbers as floats, with NaN for each missing one."""
    array = column(name, values)
    if array.dtype.kind not in "biuf":
        for place, entry in _suspects_first(array):
            if not _is_missing(entry) and _kind(entry) != NUMBERS:
                raise ValueError(f"{name} must hold real numbers, but {_show(name, place, entry)}")
        array = np.array([np.nan if _is_missing(entry) else entry for entry in array])
    return _floats(name, array)


@dataclass(frozen=True)
class Axis:
    """The map from the caller's x to [0, 1]. One unit there is `span` of x, or `span` days."""

    kind: str
    origin: Any
    span: float

    @classmethod
    def through(
        cls, name: str, kind: str, array: NDArray[Any], used: NDArray[np.bool_]
    ) -> tuple[Self, Floats]:
        """Return the axis that spans the `used` coordinates, and the positions of them all."""
        origin = array[used].min()
        offsets = _offsets(name, array, origin)
        if offsets[used].max() == 0:
            raise ValueError(f"{name} must take at least 2 distinct values where y is observed")
        axis = cls(kind, origin, float(offsets[used].max()))
        return axis, axis._scaled(offsets)

    def positions(self, name: str, values: ArrayLike) -> Floats:
        """Return the positions of further values of the same kind."""
        kind, array = coordinates(name, values)
        if len(array) == 0:
            return np.empty(0)
        if kind != self.kind:
            raise ValueError(f"{name} must hold {self.kind}, as x did, but it holds {kind}")
        return self.of_coordinates(name, array)

    def of_coordinates(self, name: str, array: NDArray[Any]) -> Floats:
        """Return the positions of an array that `coordinates` has made."""
        return self._scaled(_offsets(name, array, self.origin))

    def _scaled(self, offsets: Floats) -> Floats:
        # The curve is flat long before the clip. Adding 1 rounds to multiples of 2**-52, so
        # that gaps too small to compute with become ties.
        return (np.clip(offsets, -2 * self.span, 3 * self.span) / self.span + 1) - 1


def coordinates(name: str, values: ArrayLike) -> tuple[str, NDArray[Any]]:
    """Return the kind of the values, and an array of integers, floats, dates or durations."""
    array = column(name, values)
    kind = {"M": DATES, "m": DURATIONS}.get(array.dtype.kind, NUMBERS)
    if array.dtype.kind not in "biufMm" and len(array) > 0:
        kind, array = _from_objects(name, array)
    if kind == NUMBERS and array.dtype.kind not in "iu":
        array = _floats(name, array)
    if kind != NUMBERS and np.datetime_data(array.dtype)[0] in ("Y", "M", "generic"):
        if kind == DURATIONS:
            raise ValueError(f"{name} must hold durations of a fixed length, got {array.dtype}")
        array = array.astype("datetime64[D]")
    _refuse_missing(name, np.isnan(array))
    return kind, array


def _from_objects(name: str, array: NDArray[Any]) -> tuple[str, NDArray[Any]]:
    _refuse_missing(name, np.array([_is_missing(entry) for entry in array]))
    kinds = {_kind(entry) for entry in array}
    if None in kinds:
        place, entry = next(pair for pair in _suspects_first(array) if _kind(pair[1]) is None)
        raise ValueError(
            f"{name} must hold numbers, dates or durations, but {_show(name, place, entry)}"
        )
    kind, *others = sorted(map(str, kinds))
    if others:
        raise ValueError(f"{name} mixes {kind} and {others[0]}")
    if kind != NUMBERS:
        return kind, _in_one_unit(name, [_numpy_time(entry) for entry in array])
    if all(isinstance(entry, Integral) and abs(int(entry)) < 2**63 for entry in array):
        return kind, array.astype(np.int64)
    return kind, array


def _numpy_time(entry: Any) -> Any:
    """Return a date or duration as NumPy's own; a date with a time zone is taken to UTC."""
    if hasattr(entry, "to_numpy"):
        return entry.to_numpy()  # pandas keeps nanoseconds that the standard library drops
    if isinstance(entry, dt.timedelta | np.timedelta64):
        return np.timedelta64(entry)
    if _kind(entry) == ZONED_DATES:
        entry = entry.astimezone(dt.UTC).replace(tzinfo=None)
    return np.datetime64(entry)


def _in_one_unit(name: str, times: list[Any]) -> NDArray[Any]:
    """Return the times in the finest of their units, in which a distant one may overflow."""
    array = np.array(times)
    for place, (time, held) in enumerate(zip(times, array, strict=True)):
        if time.dtype != array.dtype and held.astype(time.dtype) != time:
            raise ValueError(f"{name}[{place}] cannot be held as {array.dtype}; use a coarser unit")
    return array


def _offsets(name: str, array: NDArray[Any], origin: Any) -> Floats:
    """Return array - origin, in days for times, subtracting before any digit is rounded off."""
    if array.dtype.kind in "Mm":
        unit = np.promote_types(array.dtype, origin.dtype)
        ticks, start = array.astype(unit), origin.astype(unit)
        if (ticks.astype(array.dtype) != array).any() or start.astype(origin.dtype) != origin:
            raise ValueError(f"{name} and x cannot both be held as {unit}; use a coarser unit")
        tick = np.ones((), unit.str.replace("M8", "m8"))
        days = tick / np.timedelta64(1, "s") / 86_400
        return _offsets(name, ticks.astype(np.int64), start.astype(np.int64)) * float(days)
    if array.dtype.kind in "iu" and isinstance(origin, np.integer):
        # Split at 2**32, so that neither part overflows or rounds.
        wide = array.astype(np.uint64 if array.dtype.kind == "u" else np.int64)
        high, low = np.divmod(wide, 2**32)
        origin_high, origin_low = divmod(int(origin), 2**32)
        offsets: Floats = (high.astype(float) - origin_high) * 2.0**32
        return offsets + (low.astype(np.float64) - origin_low)
    return array.astype(np.float64) - float(origin)


def _floats(name: str, array: NDArray[Any]) -> Floats:
    try:
        floats = array.astype(np.float64)
    except OverflowError:
        raise ValueError(f"{name} holds a number too large for floating point") from None
    if np.isinf(floats).any():
        raise ValueError(f"{name} has an infinity at position {np.isinf(floats).argmax()}")
    if (np.abs(floats) > 1e200).any():
        raise ValueError(f"{name} holds a number beyond 1e200; use a larger unit")
    return floats


def _kind(entry: object) -> str | None:
    if isinstance(entry, dt.timedelta | np.timedelta64):
        return DURATIONS
    if isinstance(entry, Real | Decimal | np.bool_):
        return NUMBERS
    if isinstance(entry, dt.datetime) and entry.utcoffset() is not None:
        return ZONED_DATES
    return DATES if isinstance(entry, dt.date | np.datetime64) else None


def _is_missing(entry: Any) -> bool:
    """Recognise None, NaN, NaT and pandas' NA, without importing pandas."""
    if entry is None or entry is np.ma.masked or type(entry).__name__ == "NAType":
        return True
    return isinstance(entry, Real | Decimal | dt.date | np.datetime64) and bool(entry != entry)


def _refuse_missing(name: str, missing: NDArray[np.bool_]) -> None:
    if missing.any():
        raise ValueError(f"{name} is missing at position {missing.argmax()}; drop such rows")


def _suspects_first(array: NDArray[Any]) -> list[tuple[int, Any]]:
    """List (position, entry), the oddest first: one stray entry makes a whole column text."""
    marks = [re.sub(r"^[+-]|\d", "", entry) if isinstance(entry, str) else None for entry in array]
    uses = Counter(marks)

    def innocence(pair: tuple[int, Any]) -> tuple[bool, bool, int]:
        mark = marks[pair[0]]
        return mark == "" and pair[1].lstrip("+-") != "", mark == ".", uses[mark]

    return sorted(enumerate(array), key=innocence)


def _show(name: str, place: int, entry: object) -> str:
    if isinstance(entry, str):
        return (
            f"{name}[{place}] is the text {str(entry)!r}; convert text first "
            "(in a file, check the decimal mark, the thousands mark and na_values)"
        )
    advice = "; convert it with .to_timestamp()" if hasattr(entry, "to_timestamp") else ""
    return f"{name}[{place}] is {entry!r}{advice}"
