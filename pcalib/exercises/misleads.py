"""Exercises for chapter 14, on recognising and checking for the ways in which PCA is misread."""

import numpy as np

from pcalib.exercises.covariance import covariance, write_covariance
from pcalib.exercises.eigendecomposition import eigendecompose, write_eigendecompose
from pcalib.exercises.kit import (
    RIGHT,
    Array,
    Choice,
    Code,
    Edge,
    Number,
    Open,
    compare,
    diagnoses,
    edges,
    samples,
)

move_the_origin = Choice(
    title="From Celsius to kelvin",
    prompt="""
        A table holds daily temperatures at five weather stations, in degrees Celsius. You add 273 to every
        entry. Predict what happens to the first axis of PCA, and to the first axis of an SVD of the
        uncentred table.
    """,
    options={
        "Neither changes, since no variance has changed.": """
            No variance has changed. But is the uncentred table's $X^\\top X$ made of variances alone?""",
        "PCA's stays, and the uncentred one points almost exactly along $(1, 1, 1, 1, 1)$.": RIGHT,
        "Both turn towards $(1, 1, 1, 1, 1)$.": """
            The cloud has moved that way. What is the first thing that PCA does to it?""",
        "PCA's stays, and the uncentred one points at the station that varies most.": """
            Which is larger in $X^\\top X$ now, the stations' variances or their squared means?""",
    },
    hint=r"In $X^\top X = (n-1)C + n\bar{\mathbf{x}}\bar{\mathbf{x}}^\top$, which term changes?",
    solution=r"""
        A shift leaves $C$ as it was, and PCA with it. The mean now has five large and nearly equal entries,
        so $n\bar{\mathbf{x}}\bar{\mathbf{x}}^\top$ dominates $X^\top X$, and the uncentred axis points along
        the mean whatever the weather did.
    """,
)

share_without_centring = Number(
    title="A share without centring",
    prompt=r"""
        The three points $(-1, 4)$, $(0, 4)$ and $(1, 4)$ are decomposed without centring. What percentage of
        the trace of $X^\top X$ does the first axis claim?
    """,
    answer=96,
    percent=True,
    places=0,
    mistakes={
        "That is the share after centring. Form the products of the raw numbers.": 100,
        "That is the share of the direction in which the points vary. Is it the first axis here?": 4,
        "You counted the mean once. Each of the rows contributes it.": 100 * 16 / 18,
    },
    hint=r"$X^\top X$ is diagonal.",
    solution=r"""
        $X^\top X = \operatorname{diag}(2, 48)$, so the first axis is upright and claims $48/50$, or 96%. It
        keeps none of the variance: all three points get the same score, 4.
    """,
)

distance_that_captures_the_axis = Number(
    title="How far must it stray?",
    prompt=r"""
        A cloud of 400 rows has eigenvalues 25 and 16. One more row is placed on its second axis. Beyond what
        distance from the mean does that row capture the first axis?
    """,
    answer=((400 - 1 / 400) * 9) ** 0.5,
    places=0,
    mistakes={
        diagnoses.SQUARED_DISTANCE: 3600,
        "The second axis has some variance already. The new row need only make up the gap.": 100,
        "You took the gap between the standard deviations. It is variances that add.": 20,
        "That would do for a cloud of one or two rows. This row has 400 others to outweigh.": 3,
    },
    hint=r"The new row adds about $d^2/n$ to the variance along the second axis.",
    solution=r"""
        The variances draw level when $d^2 = (n - 1/n)(\lambda_1 - \lambda_2)$, which is very nearly
        $400 \times 9$. So $d = 60$, or 15 standard deviations of that axis. That sounds remote, but one
        slipped decimal point can do it.
    """,
)

explain_an_arch = Choice(
    title="An arch in the scores",
    prompt="""
        A brain scan records 300 smooth signals once a second. In the plot of the first two scores, the
        seconds follow one another round a neat arch. Which check would best show whether the signals have
        anything in common?
    """,
    options={
        "Check that the two scores are uncorrelated.": """
            They always are, for any table. A check that cannot fail tells you nothing.""",
        "Shuffle each column, and see whether the arch disappears.": """
            It would disappear for unrelated random walks too. What else does shuffling destroy?""",
        "Check that the two components hold more than 70% of the variance.": """
            How much do the first two components of unrelated random walks hold?""",
        "Simulate independent signals that are just as smooth, and compare their PCA with yours.": RIGHT,
    },
    hint="A fair comparison removes the thing in question and keeps everything else.",
    solution="""
        The question is whether the signals are linked, so the comparison should lack the links and keep the
        smoothness. Unrelated random walks give an arch, with about 76% of the variance in two components,
        and they would typically pass each of the other three checks.
    """,
)


def turns_without_each_row(X: Array) -> Array:
    """For each row, the degrees by which the first axis rotates without it."""
    v = eigendecompose(covariance(X))[1][:, 0]
    cosines = []
    for i in range(len(X)):
        _, P = eigendecompose(covariance(np.delete(X, i, axis=0)))
        cosines.append(abs(v @ P[:, 0]))
    return np.degrees(np.arccos(np.minimum(cosines, 1)))


def _turns_without_centring_again(X: Array) -> Array:
    X_c = X - X.mean(axis=0)
    whole = X_c.T @ X_c
    axes = np.array([eigendecompose(whole - np.outer(row, row))[1][:, 0] for row in X_c])
    return np.degrees(np.arccos(abs(axes @ eigendecompose(whole)[1][:, 0]).clip(max=1)))


def _turns_of_arrows(X: Array) -> Array:
    v = eigendecompose(covariance(X))[1][:, 0]
    axes = np.array([eigendecompose(covariance(np.delete(X, i, axis=0)))[1][:, 0] for i in range(len(X))])
    return np.degrees(np.arccos((axes @ v).clip(-1, 1)))


def _nearly_round(rng: np.random.Generator) -> Array:
    """A table whose first axis swings so far without a row that a solver often returns it reversed."""
    X = rng.standard_normal((30, 3))
    return np.linalg.qr(X - X.mean(axis=0))[0] * [5.1, 5, 4.9] @ samples.orthogonal(rng, 3)


def _turning_edges(rng: np.random.Generator) -> list[Edge]:
    def on_a_line(p: int) -> Edge:
        return Edge(
            "points on a line",
            np.outer(rng.normal(size=12), samples.direction(rng, p)),
            advice="Rounding can push a cosine a hair above 1.",
            invariant=lambda angles, X: angles + 90,  # so that the tolerance is a share of a right angle
        )

    with_outlier = np.vstack([rng.normal(size=(8, 2)) * [3, 0.2], [0, 40]])
    return [
        *(edge for edge in edges.tables(rng) if 2 < len(edge[0]) < 100),
        Edge("a table of three rows", edges.signed(rng, 3, 2)),
        Edge("a table of many columns", edges.signed(rng, 6, 12)),
        Edge("a table with an outlier", with_outlier),
        *map(on_a_line, (2, 3, 5, 8)),
    ]


write_turns_without_each_row = Code(
    title="Write a test for influential rows",
    prompt="""
        Write `turns_without_each_row(X)`. For each row, redo the PCA without it, and find the angle between
        the new first axis and that of the whole table. Return the $n$ angles in degrees, from 0 to 90. Do not
        standardise. `X` has at least three rows and two columns, and no first eigenvalue is tied.
    """,
    function=turns_without_each_row,
    uses=[write_covariance, write_eigendecompose],
    cases=lambda rng: [*samples.tables(rng), (_nearly_round(rng),)],
    compare=compare.within(1e-4),
    edges=_turning_edges,
    mistakes={
        "Your angles are in radians.": lambda X: np.radians(turns_without_each_row(X)),
        "Those are the cosines of the angles.": lambda X: np.cos(np.radians(turns_without_each_row(X))),
        "You kept the mean of the whole table. It moves too when a row goes.": _turns_without_centring_again,
        "Some of your angles are over 90°. Does an axis change when its sign does?": _turns_of_arrows,
    },
    hint="`np.delete(X, i, axis=0)` drops a row. An axis and its negative are the same line.",
    solution="""
        The absolute value makes the answer independent of the signs of the axes, and the `minimum` guards
        against a cosine that rounding has pushed above 1. One angle far larger than the rest marks a row that
        is steering the analysis. Two outliers side by side can escape this test, as each holds the axis in
        place while the other is away.
    """,
)


def subspace_overlap(P: Array, Q: Array) -> float:
    """The mean squared length of P's columns once projected on Q's span."""
    return float(np.sum((Q.T @ P) ** 2) / P.shape[1])


def _overlap_edges(rng: np.random.Generator) -> list[Edge]:
    P, Q = samples.orthogonal(rng, 5), samples.orthogonal(rng, 5)
    return [
        Edge("a single axis", P[:, :1], Q[:, :1]),
        Edge("a single axis", P[:, :1], -Q[:, :1]),
        Edge("as many axes as features", P, Q),
        Edge("the same span, rotated", P[:, :3], P[:, :3] @ samples.orthogonal(rng, 3)),
        Edge("spans at right angles", P[:, :2], P[:, 2:4]),
        edges.whole(np.eye(4, dtype=int)[:, :3], -np.eye(4, dtype=int)[:, 1:]),
        edges.whole(np.eye(5, dtype=int)[:, :2], Q[:, :2]),
        edges.whole(P[:, :2], np.eye(5, dtype=int)[:, :2]),
        Edge("many features", *(samples.orthogonal(rng, 30)[:, :12] for _ in range(2))),
    ]


write_subspace_overlap = Code(
    title="Write a comparison of two studies",
    prompt="""
        Two studies each report $k$ orthonormal axes, as the columns of the $p \\times k$ matrices `P` and
        `Q`. Write `subspace_overlap(P, Q)`: project each column of `P` onto the span of `Q`, and return the
        mean of the squared lengths. It should be 1 if the spans are the same, however the axes are rotated.
    """,
    function=subspace_overlap,
    cases=lambda rng: [
        (samples.orthogonal(rng, p)[:, :k], samples.orthogonal(rng, p)[:, :k])
        for p, k in [(6, 3), (4, 2), (7, 2)]
    ],
    edges=_overlap_edges,
    mistakes={
        "You compared each axis only with its namesake. Tied axes can swap or mix.": lambda P, Q: np.mean(
            np.diag(Q.T @ P) ** 2
        ),
        "That is the sum of the squared lengths.": lambda P, Q: np.sum((Q.T @ P) ** 2),
        "You averaged over all pairs of axes. Try your function with `Q` equal to `P`.": lambda P, Q: np.mean(
            (Q.T @ P) ** 2
        ),
    },
    hint=r"The coordinates of the projection of $\mathbf{v}$ are $Q^\top\mathbf{v}$.",
    solution=r"""
        The result is $\operatorname{tr}(PP^\top QQ^\top)/k$. It depends on the axes only through the two
        projection matrices, so no rotation or reflection within either span can alter it.
    """,
)

prove_when_groups_lead = Open(
    title="When the groups come first",
    prompt=r"""
        A population is an equal mixture of two groups, with means $\mathbf{d}$ and $-\mathbf{d}$, and each
        group has covariance matrix $C_w$. Prove that the whole population has covariance

        $$C_w + \mathbf{d}\mathbf{d}^\top.$$

        Now let $\mathbf{d}$ lie along the last eigenvector of $C_w$. For which lengths of $\mathbf{d}$ is it
        the first principal axis? Check your answer against Figure 14.1, where each group has standard
        deviations of about 7 and 0.25.
    """,
    hint=r"The overall mean is zero, so average $\mathbf{x}\mathbf{x}^\top$ over each group in turn.",
    solution=r"""
        Within either group the expected value of $\mathbf{x}\mathbf{x}^\top$ is the covariance plus the outer
        product of the mean, $C_w + \mathbf{d}\mathbf{d}^\top$, since the sign of $\mathbf{d}$ cancels. The
        overall mean is zero, so the average of the two is the covariance.

        Let $C_w$ have eigenvalues $\lambda_1 \ge \dots \ge \lambda_p$. Adding $\mathbf{d}\mathbf{d}^\top$
        raises the last by $\|\mathbf{d}\|^2$ and leaves the other eigenpairs alone, because their vectors are
        perpendicular to $\mathbf{d}$. So it comes first when $\|\mathbf{d}\|^2 > \lambda_1 - \lambda_p$. In
        the figure that is $49 - 0.0625$, or a length just under 7.
    """,
)
