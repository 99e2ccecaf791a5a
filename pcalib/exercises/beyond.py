"""Exercises for chapter 15, on probabilistic PCA, kernels and PCA's neighbours."""

import numpy as np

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

level_the_eigenvalues = Number(
    title="Fit probabilistic PCA by hand",
    prompt=r"""
        A covariance matrix has eigenvalues 11, 3, 2 and 1. Fit probabilistic PCA with one factor. Find the
        variance of the noise, and the length of the single column of $A$.
    """,
    answer=[2, 3],
    labels=["σ²", "length"],
    mistakes={
        "That is the length of the loadings. Part of the first eigenvalue is noise.": [2, 11**0.5],
        diagnoses.VARIANCE_FOR_DEVIATION: [2, 9],
        "You added up the dropped eigenvalues. The noise has its variance in each direction.": [6, 5**0.5],
    },
    hint=r"The model's eigenvalues are $\|\mathbf{a}\|^2 + \sigma^2$ once and $\sigma^2$ three times.",
    solution=r"""
        $\sigma^2$ is the mean of 3, 2 and 1, which is 2. The factor supplies the remaining $11 - 2 = 9$ of
        the first eigenvalue, so the column has length 3. The total variance is still 17.
    """,
)

guess_a_gap_by_hand = Number(
    title="Guess a gap",
    prompt=r"""
        Two features have means 10 and 20, and this covariance matrix. A row has $x_1 = 14$, and $x_2$ is
        missing. Find the best linear guess, and the variance of its error.

        $$M = \begin{bmatrix} 4 & 2 \\ 2 & 5 \end{bmatrix}$$
    """,
    answer=[22, 4],
    labels=["guess", "variance"],
    mistakes={
        "You used $x_1$ itself. It is its deviation from the mean that carries the news.": [27, 4],
        diagnoses.FORGOT_THE_MEAN: [2, 4],
        "The guess is right. But seeing $x_1$ has removed some of the doubt about $x_2$.": [22, 5],
        "You divided by the variance of the missing feature. Which one are you guessing from?": [21.6, 3.2],
    },
    hint=r"The multiplier is $b = M_{12}/M_{11}$.",
    solution=r"""
        $b = 2/4$, and $x_1$ is 4 above its mean, so we guess $20 + 2 = 22$. The error has variance
        $5 - 2^2/4 = 4$. The correlation is only 0.45, so the guess is little better than the mean.
    """,
)

choose_a_method = Choice(
    title="Two heartbeats",
    prompt="""
        Four electrodes on a pregnant woman's skin each record a different linear combination of her heartbeat
        and the baby's. Both signals are trains of sharp spikes, and they keep time independently. Which
        method is most likely to give you each heartbeat on its own?
    """,
    options={
        "Independent component analysis.": RIGHT,
        "PCA, keeping two components.": """
            It would find the plane in which the signals lie. Need its perpendicular axes be the two
            hearts?""",
        "Factor analysis with two factors.": """
            It would allow for noisy electrodes. But what happens to its fit if the factors are rotated?""",
        "Linear discriminant analysis.": """
            It needs each row to belong to a known group. Here every moment holds both signals.""",
    },
    hint="Which of the methods can tell $A$ from $AQ$?",
    solution="""
        The sources are independent, mixed linearly and far from Gaussian, which is what ICA needs. PCA and
        factor analysis see only the covariance, so at best they find the right plane, with both hearts heard
        on each axis.
    """,
)

discriminant_by_hand = Number(
    title="A discriminant by hand",
    prompt=r"""
        The means of two groups differ by $\mathbf{d} = (1, 0)$, and within each group the covariance matrix
        is as below. Find the direction of LDA. Any non-zero multiple will do.

        $$C_w = \begin{bmatrix} 5 & 3 \\ 3 & 2 \end{bmatrix}$$
    """,
    answer=[2, -3],
    up_to="scale",
    mistakes={
        "That joins the means, which is best only if the groups are round.": [1, 0],
        "You multiplied by $C_w$. That favours the directions in which the groups are widest.": [5, 3],
    },
    hint=r"Solve $C_w\mathbf{u} = \mathbf{d}$. The determinant is 1.",
    solution=r"""
        $C_w^{-1}\mathbf{d} = (2, -3)$. The second feature has the same mean in both groups, and still gets
        the larger weight: it is correlated with the first, so subtracting it cancels most of the spread. The
        gap grows from $1/\sqrt5$ to $\sqrt2$ standard deviations.
    """,
)


def factor_matrix(C: Array, k: int) -> Array:
    """The p x k matrix A of probabilistic PCA, with no extra rotation."""
    eigenvalues, P = eigendecompose(C)
    noise = eigenvalues[k:].mean()
    return P[:, :k] * np.sqrt(eigenvalues[:k] - noise)


def _stretched(C: Array, k: int, noise_share: float, power: float) -> Array:
    eigenvalues, P = eigendecompose(C)
    return P[:, :k] * (eigenvalues[:k] - noise_share * eigenvalues[k:].mean()) ** power


def _factor_edges(rng: np.random.Generator) -> list[Edge]:
    C = samples.covariance_matrix(rng, 4)
    return [
        edges.whole(np.array([[6, -2, 1], [-2, 5, 2], [1, 2, 3]]), 1),
        edges.tiny(edges.SMALL_UNIT**2 * C, 2),
        Edge("very large numbers", 1e12 * C, 2),
        Edge("one dropped eigenvalue", C, 3),
        Edge("a 2 x 2 matrix", samples.covariance_matrix(rng, 2), 1),
        Edge("a diagonal matrix", np.diag([2.0, 7, 0.5, 3]), 2),
        Edge("a singular matrix", samples.symmetric(rng, [5, 3, 1, 0, 0]), 2),
        Edge("a matrix with no noise", samples.symmetric(rng, [5, 3, 0, 0]), 2),
        Edge("tied eigenvalues", samples.symmetric(rng, [4, 4, 1, 1]), 2, compare=compare.up_to_turn),
        Edge("a larger matrix", samples.covariance_matrix(rng, 14), 8),
    ]


write_factor_matrix = Code(
    title="Write the matrix of factors",
    prompt=r"""
        Write `factor_matrix(C, k)`, which returns the matrix $A$ of probabilistic PCA for a covariance matrix
        `C`. Its columns should lie along the first $k$ eigenvectors, in order, with either sign. You may
        assume that $1 \le k < p$ and $\lambda_k > \lambda_{k+1}$.
    """,
    function=factor_matrix,
    uses=[write_eigendecompose],
    cases=lambda rng: [(samples.covariance_matrix(rng, p), k) for p, k in [(5, 2), (6, 3), (3, 1)]],
    compare=compare.up_to_sign,
    edges=_factor_edges,
    mistakes={
        "Those are the loadings. Leave room for the noise.": lambda C, k: _stretched(C, k, 0, 0.5),
        "You stretched by variances. $A$ enters the covariance twice.": lambda C, k: _stretched(C, k, 1, 1),
        "Your columns have length 1. They should carry the factors' spread.": lambda C, k: _stretched(
            C, k, 0, 0
        ),
    },
    hint=r"Find $\sigma^2$ first, from the eigenvalues that are dropped.",
    solution=r"""
        Along each kept axis, $AA^\top + \sigma^2I$ has variance $(\lambda_j - \sigma^2) + \sigma^2$, as the
        data do. The square root is real, since a mean of smaller eigenvalues cannot exceed $\lambda_j$.
    """,
)


def scores_from_distances(distances: Array, k: int) -> Array:
    """The first k PCA scores of n points, from their n x n distances."""
    K = -(distances**2) / 2
    K_c = K - K.mean(axis=0) - K.mean(axis=1)[:, None] + K.mean()
    squares, U = eigendecompose(K_c)
    return U[:, :k] * np.sqrt(squares[:k])


def _distances(X: Array) -> Array:
    return np.linalg.norm(X[:, None] - X, axis=2)


def _unit_scores(distances: Array, k: int) -> Array:
    T = scores_from_distances(distances, k)
    return T / np.linalg.norm(T, axis=0)


def _distance_edges(rng: np.random.Generator) -> list[Edge]:
    rectangle = np.array([[0, 3, 4, 5], [3, 0, 5, 4], [4, 5, 0, 3], [5, 4, 3, 0]])
    square = np.array([[0.0, 0], [1, 0], [0, 1], [1, 1]])
    tables = [edge for edge in edges.tables(rng) if len(edge[0]) < 100 and edge[0].dtype.kind == "f"]
    return [
        edges.whole(rectangle, 2),
        edges.whole(np.array([[0, 1, 4], [1, 0, 3], [4, 3, 0]]), 1),
        edges.whole(np.array([[0, 1], [1, 0]]), 1),
        Edge("the corners of a square", _distances(square), 2, compare=compare.up_to_turn),
        Edge("a larger table", _distances(edges.signed(rng, 30, 11)), 8),
        *(edge.but(_distances(*edge), *edges.count_for(*edge)) for edge in tables),
    ]


write_scores_from_distances = Code(
    title="Write PCA from distances alone",
    prompt=r"""
        You are given the distance between every two rows of a table, and not the table. Since

        $$\|\mathbf{x} - \mathbf{y}\|^2
        = \|\mathbf{x}\|^2 + \|\mathbf{y}\|^2 - 2\,\mathbf{x}^\top\mathbf{y},$$

        you nearly have the dot products. Write `scores_from_distances(distances, k)`, which returns the first
        $k$ columns of the table's PCA scores, with either sign. None of those columns is zero.
    """,
    function=scores_from_distances,
    uses=[write_eigendecompose],
    cases=lambda rng: [
        (_distances(samples.table(rng, n, p)), k) for n, p, k in [(9, 4, 2), (7, 3, 3), (12, 5, 1)]
    ],
    compare=compare.up_to_sign,
    edges=_distance_edges,
    mistakes={
        "You did not square the distances.": lambda D, k: scores_from_distances(np.sqrt(D), k),
        "Your scores are too large by the same factor throughout. Is the half there?": lambda D, k: (
            scores_from_distances(D, k) * 2**0.5
        ),
        "Those are unit eigenvectors. The scores are the columns of $U\\Sigma$.": _unit_scores,
    },
    hint="What does the centring step of kernel PCA do to a term that depends on only one of the two points?",
    solution="""
        A term that is constant along a row or down a column is wiped out by centring, so both squared lengths
        vanish and the centred Gram matrix remains. The method is called classical multidimensional scaling.
        It also shows why a very wide Gaussian kernel, which is nearly 1 less a multiple of the squared
        distance, gives ordinary PCA.
    """,
)

prove_the_best_guess = Open(
    title="The best guess in every size",
    prompt=r"""
        Let $\mathbf{x}$ have mean zero and a positive definite covariance matrix $M$. Put
        $B = M_{gv}M_{vv}^{-1}$. Show that the error $\mathbf{r} = \mathbf{x}_g - B\mathbf{x}_v$ is
        uncorrelated with $\mathbf{x}_v$, and find its covariance matrix. Deduce that no other matrix in place
        of $B$ gives any gap an error of smaller variance.
    """,
    hint=r"Write the other matrix as $B + E$, so that its error is $\mathbf{r} - E\mathbf{x}_v$.",
    solution=r"""
        The expected value of $\mathbf{r}\mathbf{x}_v^\top$ is $M_{gv} - BM_{vv} = 0$. So the expected value
        of $\mathbf{r}\mathbf{r}^\top$ equals that of $\mathbf{r}\mathbf{x}_g^\top$, which is
        $M_{gg} - BM_{vg}$, as the chapter says.

        With $B + E$ the error is $\mathbf{r} - E\mathbf{x}_v$. Its two parts are uncorrelated, so its
        covariance is that of $\mathbf{r}$ plus $EM_{vv}E^\top$. The diagonal entries of that are variances,
        and cannot be negative.
    """,
)

two_autoencoders = Choice(
    title="Two trainings",
    prompt=r"""
        Two people each train a linear autoencoder with $k = 3$ on the same centred table, for which
        $\lambda_3 > \lambda_4$. They start from different random matrices, and both reach the least error.
        What must they agree on?
    """,
    options={
        "The first number of each row's code.": """
            Swap two columns of $A$, and the same two rows of $W$. Does the error change?""",
        "The variances of the three codes, in some order.": """
            Double $W$ and halve $A$. What happens to the error, and what to the variances?""",
        "The squared error, and nothing else.": """
            They do agree on that. But with no tie at the cut, how many subspaces give the least error?""",
        "Every rebuilt row.": RIGHT,
    },
    hint="The two fits differ in the matrix $B$. Where does $B$ cancel?",
    solution=r"""
        Both rebuild a row as $P_3BB^{-1}P_3^\top\mathbf{x}$, in which $B$ cancels. The code is
        $B^{-1}P_3^\top\mathbf{x}$, and there it does not. So a story about what one number of the code means
        is a story about where the training began.
    """,
)
