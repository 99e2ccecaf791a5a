"""The tasks of chapters 8 to 15 and the landing page, worked in order. The answers are those of the text."""

import re

import numpy as np
import pytest

from pcalib.figures import (
    beyond,
    credit,
    how_many,
    how_many_threshold,
    images,
    misleads,
    reading,
    six_steps,
    svd,
    welcome,
)
from tests.figures.hand import Hand

pytestmark = pytest.mark.slow


def test_the_landing_figure_never_asks_for_more_than_it_can_show():
    hand = Hand(welcome.longest_shadow)
    best = hand.sets(angle=32).number_after("keeps")
    for _ in hand.slides("angle", range(26, 39)):
        assert (
            (hand.number_after("keeps") == best) == ("No line keeps more" in hand.note) == bool(hand.reached)
        )


def test_figure_8_1():
    hand = Hand(six_steps.six_steps)
    assert all(f"{step}. {six_steps.STEPS[step - 1]}" in hand.texts for step in hand.slides("step"))
    eigenvalues = {tuple(hand.sets(step=5).row("D* =", 4))}
    for row, place in enumerate([(55, 3), (22, 13), (30, 4)]):
        assert {entry.lstrip("−") for entry in hand.drags("loans", place, row).row("P* =", 4)} == {"0.71"}
        eigenvalues.add(tuple(hand.row("D* =", 4)))
    assert len(eigenvalues) == 4
    assert hand.presses("The scores").state["loans"][0] == [55, 3]


def test_figure_8_2():
    hand = Hand(six_steps.best_plane)
    assert hand.drags("first", (0, 40)).drags("second", (0, 40)).reached == "The best plane"
    assert "loses 3.9%" in hand.note
    assert 174 in hand.finds("edge on", "view", range(166, 181, 2))
    assert "This plane loses 22.1%" in hand.drags("first", (30, 40)).note and not hand.reached
    assert "edge on" in hand.presses("Best plane").reached
    assert "This plane loses 7.8%" in hand.drags("second", (30, 40)).note


def test_figure_8_4():
    hand = Hand(six_steps.three_lines)
    for _ in hand.slides("scatter", (1, 4, 8)):
        for place, (line, (_, errors)) in enumerate(six_steps.LINES.items()):
            assert np.argmin([float(cell) for cell in hand.sets(shown=line).row(errors, 3)]) == place
    assert "The PCA line" in hand.presses("Loose: PCA").note


def test_figure_9_2():
    hand = Hand(how_many.scree_of_noise)
    assert not any(hand.presses("New sample").reached for _ in range(3))
    assert not hand.presses("Few rows").sets(p=30).reached and hand.number_after("eigenvalue is") == 3.99
    assert hand.presses("New sample").reached and hand.number_after("eigenvalue is") == 4.13
    for p in hand.slides("p", (2, 30)):
        assert all(hand.number_after("keeps") >= p / 3 for _ in hand.slides("n", (20, 200, 2000)))


def test_figure_9_4():
    hand = Hand(how_many.five_rules)
    rules = ("90% share", "Kaiser", "broken stick", "parallel", "cross-validation")

    def wrong():
        return {rule for rule in rules if rule in hand.note.partition("Too ")[2]}

    assert not wrong()
    failures = [wrong() for _ in hand.slides("noise", (0.8, 1.5, 2))]
    assert failures[0] == {"90% share"} and "broken stick" in failures[1]
    failures += [wrong() for _ in range(2) if hand.presses("New sample")]
    hand.presses("Reset").presses("One giant")
    assert "Right: cross-validation." in hand.note
    failures.append(wrong())
    assert "Kaiser" in hand.presses("Nothing there").note.partition("Too many")[2]
    assert set().union(*failures) == set(rules)


def test_figure_9_5():
    hand = Hand(how_many_threshold.faint_cause)
    assert hand.number_after("eigenvalue is") > hand.number_after("edge is") + 0.5
    assert hand.number_after("overlap is") > 0.3
    hand.drags("strength", (0.5, 0.1))
    assert hand.number_after("eigenvalue is") < hand.number_after("edge is") + 0.1
    assert hand.number_after("overlap is") < 0.1 and "not above" in hand.note
    assert hand.finds("faint cause", "n") == [1600]


def test_figure_9_6():
    hand = Hand(how_many.wobbling_axes)
    wobble = hand.number_after("own axis is")
    assert hand.presses("Four times the rows").number_after("own axis is") == pytest.approx(
        wobble / 2, rel=0.35
    )
    assert hand.drags("ratio", (0.9, 30)).state["n"] == 400 and hand.number_after("own axis is") > 20
    hand.sets(n=100).presses("Four times the rows")
    assert (hand.state["n"], hand.state["ratio"]) == (400, 0.9)


def test_figure_10_1():
    hand = Hand(reading.change_a_unit)
    for column in reading.ARRESTS:
        assert hand.sets(column=column).drags("power", (3, 50)).reached == f"{column} is the whole of PC1"
    hand.presses("Standardised")
    for column in reading.ARRESTS:
        assert not hand.sets(column=column).reached and "62.0%" in hand.note
    assert hand.presses("Assaults per 1,000").state == {
        "column": "Assault",
        "power": -2,
        "standardised": True,
    }


def test_figure_10_2():
    hand = Hand(reading.circle_of_events)
    assert "misleading" in hand.note
    assert "fair guide" in hand.sets(first="hurdles", second="long jump").note
    assert hand.sets(first="high jump", second="800 m").finds("upwards", "upright") == [4]


def test_figure_10_3():
    hand = Hand(reading.biplot_scaling)
    for goal, row in (("distance", "California to Vermont"), ("cosine", "Murder with UrbanPop")):
        misses = {
            gamma: np.ptp([float(cell.replace("−", "-")) for cell in hand.row(row, 2)])
            for gamma in hand.slides("gamma", (0, 0.05, 0.5, 0.95, 1))
        }
        assert hand.finds(goal, "gamma", misses) == [min(misses, key=misses.get)]
    assert hand.sets(state="Alaska", feature="Rape").row("Alaska, Rape", 2) == ["0.87", "2.48"]


def test_figure_11_1():
    hand = Hand(svd.keep_a_right_angle)
    for name, A in svd.MATRICES.items():
        x, y = np.linalg.svd(A)[2][0]
        assert hand.sets(matrix=name).drags("angle", (x, y)).reached
        assert "Keep going" not in hand.note
        assert not hand.sets(angle=(hand.state["angle"] + 2) % 360).reached


def test_figure_11_3():
    hand = Hand(svd.power_steps)
    assert hand.finds("within 1°", "steps", range(7, 12)) == [9]
    assert hand.sets(start=90).finds("within 1°", "steps", range(5, 10)) == [7]
    assert hand.presses("A wide gap").finds("within 1°", "steps", range(5)) == [2]
    assert hand.finds("never arrives", "start", (119, 120, 121, 300)) == [120, 300]


def test_figure_11_4():
    hand = Hand(svd.digits_lost)

    def digits(cause, power):
        counts = re.findall(r"(?:pass|first|rotate) (\d+)", hand.drags(cause, (power, 0)).note)
        return np.array(counts[:3] if cause == "offset" else counts[3:], dtype=int)

    assert (digits("offset", 2) - digits("offset", 6)) / 4 == pytest.approx([2, 0, 0], abs=0.5)
    assert (digits("thinness", 2) - digits("thinness", 6)) / 4 == pytest.approx([2, 2, 1], abs=0.5)
    assert (digits("offset", 10) > 0).tolist() == [False, True, True]
    assert (digits("thinness", 10) > 0).tolist() == [False, False, True]


def test_figure_12_1():
    hand = Hand(credit.auc_against_k)
    assert hand.finds("best k for 200", "k") == [15]
    for _ in hand.slides("k", (5, 30)):
        assert hand.number_after("test AUC") >= hand.number_after("columns test at")
    assert hand.sets(n=50).presses("Keep everything").state["n"] == 50
    assert hand.number_after("test AUC") > hand.sets(n=400).number_after("test AUC")


def test_the_first_figure_of_chapter_12_leaves_its_largest_fit_until_it_is_asked_for(monkeypatch):
    fitted, study = set(), credit.study
    monkeypatch.setattr(credit, "study", lambda n: fitted.add(n) or study(n))
    credit.auc_against_k.draw(k=3, n=200)
    assert fitted == {50, 100, 200}


def test_figure_12_2():
    hand = Hand(credit.cut_or_fade)
    assert hand.finds("Ridge", "penalty") == [10] and hand.row("Ridge", 2)[1] == "0.821"
    assert hand.finds("Both", "k") == [15] and hand.row("PCA", 2)[1] == "0.817"
    assert hand.number_after("exceeds γ") == pytest.approx(15, abs=5)


def test_figure_12_3():
    hand = Hand(credit.leakage)
    assert hand.presses("Shuffle again").number_after("adds") > 0.05
    assert hand.finds("closed", "offered", (100, 25, 10)) == [10]
    assert hand.row("training rows", 2) == hand.row("all rows", 2)


def test_figure_13_2():
    hand = Hand(images.rebuild_a_digit)
    errors = [hand.number_after("error of") for _ in hand.slides("k", range(11))]
    assert errors == sorted(errors, reverse=True) and errors[10] == 2.0
    assert hand.sets(image="3 on its side").presses("Ten numbers").number_after("error of") == 6.6


def test_figure_13_3():
    hand = Hand(images.denoise)
    assert hand.drags("k", (18, 3)).reached and not hand.drags("k", (25, 3)).reached
    for noise, best in (("Light noise", 36), ("Heavy noise", 9)):
        assert not hand.presses(noise).reached and hand.drags("k", (best, 3)).reached


def test_figure_13_4():
    hand = Hand(images.klt_beside_dct).sets(k=1).sets(k=16, zoom=True)
    assert all(hand.number_after("error is") > 0 for _ in hand.slides("k", (1, 2, 8, 32)))
    assert hand.presses("Three").state["zoom"]


def test_figure_14_1():
    hand = Hand(misleads.signal_in_the_smallest)
    for height in (2, 4, 6.5):
        assert not hand.drags("offset", (0, height)).reached
        assert "puts 50%" in hand.note and "the second 100%" in hand.note
    assert hand.drags("offset", (0, 7)).reached


def test_figure_14_2():
    hand = Hand(misleads.forget_to_centre)
    assert [place for place in [(5, 0), (5, -5), (-5, -5)] if hand.drags("mean", place).reached] == [(5, -5)]
    assert hand.drags("mean", (-4, 4)).reached and hand.row("Share that it reports", 2) == ["90%", "99%"]
    assert hand.drags("mean", (0.5, 0.5)).reached


def test_figure_14_3():
    hand, heights = Hand(misleads.one_stray_point), {}
    for n in hand.slides("n", (50, 25, 10)):
        heights[n] = next(y for y in np.arange(4, 13, 0.5) if hand.drags("stray", (0, y)).reached)
        assert hand.row("Stray point to first axis", 2)[1] == "0.00"
    assert heights == {50: 10, 25: 7.5, 10: 4.5}


def test_figure_14_4():
    hand = Hand(misleads.bend_a_wire).drags("bead", (9.5, 0))
    assert hand.finds("greatest bend", "bend", range(160, 210, 10)) == [180] and "in order" in hand.note
    assert "doubles back" in hand.sets(bend=190).note
    assert hand.presses("Horseshoe").state["bead"] == 9.5


def test_figure_15_1():
    hand = Hand(beyond.fill_the_gaps)
    errors = [hand.number_after("error is") for _ in hand.slides("k", range(5))]
    assert hand.finds("no further", "k", range(5)) == [np.argmin(errors)] == [2]
    within = hand.sets(hidden=10).number_after(", and")
    assert hand.presses("Half hidden").number_after(", and") < within and hand.state["k"] == 2


def test_figure_15_2():
    hand = Hand(beyond.unroll_two_rings)
    assert hand.finds("separates", "width") == [1, 1.2, 1.4]
    assert not hand.drags("inner", (2, 0)).finds("separates", "width")
    assert hand.presses("Very wide").state["inner"] == 2


def test_figure_15_3():
    hand = Hand(beyond.find_the_sources)
    assert hand.finds("source", "angle", range(2, 180, 12)) == [62, 146]
    assert hand.number_after("fourth power") == pytest.approx(1.8, abs=0.02)
    assert hand.presses("Gaussian sources").state["angle"] == 62
    assert not hand.finds("source", "angle", range(2, 180, 30))
