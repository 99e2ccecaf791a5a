"""What the chapters invite a reader to try, and something that each edit must then show.

An entry is (chapter, printed text, the reader's text, what the output holds).
"""

FAILS = "This identity fails."
INVITATIONS = [
    ("01", "[1, 3, 2]", "[1, 4, 2]", r"\frac{8 Y_{1} - 2 Y_{2} - Y_{3}}{5}"),
    ("01", "(0, 25, 850)", "(25, 100, 200, 400)", "training 0.03, test 0.75"),
    ("02", '"e1:4"', '"e1:6"', FAILS),
    ("03", "[71, 52]", "[71, 0]", "73.  -107."),
    ("03", "[1, -1, 1, 1]", "[1, 1, 1, 1]", "1.416"),
    ("04", "[b, d]]", "[-b, d]]", FAILS),
    ("04", "[73, 36]", "[73, 99]", "They do not rebuild C."),
    ("05", "[[2, 1], [1, 1]]", "[[1, 2], [2, -2]]", r"\alpha_1^2 = 9 = 9"),
    ("05", "[[2, 1], [1, 1]]", "[[1, 2], [0, 3]]", FAILS),
    ("05", "X @ S.T", "X @ C.T", "forged: [[1.62, 1.62]"),
    ("06", "(j - sp.S.Half) * sp.pi", "j * sp.pi", "far end"),
    ("06", "reshape(-1, 8)", "reshape(-1, 32)", "[0.826"),
    ("07", "(0.975, p)", "(0.999, p)", "3.72"),
    ("07", "[215, 3400]", "[215, 5000]", "1.03"),
    ("08", "[50, 10]", "[50, 0]", "-1.6"),
    ("08", "n_components=2", "n_components=4", "rebuilt:    [39.1, 18.7, 181.0, 3750.0]"),
    ("09", "n=cork.n", "n=2000", "keep:  2"),
    ("10", "pca(arrests, standardize=True)", "pca(arrests)", "83.33"),
    ("11", "[[3, 0], [4, 5]]", "[[2, 3], [0, 2]]", r"\begin{matrix}4 & 0\\0 & 1"),
    ("11", "2.0**-30", "2.0**-15", "from C: 1.863e-09"),
    ("12", "pool[:500]", "pool[:100]", "has 99 components"),
    ("13", "share = 0.9", "share = 0.99", "99% of the variance: 42"),
    ("13", "m = 4", "m = 6", "r^{5}"),
    ("14", "[1, 13]", "[1, 6]", "spoiled  [0.99"),
    ("14", "default_rng(3)", "default_rng(4)", "0.72"),
    ("14", "np.argsort(-abs(difference))[:50]", "np.arange(50)", "<svg"),
    ("15", "sp.sqrt(2) * x[0]", "1 * x[0]", FAILS),
    ("15", "default_rng(1)", "default_rng(3)", "their correlation: 0.36"),
    ("15", "[0.5, 0.5, 0.5, 3]", "[0.5, 0.5, 0.5, 0.5]", "[1. 1. 1. 1.]"),
    ("16", "np.log(whole)", "np.sqrt(whole)", "PC1: 69.92%"),
    ("17", "[-1.6, -0.8, 0, 0.8, 1.6]", "[0]", "ratings: 0.33"),
    ("17", "model.whiten(X)", "model.transform(X)", "two scores: 0.41"),
    ("18", "k=4", "k=1", "35 new samples: 7.9"),
    ("19", "p_value(T, status, batch)", "p_value(noise, status, batch)", "p = 0.906"),
    ("20", '"1976-07"', '"1990-01"', "changes  w = 0.56, removes 58%"),
]
