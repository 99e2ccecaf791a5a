"""From resamples to intervals that hold.

The middle 95% of the resampled values will not do: a sample pushes close eigenvalues apart, and resampling
pushes them further. So each interval is z standard errors either way, with an allowance for that push and
for skew. `pcalib.accidents` measures the errors and the pushes.
"""

from typing import NamedTuple

import numpy as np

from pcalib.accidents import Accidents, allowance_for_ties, pushes
from pcalib.checks import Array
from pcalib.components import PCA
from pcalib.printing.stability import first_reasons

LEAST_ROWS, LEAST_REPEATS = 20, 50
SKEW = 1.5  # the second-order term of a variance's interval, tuned in benchmarks/coverage.py
CORRELATION_MARGIN = 1.1  # tuned there too: skewed data make a correlation's standard error too small
WIDEST_ERROR = 0.7  # of a variance, over itself: what two rows alone would give

TOO_FEW = f"no intervals, because they need at least {LEAST_ROWS} rows and {LEAST_REPEATS} repeats."
ONE_ROW = "no intervals, because one or two rows make most of the variance. Look for outliers, or take logs."
SWAMPED = (
    "no intervals, because with so few rows for so many columns, noise could account for the eigenvalue."
)
MAY_BE_TIED = "no intervals for the loadings or the axis, because a tie with another eigenvalue is possible."


class Intervals(NamedTuple):
    eigenvalues: Array
    shares: Array
    eigenvectors: Array
    loadings: Array
    notes: tuple[str, ...]


def from_resamples(
    estimate: PCA, accidents: Accidents, axes: Array, loadings: Array, level: float
) -> Intervals:
    """All the intervals, with NaN and a note for each that would not hold."""
    from statistics import NormalDist  # slow to load

    z = NormalDist().inv_cdf((1 + level) / 2)
    stretch, may_be_tied = allowance_for_ties(accidents)
    for_shares = share_interval(accidents, z)
    for_axes = entry_interval(estimate.eigenvectors, axes, z * stretch).clip(-1, 1)
    if estimate.standardized:  # the total is then known, and the loadings are correlations
        for_eigenvalues = for_shares * estimate.column_variances.sum()
        for_loadings = correlation_interval(estimate.loadings, loadings, z * stretch)
    else:
        for_eigenvalues = eigenvalue_interval(accidents, z)
        for_loadings = loading_interval(estimate, loadings, z * stretch, for_eigenvalues[1])

    # Withhold those that would not hold.
    too_few = estimate.n_samples < LEAST_ROWS or len(axes) < LEAST_REPEATS
    reasons = {
        TOO_FEW: np.full(accidents.k, too_few),
        ONE_ROW: accidents.errors[: accidents.k] > WIDEST_ERROR,
        SWAMPED: _is_swamped(for_eigenvalues, for_shares, accidents.eigenvalues, estimate.n_samples),
    }
    size_is_unknown = np.any(list(reasons.values()), axis=0)
    for interval in (for_eigenvalues, for_shares):
        interval[..., size_is_unknown] = np.nan
    for interval in (for_axes, for_loadings):
        interval[..., size_is_unknown | may_be_tied] = np.nan
    notes = first_reasons(reasons | {MAY_BE_TIED: may_be_tied})
    return Intervals(for_eigenvalues, for_shares, for_axes, for_loadings, notes)


def _is_swamped(for_eigenvalues: Array, for_shares: Array, eigenvalues: Array, n: int) -> np.ndarray:
    """Whether each component's interval reaches down to the noise, or up without end."""
    # With fewer rows than columns, noise makes every eigenvalue large, and an interval must clear them.
    noise = np.median(eigenvalues) if len(eigenvalues) == n - 1 else 0
    low, high = for_eigenvalues
    is_bounded = (low > noise) & (for_shares[0] > 0) & np.isfinite(high)
    return ~is_bounded


def eigenvalue_interval(accidents: Accidents, z: float) -> Array:
    """On a log scale, and longer above, where the rare large values that the sample lacks would put it."""
    errors = accidents.errors
    low = accidents.eigenvalues / _factor(z * errors, SKEW / 2)
    high = accidents.eigenvalues * _factor(z * _no_calmer_than_average(errors), SKEW)
    return _allowing_for_neighbours(low, high, accidents)


def share_interval(accidents: Accidents, z: float) -> Array:
    """On the scale of log odds, and longer both ways, as the rare values may belong to any component."""
    shares = accidents.eigenvalues / accidents.eigenvalues.sum()
    if len(shares) == 1:
        return np.ones((2, 1))
    others = 1 - shares
    others[0] = shares[1:].sum()  # 1 - shares[0] could lose every digit
    odds = shares / others

    errors = _errors_of_log_odds(accidents, shares, others)
    low = odds / _factor(z * errors, SKEW / 2)
    high = odds * _factor(z * _no_calmer_than_average(errors), SKEW / 2)
    return _allowing_for_neighbours(low / (1 + low), high / (1 + high), accidents).clip(max=1)


def _errors_of_log_odds(accidents: Accidents, shares: Array, others: Array) -> Array:
    """The log odds move by the relative change in a component's variance, less that in the others' sum."""
    own = accidents.variances
    theirs = (accidents.totals[:, None] - shares * own) / others
    theirs[:, 0] = own[:, 1:] @ shares[1:] / others[0]  # again with no subtraction
    return (own - theirs).std(axis=0, ddof=1)


def _factor(reach: Array, skew: float) -> Array:
    """A distance on a log scale, lengthened for skew, as a factor to multiply or divide by."""
    return np.exp((reach + skew * reach**2).clip(max=50))


def _no_calmer_than_average(errors: Array) -> Array:
    """A component that lacks its rare large values looks small and steady. The others give it away."""
    return np.maximum(errors, np.sqrt(np.mean(errors**2)))


def _allowing_for_neighbours(low: Array, high: Array, accidents: Accidents) -> Array:
    """The kept components' intervals, given every component's as if it stood alone."""
    # Close eigenvalues may be in the wrong order, so each takes in the ends of those that it could swap with.
    lowest_so_far = np.minimum.accumulate(low)
    highest_to_come = np.maximum.accumulate(high[::-1])[::-1]

    up, down = pushes(accidents)
    low = lowest_so_far[: accidents.k] * (1 - up)
    with np.errstate(divide="ignore"):
        high = highest_to_come[: accidents.k] / (1 - down).clip(0)
    return np.array([low, np.minimum.accumulate(high)])  # none can exceed the one before


def entry_interval(estimate: Array, replicates: Array, z: Array) -> Array:
    """Distances are taken from the estimate, not from the replicates' mean, so that they include its bias."""
    reach = z * np.sqrt(((replicates - estimate) ** 2).mean(axis=0))
    return np.array([estimate - reach, estimate + reach])


def correlation_interval(estimate: Array, replicates: Array, z: Array) -> Array:
    """On Fisher's scale, since a correlation near 1 has more room below than above."""
    on_fishers_scale = entry_interval(_fisher(estimate), _fisher(replicates), CORRELATION_MARGIN * z)
    low, high = np.tanh(on_fishers_scale)
    return np.array([np.minimum(low, estimate), np.maximum(high, estimate)])


def _fisher(r: Array) -> Array:
    return np.arctanh(r.clip(-1 + 1e-12, 1 - 1e-12))


def loading_interval(estimate: PCA, replicates: Array, z: Array, largest_eigenvalues: Array) -> Array:
    """Longer on the side away from zero, as the eigenvalue's interval is."""
    L = estimate.loadings
    inwards = entry_interval(L, replicates, z)[1] - L
    # How much longer the loadings would be if the eigenvalue were at the top of its interval.
    growth = np.sqrt(np.nan_to_num(largest_eigenvalues / estimate.eigenvalues, posinf=1)) - 1
    outwards = np.hypot(inwards, L * growth)
    low = L - np.where(L < 0, outwards, inwards)
    high = L + np.where(L > 0, outwards, inwards)
    return np.array([low, high])
