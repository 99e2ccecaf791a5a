"""Every slip that an assignment lists is charged once, and any other mistake leaves later marks to a marker.

The notebooks run in this process, for speed. `test_assignments.py` takes some through the confined grader.
"""

import ast
import contextlib
import inspect
import sys
from functools import partial

import numpy as np
import pytest
import sympy as sp

from pcacourse.records.student import Student
from pcacourse.releasing.master import read_master
from pcacourse.releasing.release import make_data
from pcacourse.running.mending import Mender, packed
from pcacourse.scoring.questions import score
from pcacourse.scoring.slips import subjects
from pcacourse.scoring.truths import Truths
from pcacourse.selfcheck import expectations, judging
from pcacourse.selfcheck.answer import Examiner
from pcacourse.selfcheck.values import respond
from pcalib.exercises.kit import Code, Verdict
from pcalib.exercises.kit.compare import as_array
from tests.course.classroom import MASTERS, answered, graded, hand_in, rows

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore"), pytest.mark.xdist_group("course-slips")]

# The model solutions often start afresh. These statements replace theirs, and build on earlier answers.
CHAINED = {
    "01": """
def variance_along(X, direction): return variance(X @ direction / np.linalg.norm(direction))
C = covariance(X)
""",
    "02": """
def symmetric_root(C):
    values, P = eigendecompose(C)
    return P * np.sqrt(np.maximum(values, 0)) @ P.T
A_guess = symmetric_root(np.cov(Y.T))
""",
    "03": """
train_error = predicted_error(pcalib.pca(train).eigenvalues, 100, 10)
test_error = error_curve(test, train.mean(axis=0), klt_basis(train))[10]
odd_copy = decode(encode(odd_beat[None], beat_mean, klt_basis(train), 10), beat_mean, klt_basis(train))[0]
""",
    "04": """
distances = distances_from(X, X)
dashboard_distances = np.linalg.norm(whiten(X=dashboard.transform(X)), axis=1)
""",
    "05": """
def fit(X):
    values, P = np.linalg.eigh(standardize(X).T @ standardize(X) / (len(X) - 1))
    return values[::-1], (P * np.sign(P[np.abs(P).argmax(axis=0), np.arange(len(P))]))[:, ::-1]
horn = np.random.default_rng(0)
eigenvalues = fit(X)[0]
thresholds = np.quantile([fit(shuffled(X, horn))[0] for _ in range(60)], 0.95, axis=0)
k_parallel = int(np.argmin(eigenvalues > thresholds))
loadings = fit(X)[1][:, :k_parallel] * np.sqrt(eigenvalues[:k_parallel])
""",
    "06": "",
}
# Slips that the tests do not list as a value or a function: (variable, its name, what it is set to).
BY_HAND = {
    "02": [
        ("C_of_A", "squared A", "A * A"),
        ("C_of_A", "transposed on the wrong side", "A.T * A"),
        ("tan_two_theta", "lost a factor of 2", "b / (a - d)"),
    ],
    "01": [("covariance", "changed the input", "lambda X: np.cov(np.subtract(X, X[0].copy(), out=X).T)")],
    "04": [
        ("concentrate", "stopped after one step", "lambda X, r: distances_from(X, X[r]).argsort()[: len(r)]")
    ],
    "05": [
        ("shuffled", "shuffled whole rows", "lambda X, rng: rng.permutation(X)"),
        (
            "shuffled",
            "always the same shuffle",
            "lambda X, rng: np.random.default_rng(1).permuted(X, axis=0)",
        ),
    ],
}
UNLISTED = {
    "01": {"covariance": "lambda X: 1.37 * np.cov(X.T)", "noise_variances": "noise_variances + 1"},
    "02": {"eigendecompose": "(lambda right: lambda C: right(2 * C))(eigendecompose)"},
    "03": {"klt_basis": "(lambda right: lambda X: right(X[::2]))(klt_basis)"},
    "04": {"whiten": "(lambda right: lambda X: 1.37 * right(X))(whiten)"},
    "05": {"standardize": "lambda X: (X - X.mean(axis=0)) / np.ptp(X, axis=0)"},
    "06": {"best_columns": "lambda X, y, k: np.argsort(-np.abs(y @ X))[:k]"},
}
LAZY = {
    "01": {"C": "np.eye(4) + 1", "variance": "lambda x: 1.0", "noise_variances": "np.ones(4)"},
    "02": {"C_of_A": "sp.eye(2)", "eigendecompose": "lambda C: (np.diag(C), np.eye(len(C)))"},
    "03": {"klt_basis": "lambda X: np.eye(X.shape[1])", "klt_curve": "np.zeros(49)"},
    "04": {"distances_from": "lambda X, reference: np.ones(len(X))", "distances": "np.zeros(200)"},
    "05": {"standardize": "lambda X: X", "shuffled": "lambda X, rng: X"},
    "06": {"auc": "lambda y, risk: 0.7", "extract": "lambda old, new, k: new[:, :k]"},
}


def target(statement):
    return getattr(statement, "name", None) or ast.unparse(getattr(statement, "targets", [statement])[0])


class Course:
    def __init__(self, path):
        master, self.number = read_master(path), path.name[:2]
        self.assignment = master.assignment
        self.data = self.data_of("anyone")
        cells = [
            cell.source
            for cell in master.solution.cells
            if cell.cell_type == "code"
            and "plot" not in cell.metadata.get("tags", [])
            and "selfcheck" not in cell.source
        ]
        chained = {target(each): each for each in ast.parse(CHAINED[self.number]).body}
        statements = [chained.get(target(each), each) for each in ast.parse("\n".join(cells)).body]
        self.statements = [(target(each), compile(ast.Module([each], []), "", "exec")) for each in statements]
        self.tested = [question for question in self.assignment.questions if not question.written]

    def data_of(self, student):
        return make_data(self.assignment, "the-secret-of-these-tests", Student(student))

    def run(self, changes, slips=()):
        notebook = {"check": str, "display": str}
        mender = Mender(notebook, packed(slips))
        for name, statement in self.statements:
            with contextlib.suppress(Exception):
                exec(statement, notebook)
            if name in changes:
                change = changes[name]
                notebook[name] = eval(change, notebook) if isinstance(change, str) else change
            mender.mend()
        return partial(respond, notebook)

    def scores(self, changes, data=None, follow=True):
        runs = {}

        def mended(slips):
            key = tuple(slip.name for slip in slips)
            runs[key] = runs.get(key) or self.run(changes, slips)
            return runs[key]

        return score(self.assignment, data or self.data, self.run(changes), mended if follow else None)

    def listed_slips(self):
        """Each variable and mistake that the tests list, with one way of making it."""
        names, found = judging.scope(self.assignment.private_code, self.data.__getitem__), {}

        def noting(expect, *arguments, **settings):
            given = inspect.signature(expect).bind(*arguments, **settings).arguments
            right, name = given["right"], given["answer"].name
            mistakes = (right.mistakes if isinstance(right, Code) else {}) | (given.get("mistakes") or {})
            for diagnosis, wrong in mistakes.items() if "at" not in given else ():
                if expect is expectations.expect_function:
                    wrong = wrong if callable(wrong) else wrong[0]
                    if isinstance(right, Code) and len(inspect.signature(right.function).parameters) != len(
                        given["cases"][0]
                    ):
                        continue
                elif np.array_equal(wrong, right):
                    continue  # on these data it makes no difference
                else:
                    wrong = [*map(sp.Rational, wrong)] if name == "deviations" else np.array(wrong)[()]
                found.setdefault((name, Verdict.diagnosed(diagnosis).mistake), wrong)

        names |= {name: partial(noting, names[name]) for name in ("expect", "expect_set", "expect_function")}
        examiner = Examiner(self.run({}))
        for test in (test for question in self.tested for test in question.tests if test.hidden):
            judging.run_test(test.source, names, examiner)
        slips = [(*key, wrong) for key, wrong in found.items()] + BY_HAND.get(self.number, [])
        return slips, names["SMALL_SLIPS"]


@pytest.fixture(scope="module", params=MASTERS, ids=lambda path: path.stem)
def course(request, tmp_path_factory):
    course, folder = Course(request.param), tmp_path_factory.mktemp("slips")
    for name, content in course.data.items():
        (folder / name).write_bytes(content)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.syspath_prepend(folder)
        yield course
    sys.modules.pop("widen", None)  # each student has a module of this name


def points(scores):
    return {name: each.points for name, each in scores.items()}


def test_right_work_earns_everything_and_is_run_once(course):
    scores = score(course.assignment, course.data, course.run({}), lambda _: pytest.fail("It was run again."))
    assert points(scores) == {question.name: question.points for question in course.tested}


def test_a_marker_has_the_true_value_of_every_variable_even_from_a_blank_notebook(course):
    def found(ask):
        score(course.assignment, course.data, ask, truths=(truths := Truths()))
        return {truth.name: truth.right for truth in truths.found(course.assignment, ask)}

    ask = course.run({})
    asked = {name for question in course.tested for test in question.tests for name in subjects(test)}
    replies = {name: ask({"name": name, "at": {}})["outcomes"][0]["value"] for name in asked}
    numbers = {name for name, value in replies.items() if as_array(value) is not None}
    right, blank = found(ask), found(partial(respond, {}))
    assert numbers <= right.keys()
    # Loadings are judged with as many components as the student kept.
    assert blank == {name: each for name, each in right.items() if name not in ("loadings", "explained")}


def test_each_listed_slip_costs_only_the_tests_of_its_own_variable(course):
    slips, small = course.listed_slips()
    assert len(slips) >= 12 and set(small) <= {mistake for _, mistake, _ in slips} | {"changed the input"}
    unfair = []
    for name, mistake, wrong in slips:
        own = [
            (q, test.points)
            for q in course.tested
            for test in q.tests
            if test.points and name in subjects(test)
        ]
        question, most = own[0][0], sum(each for q, each in own if q is own[0][0])
        if mistake in small:
            most = max(each for _, each in own) / 2
        scores = course.scores({name: wrong})
        lost = {
            q.name: q.points - scores[q.name].points
            for q in course.tested
            if scores[q.name].points < q.points
        }
        if lost.keys() != {question.name} or lost[question.name] > most:
            unfair.append(f"{name}, {mistake}: {lost}, {[scores[each].mistakes for each in lost]}")
    assert not unfair, "\n".join(unfair)


def test_a_blank_or_lazy_answer_opens_no_way_to_later_marks(course):
    for name, lazy in LAZY[course.number].items():
        for changes in ({name: lazy}, {name: "lambda *_, **__: ..." if "lambda" in lazy else "..."}):
            assert points(course.scores(changes)) == points(course.scores(changes, follow=False)), changes


def test_what_follows_from_an_unlisted_mistake_waits_for_a_marker(course):
    for name, wrong in UNLISTED[course.number].items():
        scores = course.scores({name: wrong})
        later = [q for q in course.tested if not any(name in subjects(test) for test in q.tests)]
        assert all(scores[q.name].points + scores[q.name].may_follow == q.points for q in later), name
        assert any(scores[q.name].may_follow for q in later), name
        assert not any(scores[q.name].may_follow for q in course.tested if q not in later), name


def test_a_friends_numbers_gain_nothing_from_a_slip_beside_them(course):
    name, _, wrong = next(slip for slip in course.listed_slips()[0] if callable(slip[2]))
    for student in ("one", "another"):
        data = course.data_of(student)
        plain, slipped = (points(course.scores(changes, data)) for changes in ({}, {name: wrong}))
        assert all(slipped[question] <= plain[question] for question in plain)
        assert plain == points(course.scores({}, data, follow=False))


def test_a_total_that_may_follow_from_an_unlisted_mistake_is_not_final(tiny, tmp_path):
    wrong = "def spread(x):\n    return 1.37 * np.cov(x)"
    hand_in(
        tmp_path / "in/s2.ipynb", answered(tiny, "s2", wrong, "middle = x.mean() * spread(x) / np.cov(x)")
    )
    hand_in(tmp_path / "in/s3.ipynb", answered(tiny, "s3", wrong, "middle = x.max()"))
    grades = graded(tiny, tmp_path / "in", tmp_path / "out")
    assert [(grades[s]["status"], grades[s]["to_mark"]) for s in ("s2", "s3")] == [
        ("provisional", "2"),
        ("graded", "0"),
    ]
    (row,) = (row for row in rows(tmp_path / "out/marks.csv") if "middle" in row["question"])
    assert row["id"] == "s2" and "gave 0, and give 2" in row["note"]
