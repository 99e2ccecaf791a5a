"""Numbers, shares and names as a reader should see them."""

import math
from collections.abc import Iterable, Sequence
from os.path import commonprefix

LONGEST_NAME = 30
# A share this small is rounding error, and must read the same on every machine.
NO_SHARE = 1e-13


def number(value: complex, places: int = 2) -> str:
    """A real or complex number with a true minus sign, never "−0.00", and a dash for NaN."""
    if value.imag:
        return f"{number(value.real, places)} {'+' if value.imag > 0 else '−'} {abs(value.imag):.{places}f}i"
    if not math.isfinite(value.real):
        return "–" if math.isnan(value.real) else "∞" if value.real > 0 else "−∞"
    # Rounding twice settles halves such as 0.125 alike on every machine, whatever their last bit.
    return f"{round(float(value.real), places + 7):z,.{places}f}".replace("-", "−")


def percent(share: float, places: int | None = None) -> str:
    """A share as a percentage. Unless `places` is given, a small one does not read as nothing."""
    if places is None and NO_SHARE < share < 0.00005:
        return "<0.01%"
    if places is None:
        places = 2 if NO_SHARE < share < 0.001 else 1
    return number(100 * share, places) + ("%" if math.isfinite(share) else "")


def counted(count: int, noun: str) -> str:
    """Such as "1 row" or "1,200 rows"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def in_series(items: Sequence[str], most: int | None = None) -> str:
    """Such as "a, b and c", or "a, b and 7 more"."""
    shown = list(items[:most])
    if len(shown) < len(items):
        shown.append(f"{len(items) - len(shown):,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def short_name(name: object, most: int = LONGEST_NAME) -> str:
    """A name on one line, without control characters. A long one keeps its two ends."""
    text = "".join(character if character.isprintable() else " " for character in str(name))
    tail = most // 3
    return text if len(text) <= most else f"{text[: most - tail - 1]}…{text[-tail:]}"


def short_names(names: Iterable[object], most: int = LONGEST_NAME) -> list[str]:
    """Each `short_name`. Names that would read the same are shown from near where they first differ."""
    whole = [str(name) for name in names]
    short = [short_name(name, most) for name in whole]
    alike: dict[str, set[str]] = {}
    for name, cut in zip(whole, short, strict=True):
        alike.setdefault(cut, set()).add(name)
    mended: dict[str, str] = {}
    for group in (sorted(group) for group in alike.values() if len(group) > 1):
        if (start := len(commonprefix(group)) - most // 4) > 1:
            mended |= zip(group, short_names((f"…{name[start:]}" for name in group), most), strict=True)
    return [mended.get(name, cut) for name, cut in zip(whole, short, strict=True)]
