"""Limits for new rows: Hotelling's T² within the components, and Q, the squared distance from them.

A new row fits worse than the rows that chose the axes. How much worse can be seen by leaving a row out of
the fit. `left_out_rows` simulates that many times, and the limits are quantiles of what it finds.
"""

import numpy as np

from pcalib.checks import Array
from pcalib.solver.left_out import left_out_rows

LEAST_ALPHA = 1e-4
ALARMS = 400  # enough rows are drawn for this many to pass each limit, so its rate is right to 5% of itself
MOST_MISSING = 0.03  # gaps, over the n (p - k) numbers that Q is learnt from


def too_many_gaps(n_missing: int, n: int, p: int, k: int) -> bool:
    return n_missing > MOST_MISSING * n * max(p - k, 1)


def check(alpha: float, n: int, k: int, p: int, n_missing: int) -> None:
    """Refuse the cases in which the limits would not hold."""
    if not LEAST_ALPHA <= alpha <= 0.5:
        raise ValueError(
            f"alpha is the share of false alarms, from {LEAST_ALPHA} to 0.5, not {alpha}. "
            "For 95% limits, use alpha=0.05."
        )
    if n < k + 3:
        raise ValueError(f"Limits for {k} components need {k + 3} rows, and there were {n}. Keep fewer.")
    if too_many_gaps(n_missing, n, p, k):
        raise ValueError(
            f"Limits do not hold with {n_missing:,} of the training cells estimated, since Q comes from what "
            "the components leave, which cannot be guessed. Fit the rows or columns that have no gaps."
        )


def new_row_limits(
    kept: Array, dropped: Array, n: int, alpha: float, unexplained: Array | None
) -> tuple[float, float]:
    """The values of T² and Q that a share `alpha` of new Gaussian rows exceed.

    If the columns were standardised, `unexplained` is the variance of each that the components leave.
    """
    textbook = hotelling_limit(len(kept), n, alpha)
    if not dropped.any():
        return textbook, 0.0
    T2, Q = left_out_rows(kept, dropped, n, draws=round(ALARMS / alpha))
    if unexplained is not None:
        T2, Q = _with_estimated_scales(T2, unexplained, n), _with_estimated_scales(Q, unexplained, n)
        # The diagonal, which is this share of the matrix's entries, has no noise for the axes to chase.
        diagonal = 2 / (len(unexplained) + 1)
        T2 *= (textbook / np.quantile(T2, 1 - alpha)) ** diagonal
    # Hotelling's limit is for axes fixed beforehand. It is far too high if they were picked out of noise.
    textbook_rate = np.mean(textbook < T2)
    textbook_holds = abs(textbook_rate / alpha - 1) < 0.2
    T2_limit = textbook if textbook_holds else float(np.quantile(T2, 1 - alpha))
    return T2_limit, float(np.quantile(Q, 1 - alpha))


def _with_estimated_scales(statistic: Array, unexplained: Array, n: int) -> Array:
    """A new row, unlike an old one, had no say in the columns' scales. It is larger, and varies more."""
    excess = 2 / (n - 3)  # the mean of σ² / s², less 1
    growth = 1 + excess * np.average(unexplained, weights=unexplained)
    mean = statistic.mean()
    spread_out = mean + (statistic - mean) * growth**2
    return growth * spread_out


def hotelling_limit(k: int, n: int, alpha: float) -> float:
    r""":math:`\frac{k (n^2 - 1)}{n (n - k)} F_{k,\, n - k}`, at the quantile :math:`1 - \alpha`."""
    return k * (n**2 - 1) / (n * (n - k)) * f_quantile(1 - alpha, k, n - k)


def f_quantile(level: float, top: int, bottom: int) -> float:
    """A quantile of the F distribution, to five figures, by adding up the bell-shaped density of log F."""
    spread = np.sqrt(2 / top + 2 / bottom)  # roughly the standard deviation of log F
    log_f = np.linspace(-25, 25, 20_001) * spread
    log_density = top / 2 * log_f - (top + bottom) / 2 * np.log1p(top / bottom * np.exp(log_f))
    density = np.exp(log_density - log_density.max())
    share_below = (density.cumsum() - density / 2) / density.sum()
    return float(np.exp(np.interp(level, share_below, log_f)))
