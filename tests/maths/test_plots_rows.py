"""Each row is drawn with its own group, colour and label, and groups keep their order and their looks."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib import colormaps
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from numpy.testing import assert_allclose

from pcalib import datasets, pca, plots

PLOTS = [plots.scores, plots.biplot, plots.outliers]
SIZES = ["small", "medium", "large"]


def draw(X, *arguments, plot=plots.scores, **options):
    return plot(pca(X, 2), X, *arguments, ax=Figure().add_subplot(), **options)


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def looks(ax):
    handles = ax.get_legend().legend_handles
    return {name: (key.get_color(), key.get_marker()) for name, key in zip(legend(ax), handles, strict=True)}


def dots(ax):
    """The colour and outline of the point at each place."""
    return {
        tuple(place): (to_hex(colour), batch.get_paths()[0].vertices.tobytes())
        for batch in ax.collections
        if batch.get_paths()
        for place, colour in zip(
            batch.get_offsets(), np.resize(batch.get_facecolor(), (len(batch.get_offsets()), 4)), strict=True
        )
    }


def is_grey(colour):
    return colour[1:3] == colour[3:5] == colour[5:7]


@pytest.fixture
def frame(correlated):
    return pd.DataFrame(correlated, index=[f"row {i}" for i in range(40)])


@pytest.fixture
def kinds(frame):
    return pd.Series(list("aabcd") * 8, frame.index, name="kind")


@pytest.mark.parametrize("plot", PLOTS)
@pytest.mark.parametrize("argument", ["groups", "shapes", "colour", "labels"])
def test_a_series_is_matched_by_its_index(frame, kinds, plot, argument):
    values = frame[0] if argument == "colour" else kinds
    right, shuffled, wrong = (
        (dots(ax), [(text.get_text(), text.get_position()) for text in ax.texts])
        for given in (list(values), values[::-1], list(values[::-1]))
        for ax in [draw(frame, plot=plot, **{argument: given})]
    )
    assert shuffled == right != wrong


def test_a_series_may_hold_more_rows_and_an_identical_index_may_repeat(frame, kinds):
    assert dots(draw(frame[3:], kinds)) == dots(draw(frame[3:], list(kinds[3:])))
    frame.index = kinds.index = [0, 1] * 20
    assert dots(draw(frame, kinds)) == dots(draw(frame, list(kinds)))


def test_a_datasets_rows_are_matched_by_name_unless_the_series_has_no_names():
    states = datasets.usarrests()
    initials = [name[0] for name in states.rows]
    right = dots(draw(states, initials))
    assert dots(draw(states, pd.Series(initials, states.rows)[::-1])) == right
    assert dots(draw(states, pd.Series(initials))) == right


def test_two_series_agree_with_each_other_when_the_table_has_no_index(frame, kinds):
    X = frame.to_numpy()
    assert dots(draw(X, kinds, colour=frame[0][::-1])) == dots(draw(X, list(kinds), colour=X[:, 0]))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda X, g: draw(X, g[1:]), "lacks 1 of them, such as 'row 0'"),
        (lambda X, g: draw(X, shapes=g.reset_index(drop=True)), r"lacks 40 .* shapes.to_numpy\(\)"),
        (lambda X, g: draw(X, pd.concat([g, g[:1]])), "repeats 'row 0'"),
        (lambda X, g: draw(X[5:].reset_index(drop=True), g.reset_index(drop=True)), "renumbered"),
        (lambda X, g: draw(X, "kind"), "one entry for each"),
        (lambda X, g: draw(X, g, order=["a", "b", "c"]), r"lacks \['d'\]"),
        (lambda X, g: draw(X, order=["a"]), "needs groups"),
        (lambda X, g: draw(X, colour=g), "pass it as groups"),
        (lambda X, g: draw(X, colour=[None] * 40), "missing for every row"),
        (lambda X, g: draw(X, colour=[np.inf] * 40), "infinite"),
        (lambda X, g: draw(X, g, shapes=g, colour=X[0]), "at most two"),
        (lambda X, g: draw(X, shapes=np.arange(40) % 8), "At most 7"),
        (lambda X, g: draw(X, np.arange(40) % 11, shapes=g), "At most 10"),
        (lambda X, g: draw(pd.concat([X] * 6), labels=True), "200 is the most"),
    ],
)
def test_what_cannot_be_matched_or_shown_is_refused(frame, kinds, call, cause):
    with pytest.raises(ValueError, match=cause):
        call(frame, kinds)


@pytest.mark.parametrize(
    ("groups", "expected"),
    [
        (pd.Categorical(["large", "small", "medium", "small"] * 10, SIZES, ordered=True), SIZES),
        (pd.Categorical(["large", "small"] * 20, SIZES), ["small", "large"]),
        (["day 10", "day 2", "Day 3", "control"] * 10, ["control", "day 2", "Day 3", "day 10"]),
        ([10, -1, 2.5, 2.0] * 10, ["-1", "2", "2.5", "10"]),
    ],
)
def test_groups_come_in_their_own_order(correlated, groups, expected):
    assert legend(draw(correlated, groups)) == expected


@pytest.mark.parametrize(
    "groups",
    [
        *([gap, 1, 2, 2] * 10 for gap in (None, np.nan, pd.NA, pd.NaT, "")),
        pd.Series([None, 1, 2, 2] * 10, dtype="category"),
        np.ma.masked_equal([0, 1, 2, 2] * 10, 0),
    ],
)
def test_a_missing_group_is_grey_and_last(correlated, groups):
    ax = draw(correlated, groups, ellipses=True)
    assert legend(ax) == ["1", "2", "(missing)"]
    drawn = dots(ax)
    greys = [is_grey(drawn[tuple(place)][0]) for place in pca(correlated, 2).transform(correlated)]
    assert greys == [True, False, False, False] * 10
    assert len(ax.patches) == 2


@pytest.mark.parametrize("count", [2, 7, 10, 20])
def test_no_two_groups_look_alike_and_the_order_of_rows_is_immaterial(correlated, count):
    rng = np.random.default_rng(count)
    groups = np.resize([rng.bytes(4).hex() for _ in range(count)], 40)
    found = looks(draw(correlated, groups))
    assert found == looks(draw(correlated, rng.permutation(groups)))
    assert len(set(found.values())) == count
    assert len({colour for colour, _ in found.values() if not is_grey(colour)}) == min(count, 10)


@pytest.mark.parametrize("names", [["Adelie", "Chinstrap", "Gentoo"], ["b1", "b2", "b6"], [0, 3, 6]])
def test_plain_names_keep_their_looks_when_a_group_goes(correlated, names):
    whole = looks(draw(correlated, np.resize(names, 40)))
    for rest in combinations(names, 2):
        assert looks(draw(correlated, list(rest) * 20)).items() < whole.items()


def test_only_a_name_that_lost_its_pick_can_change_its_look(correlated):
    names = ["a", "b", "h", "i"]  # h picks the look of a, and i that of b
    whole = looks(draw(correlated, names * 10))
    for rest in combinations(names, 3):
        found = looks(draw(correlated, np.resize(rest, 40)))
        assert {name for name in rest if found[name] != whole[name]} <= {"h", "i"}
        assert len(set(found.values())) == 3


def test_names_that_pick_one_look_keep_theirs_if_all_the_groups_are_known(frame):
    names = pd.Series(["a", "h"] * 20, frame.index)
    kept = names == "h"
    assert looks(draw(frame[kept], names[kept]))["h"] != looks(draw(frame, names))["h"]
    for dtype in ("category", pd.CategoricalDtype(["a", "h"], ordered=True)):
        groups = names.astype(dtype)
        assert looks(draw(frame[kept], groups[kept])).items() < looks(draw(frame, groups)).items()
    assert looks(draw(frame[kept], names)).items() < looks(draw(frame, names)).items()
    listed = looks(draw(frame, names, order=["h", "a"]))
    assert list(listed) == ["h", "a"]
    assert looks(draw(frame[~kept], names[~kept], order=["h", "a"])).items() < listed.items()


def test_colour_and_shape_show_separate_groupings(frame, kinds):
    sexes = pd.Series(["f", "m"] * 20, frame.index, name="sex")
    ax = draw(frame, kinds, shapes=sexes)
    drawn = dots(ax)
    colours, shapes = zip(*(drawn[tuple(place)] for place in pca(frame, 2).transform(frame)), strict=True)
    assert len(set(zip(kinds, colours, strict=True))) == len(set(colours)) == 4
    assert len(set(zip(sexes, shapes, strict=True))) == len(set(shapes)) == 2
    assert [ax.get_legend().get_title().get_text(), *legend(ax)] == ["kind", *"abcd", "sex", "f", "m"]


def test_a_measurement_has_one_scale_across_the_groups_and_grey_gaps(frame, kinds):
    ages = pd.Series([*range(10, 49), None], frame.index, name="$\\age$")
    ax = draw(frame, kinds, colour=ages)
    drawn = dots(ax)
    *colours, last = (drawn[tuple(place)][0] for place in pca(frame, 2).transform(frame))
    assert colours == [to_hex(colour) for colour in colormaps["viridis"](np.arange(39) / 38)]
    assert is_grey(last)
    ax.figure.draw_without_rendering()
    bar = ax.figure.axes[1]
    assert (bar.get_xlim(), bar.get_xlabel()) == ((10, 48), "$\\age$ (grey: missing)")


def test_labels_name_their_own_rows(frame):
    ax = draw(frame, labels=True)
    assert [text.get_text() for text in ax.texts] == list(frame.index)
    assert_allclose([text.get_position() for text in ax.texts], pca(frame, 2).transform(frame))
    assert [text.get_text() for text in draw(frame, labels=["", None, np.nan, "x"] * 10).texts] == ["x"] * 10
    assert draw(frame, labels=pd.date_range("2020", periods=40)).texts[0].get_text() == "2020-01-01"
