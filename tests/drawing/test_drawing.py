"""Marks land where their coordinates say, and text stays text."""

import io
import re
from base64 import b64decode
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.image import imread
from scipy.spatial.distance import mahalanobis

from pcalib.drawing import Card, Drawing, Plot, number, percent


def last_path(plot):
    data = re.findall(r'<path d="([^"]*)"', plot.body())[-1]
    return np.array(re.findall(r"-?[\d.]+", data), dtype=float).reshape(-1, 2)


def test_equal_aspect_gives_both_axes_one_scale():
    origin, corner = Plot((-1, 7), (0, 20), equal=True).locate([(0, 0), (1, 1)])
    assert corner[0] - origin[0] == pytest.approx(origin[1] - corner[1])


def test_an_ellipse_is_a_contour_of_the_mahalanobis_distance():
    plot, C = Plot((-8, 8), (-8, 8), equal=True), np.array([[5, -2], [-2, 2]])
    plot.ellipse(C, centre=(1, 2), radius=2)
    origin, unit = plot.locate([(0, 0), (1, 1)])
    points = (last_path(plot) - origin) / (unit - origin)
    assert [mahalanobis(point, (1, 2), np.linalg.inv(C)) for point in points] == pytest.approx(
        [2] * 72, abs=0.01
    )


def test_an_image_decodes_to_its_values():
    plot, values = Plot((0, 1), (0, 1)), np.random.default_rng(0).random((3, 5))
    plot.image(values, (0, 0), (1, 1))
    png = b64decode(re.search(r"base64,([^\"]*)", plot.body())[1])
    np.testing.assert_allclose(imread(io.BytesIO(png)), values, atol=0.5 / 255 + 1e-6)


def test_points_that_cannot_be_drawn_are_left_out():
    plot = Plot((0, 1), (0, 1))
    plot.line([(0, 0), (np.nan, 1), (1, 1)])
    np.testing.assert_allclose(last_path(plot), plot.locate([(0, 0), (1, 1)]), atol=0.05)


def test_labels_of_one_spot_do_not_overlap():
    plot = Plot((0, 1), (0, 1), xticks=[], yticks=[])
    for _ in range(4):
        plot.label((0.5, 0.5), "label")
    spots = np.array(re.findall(r'<text x="([\d.]+)" y="([\d.]+)"', plot.body()), dtype=float)
    gaps = abs(spots[:, None] - spots)[np.triu_indices(4, 1)]
    assert ((gaps[:, 0] > 28) | (gaps[:, 1] > 13)).all()


def test_a_label_keeps_off_the_head_of_another_arrow():
    plot = Plot((0, 1), (-1, 1), xticks=[], yticks=[])
    plot.arrow((0.5, 0), label="I")
    plot.arrow((0.58, 0), label="F")
    spot = np.array(re.search(r'<text x="([\d.]+)" y="([\d.]+)"', plot.body()).groups(), dtype=float)
    head = plot.locate((0.58, 0))[0] - (7, 0)
    assert np.hypot(*(spot - head)) > 10


def test_a_bold_label_at_the_edge_has_room_for_its_wider_letters():
    def centre(bold):
        plot = Plot((0, 1), (0, 1), xticks=[], yticks=[])
        plot.label((0, 0.5), "bill_depth_mm", side=(-1, 1), bold=bold)
        return float(re.search(r'<text x="([\d.]+)"', plot.body())[1])

    assert centre(bold=True) > centre(bold=False) + 3


def test_text_stays_text():
    nasty = '</text><script>alert("&")</script>'
    card = Card(nasty)
    still = ElementTree.fromstring(Drawing(Plot((0, 1), (0, 1), xlabel=nasty), card, note=nasty).still())
    assert [text.text for text in still.iterfind(".//{*}text")].count(nasty) == 3


def test_numbers_read_well():
    assert [number(-0.001), number(-1234.5), number(1 - 2j, 1), percent(np.nan)] == [
        "0.00",
        "−1,234.50",
        "1.0 − 2.0i",
        "–",
    ]


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: Plot((1, 1), (0, 1)), "two different"),
        (lambda: Plot((0, 1), (0, 1)).points([1, 2, 3]), "rows of"),
        (lambda: Plot((0, 1), (0, 1)).points((0, 0), "red"), "no colour 'red'"),
    ],
)
def test_mistakes_name_their_cause(mistake, cause):
    with pytest.raises(ValueError, match=cause):
        mistake()
