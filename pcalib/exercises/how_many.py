"""Exercises for chapter 9, on choosing the number of components and on how far to trust them."""

import numpy as np

from pcalib.exercises.kit import (
    RIGHT,
    Array,
    Choice,
    Code,
    Edge,
    Number,
    Open,
    edges,
    samples,
)

three_rules_by_hand = Number(
    title="Three rules by hand",
    prompt="""
        A correlation matrix has the eigenvalues 2.4, 1.1, 0.7, 0.5 and 0.3. How many components are kept
        by the 90% rule, by Kaiser's rule and by the broken stick?
    """,
    answer=[4, 2, 1],
    places=0,
    labels=["90% share", "Kaiser", "broken stick"],
    mistakes={
        "You stopped just short of 90%. The share has to reach it.": [3, 2, 1],
        "The broken stick stops at the first component that fails, whatever the later ones do.": [4, 2, 3],
        "Compare like with like: the pieces of the stick are shares, which add up to 1.": [4, 2, 5],
    },
    hint=r"The longest of five pieces has the expected length $(1 + 1/2 + 1/3 + 1/4 + 1/5)/5$.",
    solution="""
        The shares are 48%, 22%, 14%, 10% and 6%. They first reach 90% with the fourth. Two eigenvalues
        exceed 1. The stick's pieces are 45.7%, 25.7%, 15.7%, 9% and 4%, so the first component passes and
        the second fails, which ends the count.
    """,
)

kaiser_on_noise = Choice(
    title="Kaiser’s rule on nothing",
    prompt="""
        You standardise 40 independent columns of random numbers, with a million rows. Predict how many
        components Kaiser's rule keeps.
    """,
    options={
        "None, because there is nothing to find.": """
            That would be the right answer. Can 40 unequal numbers all be at or below their own average?""",
        "One.": "The first eigenvalue is certain to pass. Is the second much less likely to?",
        "All 40, because every eigenvalue is about 1.": "They are all about 1. What must their sum be?",
        "About 20.": RIGHT,
    },
    hint="The eigenvalues add up to exactly 40, and chance makes them unequal.",
    solution="""
        The eigenvalues scatter on both sides of their average, which is 1. More rows bring them closer to
        it, but the rule asks only which side they are on, and about half stay above.
    """,
)

rows_for_a_steady_axis = Number(
    title="How many rows?",
    prompt=r"""
        Normal data have $\lambda_1 = 5$ and $\lambda_2 = 4$. By the formula for the wobble, how many
        rows bring the standard deviation of the first axis down to 0.1 radians, which is about 6°?
    """,
    answer=2000,
    places=0,
    mistakes={
        r"The wobble falls with the square root of $n$, so the whole ratio must be squared.": 45,
        "The tolerance has to be squared along with everything else.": 200,
        "You squared the product of the eigenvalues, which was under a root.": 40000,
    },
    hint=r"Solve $\sqrt{\lambda_1\lambda_2/n}\,/(\lambda_1 - \lambda_2) = 0.1$ for $n$.",
    solution=r"""
        $\sqrt{20/n} = 0.1$ gives $n = 2000$. With $\lambda_2 = 1$ the same precision would take only 32
        rows. It is the gap that sets the price.
    """,
)

report_a_near_tie = Choice(
    title="What can be reported?",
    prompt="""
        A table of 150 rows has the eigenvalues 6.0, 2.1, 2.0 and 0.3, and the rest are smaller still.
        Which of these would you least expect to hold in a fresh sample?
    """,
    options={
        "The direction of the first axis.": "How far is its eigenvalue from the nearest other one?",
        "The direction of the second axis.": RIGHT,
        "The plane of the second and third axes.": """
            Those two axes may swirl about within their plane. What gaps keep the plane itself in place?""",
        "The share of the first three components together.": """
            Mixing the second axis with the third does not change their sum.""",
    },
    hint="Look at the gap on each side of every eigenvalue.",
    solution="""
        The second and third eigenvalues nearly tie, so a fresh sample may mix their axes in any
        proportion. Their plane is held by wide gaps on both sides. Keep one component or three; a cut at
        two would split the pair.
    """,
)


def stick_count(eigenvalues: Array) -> int:
    """How many leading shares exceed their pieces of the broken stick."""
    p = len(eigenvalues)
    for j in range(1, p + 1):
        piece = sum(1 / m for m in range(j, p + 1)) / p
        if eigenvalues[j - 1] / eigenvalues.sum() <= piece:
            return j - 1
    return p


def _pieces(p: int) -> Array:
    return np.cumsum(1 / np.arange(p, 0, -1))[::-1] / p


def _spectra(rng: np.random.Generator) -> list[tuple[Array]]:
    """Falling eigenvalues whose shares cross the stick more than once, each crossing by a clear margin."""
    shapes = [[40, 27, 9, 8.5, 8, 7.5], [60, 14, 13, 13], [24, 22, 20, 18, 16], [38, 27, 21, 4, 3.5, 3.5, 3]]
    return [(np.array(shape) * rng.uniform(0.2, 3),) for shape in shapes]


write_stick_count = Code(
    title="Write the broken stick",
    prompt="""
        Write `stick_count(eigenvalues)`. It is given all $p$ eigenvalues, in falling order, and they need
        not add up to $p$.
    """,
    function=stick_count,
    cases=_spectra,
    edges=edges.spectra,
    mistakes={
        "You counted every component that beats its piece, even after one has failed.": lambda values: int(
            (values / values.sum() > _pieces(len(values))).sum()
        ),
        "You compared eigenvalues with the pieces, which are shares.": lambda values: int(
            np.cumprod(values > _pieces(len(values))).sum()
        ),
        "You counted the first component that fails as well.": lambda values: stick_count(values) + 1,
    },
    hint="Work through the components in order, and return as soon as one fails.",
    solution="""
        The last pieces of the stick are tiny, so the last components of a flat scree often beat them. That
        is why the count must stop at the first failure. Both lists add up to 1, so there always is one.
    """,
)


def guess_cell(x: Array, P: Array, hidden: int) -> float:
    """Predict x[hidden] from the other entries of a centred row, given axes P."""
    seen = np.arange(len(x)) != hidden
    scores = np.linalg.lstsq(P[seen], x[seen])[0]
    return float(P[hidden] @ scores)


def _cell_edges(rng: np.random.Generator) -> list[Edge]:
    x, P = rng.normal(size=5), samples.orthogonal(rng, 5)
    return [
        *(
            Edge("a row and its negative", sign * x, P[:, :2], hidden)
            for sign in (1, -1)
            for hidden in (1, 4)
        ),
        *(Edge("a row of one sign", sign * (1 + abs(x)), sign * P[:, :3], 2) for sign in (1, -1)),
        edges.whole(np.array([3, -1, 4, -2, 7]), P[:, :2], 2),
        edges.tiny(edges.SMALL_UNIT**2 * x, P[:, :2], 0),
        Edge("as many axes as visible entries", x, P[:, :4], 3),
        Edge("a row of two entries", x[:2], np.array([[0.6], [-0.8]]), 1),
        Edge("a longer row", 50 * rng.normal(size=30), samples.orthogonal(rng, 30)[:, :12], 17),
    ]


write_guess_cell = Code(
    title="Write an honest prediction",
    prompt="""
        Write `guess_cell(x, P, hidden)`. The $k$ columns of `P` are axes found from other rows. Choose the
        $k$ scores that fit the visible entries of `x` best, by least squares, and rebuild the hidden entry
        from them. `hidden` counts from 0, and you may assume that only one choice fits best.
    """,
    function=guess_cell,
    cases=lambda rng: [
        (rng.normal(size=p), samples.orthogonal(rng, p)[:, :k], hidden)
        for p, k, hidden in [(6, 2, 3), (5, 1, 0), (8, 3, 7)]
    ],
    edges=_cell_edges,
    mistakes={
        "Your scores used the hidden entry, so it has helped to predict itself.": lambda x, P, hidden: (
            P[hidden] @ P.T @ x
        ),
        "You projected as if the hidden entry were 0. It is unknown, and should have no say in the fit.": (
            lambda x, P, hidden: P[hidden] @ (P.T @ x - P[hidden] * x[hidden])
        ),
    },
    hint="Remove row `hidden` from both `P` and `x`, and give what is left to `np.linalg.lstsq`.",
    solution="""
        Changing `x[hidden]` does not change the result, which is the test of an honest prediction.
        Averaging its squared error over all the cells of the held-out rows gives one point of a
        cross-validation curve.
    """,
)

prove_duplicates_fool_kaiser = Open(
    title="Say everything twice",
    prompt=r"""
        A table has the correlation matrix $R$, with eigenvalues $\lambda_1, \dots, \lambda_p$. You append
        an exact copy of every column. Find all $2p$ eigenvalues of the new correlation matrix. What
        happens to the answers of the 90% rule and of Kaiser's rule, and what does that say about them?
    """,
    hint=r"The new matrix has four blocks, all $R$. Try it on $(\mathbf{v}, \pm\mathbf{v})$.",
    solution=r"""
        If $R\mathbf{v} = \lambda\mathbf{v}$, the new matrix sends $(\mathbf{v}, \mathbf{v})$ to
        $2\lambda(\mathbf{v}, \mathbf{v})$ and $(\mathbf{v}, -\mathbf{v})$ to zero. That makes $2p$
        perpendicular eigenvectors, so the eigenvalues are the $2\lambda_j$ and $p$ zeros.

        The total has doubled too, so the shares and the 90% rule are unchanged. Kaiser's threshold is
        still 1, so it now keeps every component with $\lambda_j > 1/2$, although the table holds nothing
        new. The rule measures a component against one column, and so depends on how often each thing was
        measured.
    """,
)

edge_and_threshold = Number(
    title="Is there anything there?",
    prompt="""
        A table has 2,000 rows of 500 features, each with independent normal noise of variance 4. Where is the
        noise edge? And how much variance must one cause add along its direction, to reach the detection
        threshold?
    """,
    answer=[9, 2],
    places=1,
    labels=["edge", "added variance"],
    mistakes={
        "Those are for noise of variance 1. Both grow in proportion to the noise's variance.": [2.25, 0.5],
        "The ratio is features over rows, so more rows must lower both.": [36, 8],
        "Both formulas use the square root of $p/n$.": [6.25, 1],
        "The cause need not reach the edge by itself, for the sample exaggerates it.": [9, 5],
        r"That is the strength $\beta$, which counts in units of the noise's variance.": [9, 0.5],
        "That is the whole variance along the cause. How much of it did the cause add?": [9, 6],
    },
    hint=r"Find $\sqrt{c}$, where $c = p/n$. A cause of strength $\beta$ adds the variance $\beta\sigma^2$.",
    solution=r"""
        Here $c = 1/4$ and $\sqrt{c} = 1/2$. The edge is $4 \times (3/2)^2 = 9$, and the threshold is an added
        variance of $4 \times 1/2 = 2$. So an eigenvalue of 8, twice the noise, is no news in this table. Yet
        a true eigenvalue of 7 will show, since the sample pushes it up to about 9.3.
    """,
)
