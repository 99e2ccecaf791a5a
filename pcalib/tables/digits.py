"""Plain numbers such as -1.5e3, read by the thousand. `np.loadtxt` is slower, and stops at the first word."""

import numpy as np

from pcalib.tables.numbers import BLANK, NUMBER, POINT_OR_GROUP, WORD, Array

MOST_DIGITS = 19  # that a 64-bit integer holds
TENS = np.array([float(10**power) for power in range(23)])  # all exact
FIVES = 5 ** np.arange(23, dtype=np.uint64)


def read_plain(text: Array, starts: Array, ends: Array) -> tuple[Array, Array]:
    """The kind and value of each cell `text[start:end]`, as from `read_cell`. WORD means "not plain"."""
    span = text[starts[0] : ends[-1]]
    letters = starts[0] + 1 + np.flatnonzero((span[1:] | 32 == ord("e")) & (span[:-1] <= ord("9")))
    scaled, stops = np.searchsorted(ends, letters), ends.copy()
    stops[scaled] = letters
    kinds, whole, decimals, signs = _read_digits(text, starts, stops)
    if len(scaled := scaled[kinds[scaled] >= NUMBER]):
        kind, exponent, _, sign = _read_digits(text, stops[scaled] + 1, ends[scaled])
        decimals[scaled] -= np.minimum(exponent, 99).astype(np.int16) * sign
        kinds[scaled[kinds[scaled] >= POINT_OR_GROUP]] -= 2  # thousands are not marked before an exponent
        kinds[scaled[(kind != NUMBER) | (abs(decimals[scaled]) >= len(TENS))]] = WORD
    values = whole / TENS.take(decimals, mode="clip")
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
    places = np.arange(lengths.max(initial=1), dtype=np.uint8)[:, None]
    chars = np.array([text.take(ends - place) for place in range(1, len(places) + 1)])  # from the right
    chars *= places < lengths
    is_digit, is_point, is_comma = chars - ord("0") < 10, chars == ord("."), chars == ord(",")
    digits, points, commas = (x.sum(axis=0, dtype=np.uint8) for x in (is_digit, is_point, is_comma))
    decimals = ((is_point | is_comma) * places).sum(axis=0, dtype=np.uint8)
    plain = (digits + points + commas == lengths) & (points + commas == (decimals > 0))
    plain &= (digits > 0) & (digits <= MOST_DIGITS)
    whole = _join_digits((chars - ord("0")) * is_digit, scales=is_digit * np.uint8(9) + 1)
    doubtful = (decimals == 3) & (digits < 7) & (whole >= 1000)
    kinds = (points + 2 * commas + doubtful * np.uint8(2) + (NUMBER - WORD)) * plain + WORD
    return kinds, whole, decimals.astype(np.int16), 1 - np.int8(2) * (first == ord("-"))


def _join_digits(parts: Array, scales: Array) -> Array:
    """Join neighbours in twos, fours and so on, because arithmetic on short integers is quickest."""
    for integer in (np.uint8, np.uint16, np.uint32, np.uint64, np.uint64)[: (len(parts) - 1).bit_length()]:
        parts, scales = parts.astype(integer), scales.astype(integer)
        parts[:-1:2] += scales[:-1:2] * parts[1::2]
        scales[:-1:2] *= scales[1::2]
        parts, scales = parts[::2], scales[::2]
    return np.asarray(parts[0])


def _divide_exactly(whole: Array, decimals: Array) -> Array:
    """Past 2**53 a float rounds `whole` itself. The remainder, exact modulo 2**64, corrects the quotient."""
    fives = FIVES.take(decimals)
    fractions, exponents = np.frexp(whole / fives)
    quotients = fractions * 2**53
    remainders = (whole << (53 - exponents).astype(np.uint64)) - quotients.astype(np.uint64) * fives
    return np.asarray(np.ldexp(quotients + remainders.view(np.int64) / fives, exponents - 53 - decimals))
