"""Principal component analysis, small enough to read and careful enough to trust.

Read the modules in this order. Chapters of the book are in brackets.

textbook     the whole of PCA in ten lines (8)
moments      variance, covariance and correlation (2, 3)
eigen        C = P D P' and the sign rule (4)
distance     the Mahalanobis distance (7)
components   `pca`, and all that a fitted PCA can do (6, 8, 10)
selection    how many components, from the eigenvalues alone (9)
resampling   how many, by parallel analysis (9)
validation   how many, by cross-validation (9)
stability    the bootstrap (9)
accidents    what chance does to a sample's components (9)
intervals    from resamples to intervals that hold (9)
rotation     varimax
gaps         probabilistic PCA for missing cells (15)
monitoring   limits for new rows

The folders can wait. Where you meet `solve`, from `solver`, read it as `textbook_pca` done with more care.
`checks` refuses bad input, and `printing` lays results out.
The others hold the data sets, the plots and the book's own machinery.
"""

from pcalib.checks import NoMinimumWarning, SingularCovarianceError, TiedEigenvaluesWarning
from pcalib.components import PCA, pca
from pcalib.distance import mahalanobis
from pcalib.eigen import eigendecompose, fix_signs
from pcalib.moments import center, correlation, covariance, standardize, variance
from pcalib.printing.named import Named
from pcalib.resampling import (
    ParallelAnalysis,
    parallel_analysis,
    parallel_analysis_from_eigenvalues,
)
from pcalib.rotation import varimax
from pcalib.selection import broken_stick, broken_stick_rule, cumulative_rule, kaiser_rule
from pcalib.stability import Bootstrap, bootstrap
from pcalib.validation import CrossValidation, cross_validate

__all__ = [
    "Bootstrap",
    "CrossValidation",
    "Named",
    "NoMinimumWarning",
    "PCA",
    "ParallelAnalysis",
    "SingularCovarianceError",
    "TiedEigenvaluesWarning",
    "bootstrap",
    "broken_stick",
    "broken_stick_rule",
    "center",
    "correlation",
    "covariance",
    "cross_validate",
    "cumulative_rule",
    "eigendecompose",
    "fix_signs",
    "kaiser_rule",
    "mahalanobis",
    "parallel_analysis",
    "parallel_analysis_from_eigenvalues",
    "pca",
    "standardize",
    "variance",
    "varimax",
]
