"""An identity that holds passes in silence, and one that fails is explained."""

import numpy as np
import pytest
import sympy as sp

from pcalib.cells.outputs import Outputs, collected_in
from pcalib.typeset import IdentityError, assert_identity, by_powers, equation, in_double_angles, in_order

a, b = sp.symbols("a b", real=True)
positive = sp.Symbol("p", positive=True)
P = sp.MatrixSymbol("P", 2, 2)
ROOTS = list(sp.roots(a**3 - 4 * a + 1, a))


def shown_by(action, *arguments):
    outputs = Outputs()
    with collected_in(outputs):
        action(*arguments)
    return "".join(item["content"] for item in outputs.items)


def explanation(*arguments):
    return shown_by(pytest.raises, IdentityError, assert_identity, *arguments)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ((a + b) ** 2, a**2 + 2 * a * b + b**2),
        (sp.sqrt(positive**2), positive),
        ((1 + sp.sqrt(5)) ** 2, 6 + 2 * sp.sqrt(5)),
        (0.1 + 0.2, 0.3),
        (2e-34, -2e-17),
        ((0.1 * a + 0.2 * a) * 3, 0.9 * a),
        (sum(root**2 for root in ROOTS), 8),
        (np.eye(2), sp.eye(2)),
        ([a, 1], [a, 1]),
        (P * (P + P.T), P**2 + P * P.T),
    ],
)
def test_a_true_identity_passes(left, right):
    assert shown_by(assert_identity, left, right) == ""


@pytest.mark.parametrize(
    ("left", "right", "words"),
    [
        ((a + b) ** 2, a**2 + b**2, ["2 a b", "a = 2", "b = 1", ">9<", ">5<"]),
        (sp.sqrt(a**2), a, ["a = -1"]),
        (sp.sqrt(2), 1, [r"\approx 1.41421", r"\approx 0.414214"]),
        (1 + sp.Rational(1, 10**70), 1, []),
        (1e-10, 2e-10, []),
        (1.000001 * a, a, []),
        (sp.diag(1, a), sp.diag(1, b), ["row 2, column 2"]),
        (sp.eye(2), sp.eye(3), [r"2 \times 2", r"3 \times 3"]),
        (sp.zeros(2), 0, ["a scalar"]),
    ],
)
def test_a_false_identity_shows_both_sides_and_how_they_differ(left, right, words):
    shown = explanation(left, right)
    assert [
        each for each in ["This identity fails.", "left side", "right side", *words] if each not in shown
    ] == []


@pytest.mark.parametrize(("left", "right"), [(P * P.T, P.T * P), (sp.Function("f")(a), 0), (sp.nan, 1)])
def test_without_a_counterexample_it_claims_no_disproof(left, right):
    shown = explanation(left, right)
    assert "could not prove" in shown and "fails" not in shown


def test_a_counterexample_respects_assumptions():
    negative = sp.Symbol("n", negative=True, integer=True)
    assert "n = -1" in explanation(negative, 2 * negative)


def test_the_sides_can_be_named_and_a_hint_given():
    shown = explanation(4, 5, (r"\alpha^2", r"\lambda"), "It needs symmetry.")
    assert r"\alpha^2 = 4" in shown and r"\lambda = 5" in shown and "It needs symmetry." in shown


def test_a_root_of_a_cubic_is_shown_as_a_real_decimal():
    shown = {shown_by(equation, "x", root) for root in ROOTS}
    assert shown == {rf"x \approx {root:.6g}" for root in np.roots([1, 0, -4, 1])}


def test_an_identity_can_show_what_it_checked():
    shown = shown_by(lambda: assert_identity((a + b) * (a - b), a**2 - b**2, show="d"))
    assert "d = a^{2} - b^{2}" in shown
    long = shown_by(lambda: assert_identity((a + b) ** 6, sp.expand((a + b) ** 6), show="(a + b)^6"))
    assert r"&(a + b)^6 \\" in long
    assert "claim" not in shown_by(pytest.raises, IdentityError, lambda: assert_identity(a, b, show="claim"))


@pytest.mark.parametrize(
    ("arranged", "plain", "tex"),
    [
        (in_order(b**2, -2 * a * b, 0, a**2), (a - b) ** 2, "b^{2} -2 a b + a^{2}"),
        (by_powers((b - a) * (b - 1), b), (b - a) * (b - 1), r"b^{2} -b \left(a + 1\right) + a"),
        (by_powers(a - a, a), 0, "0"),
        (by_powers(b * (a**2 - 1), b), b * (a**2 - 1), r"b \left(a^{2} - 1\right)"),
        (by_powers(b * (a**2 - 2 * a + 1), b), b * (a - 1) ** 2, r"b \left(a - 1\right)^{2}"),
        (in_double_angles(2 * sp.cos(a) ** 2, a), 2 * sp.cos(a) ** 2, r"\cos{\left(2 a \right)} + 1"),
    ],
)
def test_arranging_changes_the_look_and_not_the_value(arranged, plain, tex):
    assert sp.latex(arranged).replace(" ", "") == tex.replace(" ", "")
    assert_identity(arranged, plain)
    assert_identity(arranged.subs(a, 3), sp.S(plain).subs(a, 3))
