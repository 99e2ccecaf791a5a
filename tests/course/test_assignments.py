"""Each of the six assignments: the solution, the blank, a friend's numbers, and typical mistakes."""

import json
from types import SimpleNamespace

import pytest

from pcacourse.records.assignment import Release
from pcacourse.running.sandbox import Limits
from tests.course.classroom import MASTERS, code, graded, hand_in, issued, released

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("course-assignments")]

# By assignment: (question, a cell that makes the mistake, points left, the mistake's name).
MISTAKES = {
    "01": [
        ("variance", "variance = lambda x: (x @ x - x.sum() ** 2 / len(x)) / (len(x) - 1)", 2, "lost digits"),
        ("bias", "average_estimate = lambda f, n, d: n * np.var(f) / d", 0, "used the true mean"),
        ("covariance", "covariance = lambda X: X.T @ X / (len(X) - 1)", 0, "forgot to centre"),
        ("direction", "variance_along = lambda X, d: np.var(X @ d, ddof=1)", 0, "not of unit length"),
        ("merge", "merge = lambda a, m, A, b, n, B: (A + B) / 2", 0, "ignored the gap between the means"),
        ("combinations", "variance_of_difference = C[0, 0] + C[1, 1]", 2, "left out the covariances"),
        ("noise", "noise_variances = noise_variances**0.5", 2, "standard deviation for variance"),
    ],
    "02": [
        ("eigenvalues", "larger, smaller = smaller, larger", 1, "unsorted"),
        ("excess", "C_of_A = A.T * A", 2, "transposed on the wrong side"),
        ("eigendecompose", "eigendecompose = np.linalg.eigh", 0, "unsorted"),
        ("root", "symmetric_root = np.sqrt", 0, "root of each entry"),
        ("exact", "deviations[1] *= -1", 1, "negative standard deviation"),
        ("shear", "sheared_variances = np.diag(sheared) ** 2", 2, "squared the eigenvalues of A"),
    ],
    "03": [
        ("basis", "klt_basis = lambda X: np.linalg.eigh(np.cov(X.T))[1]", 0, "unsorted"),
        ("codec", "decode = lambda T, m, B: T @ B[:, : T.shape[1]].T", 2, "forgot to add the mean back"),
        ("predict", "predicted_error = lambda d, n, k: d[k:].sum()", 1.75, "mixed up the divisors"),
        (
            "promise",
            "test_error = pcalib.pca(test, 10).reconstruction_error(test).mean()",
            2,
            "fitted on the test beats",
        ),
        ("race", "break_even = 48 * 48 // (k_dct - k_klt) + 1", 2, "sent the whole basis"),
    ],
    "04": [
        (
            "distance",
            "mahalanobis = lambda x, y, C: (x - y) @ np.linalg.inv(C) @ (x - y)",
            1.75,
            "squared distance",
        ),
        ("radius", "radius = lambda q: np.sqrt(-2 * np.log(q))", 0, "outside for inside"),
        ("alarms", "suspects = suspects + 1", 3, "counted rows from 1"),
        (
            "concentrate",
            "concentrate = lambda X, r: distances_from(X, X[r]).argsort()[: len(r)]",
            0,
            "stopped after one step",
        ),
        ("unmasked", "faults = np.flatnonzero(distances**2 > 20.515)", 1, "still masked"),
    ],
    "05": [
        ("standardize", "standardize = lambda X: (X - X.mean(0)) / X.std(0, ddof=1)", 1.5, "constant column"),
        ("fit", "right = fit\nfit = lambda X: (right(X)[0], -right(X)[1])", 2.5, "sign rule"),
        ("rules", "kaiser = lambda d: (d > 1).sum()", 4, "compared with 1"),
        ("shuffle", "shuffled = lambda X, rng: rng.permutation(X)", 0, "shuffled whole rows"),
        (
            "loadings",
            "loadings = loadings / np.linalg.norm(loadings, axis=0)",
            1,
            "eigenvectors for loadings",
        ),
    ],
    "06": [
        ("auc", "auc = lambda y, r: np.mean(r[y == 1][:, None] > r[y == 0])", 1.5, "ties"),
        (
            "extract",
            "right = extract\nextract = lambda old, new, k: right(new, new, k)",
            0,
            "learnt from the new rows",
        ),
        (
            "eliminate",
            "best_columns = lambda X, y, k: (-np.corrcoef(y, X.T)[0, 1:]).argsort()[:k]",
            0,
            "ignored negative correlations",
        ),
        (
            "choose",
            "validation_aucs = [auc_on(all_scores[:, :k], test) for k in choices]",
            2,
            "chose on the test loans",
        ),
        ("leak", "auc_honest = auc_leaky", 2, "learnt from the new rows"),
    ],
}


@pytest.fixture(scope="module", params=MASTERS, ids=lambda path: path.stem)
def course(request, tmp_path_factory):
    master, folder = request.param, tmp_path_factory.mktemp("course")
    release = released(folder, ["solved", "blank", "mistaken", "friend"], master)
    solution = json.loads((release / "solution" / f"{master.stem}.ipynb").read_text())
    mistakes = MISTAKES[master.name[:2]]
    # The friend computes everything from the first student's files, as if typing in their numbers.
    own = Release.read(release)
    theirs = [code(f"open({name!r}, 'wb').write({text!r})") for name, text in own.data(own.roster[0]).items()]
    work = {
        "solved": solution,
        "blank": issued(release, "blank"),
        "mistaken": {"cells": solution["cells"] + [code(cell) for _, cell, _, _ in mistakes]},
        "friend": {"cells": theirs + solution["cells"]},
    }
    for name, notebook in work.items():
        hand_in(folder / "in" / f"{name}.ipynb", notebook)
    grades = graded(release, folder / "in", folder / "out", Limits())
    kept = {name: json.loads((folder / f"out/.state/work/{name}.json").read_text())["work"] for name in work}
    return SimpleNamespace(
        assignment=own.assignment, grades=grades, work=kept, mistakes=mistakes, out=folder / "out"
    )


def test_there_are_six():
    assert [path.name[:2] for path in MASTERS] == list(MISTAKES)


def test_every_question_is_complete(course):
    *tested, written = course.assignment.questions
    assert written.written and written.rubric and written.model_answer
    assert sum(int(line.split()[0]) for line in written.rubric) == written.points
    assert all({test.hidden for test in question.tests} == {True, False} for question in tested)


def test_the_solution_earns_everything_and_the_blank_nothing(course):
    solved, blank = course.grades["solved"], course.grades["blank"]
    assert (solved["total"], solved["to_mark"], solved["out_of"], solved["flags"]) == ("25", "5", "30", "")
    assert (blank["total"], blank["status"]) == ("0", "graded")
    assert course.work["solved"]["problems"] == course.work["blank"]["problems"] == []


def test_typical_mistakes_are_named_and_cost_what_they_should(course):
    expected = {q.name: (q.points, []) for q in course.assignment.questions if not q.written}
    expected |= {question: (points, [name]) for question, _, points, name in course.mistakes}
    scores = course.work["mistaken"]["scores"]
    assert {name: (score["points"], score["mistakes"]) for name, score in scores.items()} == expected
    assert "$" not in (course.out / "feedback/mistaken.html").read_text().partition("<blockquote")[0]


def test_a_friends_numbers_earn_next_to_nothing(course):
    on_own_data = [q for q in course.assignment.questions if any("def test_own" in t.source for t in q.tests)]
    scores = course.work["friend"]["scores"]
    assert sum(question.points for question in on_own_data) >= 6
    assert all(scores[question.name]["points"] < question.points for question in on_own_data)
    assert (
        sum(scores[question.name]["points"] for question in on_own_data) <= 2
    )  # a count can agree by chance


SCIKIT_LEARN = """
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler
model = PCA().fit(StandardScaler().fit_transform(X))
eigenvalues = model.explained_variance_
counts[1] = (eigenvalues > 1).sum()
loadings = (model.components_.T * np.sqrt(eigenvalues))[:, :k_parallel]
explained = (loadings**2).sum(axis=1)
"""
# By assignment and student: (text in the solution, what the student wrote in its place, their total).
VARIANTS = {
    "01": {
        "data-frame": (
            "C = np.cov(X, rowvar=False)  # SOLUTION\n"
            "variance_of_difference = C[0, 0] + C[1, 1] - 2 * C[0, 1]",
            "import pandas as pd\nC = pd.DataFrame(X).cov(ddof=0)\n"
            "variance_of_difference = C.iloc[0, 0] + C.iloc[1, 1] - 2 * C.iloc[0, 1]\nC = C.to_numpy()",
            24.5,
        ),
        "series": (
            "noise_variances = np.diagonal(C) - shaft_variance",
            "import pandas as pd\nnoise_variances = pd.Series(np.diagonal(C) - shaft_variance) ** 0.5\n"
            "noise_variances = noise_variances.rename('noise')",
            24,
        ),
        "made-up": ("C = np.cov(X, rowvar=False)", "C = np.eye(4) + 1", 17),
    },
    "05": {
        "no-ddof": ("X.std(axis=0, ddof=1), 1)", "X.std(axis=0), 1)", 24.25),
        "scikit-learn": ("explained = np.square(loadings).sum(axis=1)", SCIKIT_LEARN, 25),
        "sorted": ("np.square(loadings).sum(axis=1)", "np.sort(np.square(loadings).sum(axis=1))", 25),
        "falling": ("np.square(loadings).sum(axis=1)", "sorted(np.square(loadings).sum(axis=1))[::-1]", 25),
        "muddled": ("np.square(loadings).sum(axis=1)", "np.square(loadings).sum(axis=1)[::-1]", 24),
    },
}


@pytest.mark.parametrize("number", VARIANTS)
def test_a_slip_is_charged_once_and_what_the_text_allows_is_free(number, tmp_path):
    master, variants = MASTERS[int(number) - 1], VARIANTS[number]
    release = released(tmp_path, variants, master)
    cells = json.loads((release / "solution" / f"{master.stem}.ipynb").read_text())["cells"]
    sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    for name, (old, new, _) in variants.items():
        assert sum(old in source for source in sources) == 1
        hand_in(tmp_path / f"in/{name}.ipynb", {"cells": [code(each.replace(old, new)) for each in sources]})
    grades = graded(release, tmp_path / "in", tmp_path / "out", Limits())
    assert {name: float(row["total"]) for name, row in grades.items()} == {
        name: total for name, (_, _, total) in variants.items()
    }
