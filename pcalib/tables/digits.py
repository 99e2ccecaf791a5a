"""Plain numbers such as -1.5e3, read by the thousand. `np.loadtxt` takes three to five times as long."""

import numpy as np

from pcalib.tables.numbers import BLANK, NUMBER, POINT_OR_GROUP, WORD, Array

MOST_DIGITS = 19  # that a 64-bit integer holds
TENS = np.array([float(10**power) for power in range(23)])  # all exact
FIVES = 5 ** np.arange(23, dtype=np.uint64)


def read_plain(text: Array, starts: Array, ends: Array) -> tuple[Array, Array]:
    """The kind and value of each cell `text[start:end]`, as from `read_cell`. WORD means "not plain"."""
    letters = np.flatnonzero(text | 32 == ord("e"))
    letters = letters[text.take(letters - 1) <= ord("9")]  # and so not within a word
    scaled, stops = np.searchsorted(ends, letters), ends.copy()
    stops[scaled] = letters
    kinds, whole, decimals, signs = _read_digits(text, starts, stops)
    if len(scaled := scaled[kinds[scaled] >= NUMBER]):
        kind, exponent, _, sign = _read_digits(text, stops[scaled] + 1, ends[scaled])
        decimals[scaled] -= np.minimum(exponent, 999).astype(np.int16) * sign
        kinds[scaled[kinds[scaled] >= POINT_OR_GROUP]] -= 2  # thousands are not marked before an exponent
        kinds[scaled[(kind != NUMBER) | (abs(decimals[scaled]) >= len(TENS))]] = WORD
    values = whole.astype(float) / TENS.take(decimals, mode="clip")
    values[scaled] *= TENS.take(-decimals[scaled], mode="clip")
    if len(long := np.flatnonzero(whole > 2**53)):
        values[long] = _divide_exactly(whole[long], decimals[long].clip(0, len(TENS) - 1))
        kinds[long[decimals[long] < 5]] = WORD  # the quotient itself could pass 2**53
    kinds[starts == ends] = BLANK
    values[kinds < NUMBER] = np.nan
    return kinds, values * signs


def _read_digits(text: Array, starts: Array, ends: Array) -> tuple[Array, Array, Array, Array]:
    """For cells such as -2.5: the kind, the digits as one integer, how many follow the mark, and the sign."""
    first = text.take(starts)
    lengths = np.minimum(ends - starts, 99).astype(np.uint8) - ((first == ord("-")) | (first == ord("+")))
    lengths *= (lengths <= MOST_DIGITS + 1) & (first <= ord("9"))
    # A row for each place from the right, in an even number, and a column for each cell.
    places = np.arange(max(2, lengths.max() + lengths.max() % 2), dtype=np.uint8)[:, None]
    padded = np.append(np.zeros(len(places), np.uint8), text)
    chars = np.array([padded[start:].take(ends) for start in reversed(range(len(places)))])
    chars *= places < lengths
    is_digit, is_point, is_comma = chars - ord("0") < 10, chars == ord("."), chars == ord(",")
    digits, points, commas = (np.einsum("ij->j", x.view(np.uint8)) for x in (is_digit, is_point, is_comma))
    decimals = np.einsum("ij->j", (is_point | is_comma) * places)
    plain = (digits + points + commas == lengths) & (points + commas == (decimals > 0))
    plain &= (digits > 0) & (digits <= MOST_DIGITS)
    whole = _join_digits((chars - ord("0")) * is_digit, scales=is_digit * np.uint8(9) + 1)
    doubtful = (decimals == 3) & (digits < 7) & (whole >= 1000)
    kinds = (points + 2 * commas + doubtful * np.uint8(2) + (NUMBER - WORD)) * plain + WORD
    return kinds, whole, decimals.astype(np.int16), 1 - np.int8(2) * (first == ord("-"))


def _join_digits(parts: Array, scales: Array) -> Array:
    """Horner's rule, after joining the digits in twos, because arithmetic on single bytes is quickest."""
    whole: Array = np.zeros(parts.shape[1], np.uint32 if len(parts) < 10 else np.uint64)
    for k in reversed(range(0, len(parts), 2)):
        whole *= scales[k] * scales[k + 1]
        whole += parts[k] + scales[k] * parts[k + 1]
    return whole


def _divide_exactly(whole: Array, decimals: Array) -> Array:
    """Past 2**53 a float rounds `whole` itself. The remainder, exact modulo 2**64, corrects the quotient."""
    fives = FIVES.take(decimals)
    fractions, exponents = np.frexp(whole / fives)
    quotients = fractions * 2**53
    remainders = (whole << (53 - exponents).astype(np.uint64)) - quotients.astype(np.uint64) * fives
    return np.asarray(np.ldexp(quotients + remainders.view(np.int64) / fives, exponents - 53 - decimals))
