"""A correction to how a file is read keeps every setting that still applies."""

import numpy as np
import pytest

from tests.analysis.asking import RNG, analysed, as_csv, opened, settings

VALUES = np.exp(RNG.normal(size=(12, 5))).round(3)
DATA = as_csv(VALUES, name=[f"S{i}" for i in range(12)], kind=["x", "y", "z"] * 4)


def corrected(session, data, options, **chosen):
    request = {"action": "file", "name": "t.csv", "options": options, "settings": settings(**chosen)}
    return session.respond(request, data)


def test_settings_follow_their_columns_when_one_becomes_text():
    session, _ = opened(DATA)
    others = {"k": 3, "standardise": False, "varimax": True, "axes": [2, 0], "colour": "d"}
    reply = corrected(session, DATA, {"text": [1, 2, 3]}, columns=[0, 1, 2, 4], logs=["0", "4"], **others)
    assert reply["carried"] == {"columns": [0, 1, 3], "logs": [3], "colour": "d"}
    by_hand = analysed(opened(DATA, text=[1, 2, 3])[0], columns=[0, 1, 3], logs=["3"], **others)
    assert reply["parts"]["results"] == by_hand["parts"]["results"]
    assert (reply["k"], reply["axes"], reply["rotated"]) == (3, [2, 0], 3)


def test_they_follow_columns_that_another_header_renames():
    data = b"id,sort,p,q,r,s,t\n" + DATA
    session, _ = opened(data, header=[1], lines=[(3, 14)])
    reply = corrected(session, data, {"header": [2], "lines": [(3, 14)]}, columns=[1, 2, 4], colour="sort")
    assert reply["carried"] == {"columns": [1, 2, 4], "logs": [], "colour": "kind"}


def test_a_column_that_turns_out_to_be_an_id_is_left_out():
    data = b"p,q,r\npatient_no,a,b\n7,1.5,2\n3,2.5,1\n9,0.5,4\n1,3.5,3\n"
    session, _ = opened(data, header=[1], lines=[(3, 6)])
    reply = corrected(session, data, {"header": [2], "lines": [(3, 6)]}, columns=[0, 1, 2])
    assert reply["carried"]["columns"] == [1, 2]


def test_turning_keeps_only_what_names_no_column():
    data = as_csv(VALUES[:5], name=list("abcde"))
    session, _ = opened(data)
    reply = corrected(session, data, {"turned": True}, columns=[0, 1], logs=["0"], colour="e", k=3)
    assert (reply["carried"], reply["k"]) == ({"columns": [0, 1, 2, 3, 4], "logs": [], "colour": ""}, 3)


@pytest.mark.parametrize(
    ("before", "logs", "after", "expected"),
    [([], ["all"], [], ["all"]), ([], ["all"], [1], list(range(40))), ([1], list(range(40)), [], ["all"])],
)
def test_logs_of_every_column_outlast_a_change_in_the_kind_of_form(before, logs, after, expected):
    data = as_csv(np.exp(RNG.normal(size=(6, 41))), [f"x{j}" for j in range(41)])
    session, _ = opened(data, text=before)
    reply = corrected(session, data, {"text": after}, columns=list(range(41 - len(before))), logs=logs)
    assert reply["carried"]["logs"] == expected


def test_turning_back_restores_the_columns_and_the_logs():
    data = as_csv(VALUES[:5], name=list("abcde"))
    session, _ = opened(data)
    corrected(session, data, {"turned": True}, columns=[0, 1, 3], logs=["1"])
    reply = corrected(session, data, {}, columns=[0, 1, 2, 3, 4])
    assert (reply["carried"]["columns"], reply["carried"]["logs"]) == ([0, 1, 3], [1])


def test_even_totals_outlast_turning_there_and_back():
    data = as_csv(RNG.poisson(50, (6, 41)), [f"x{j}" for j in range(41)])
    session, _ = opened(data)
    corrected(session, data, {"turned": True}, columns=list(range(41)), even_totals=True)
    assert corrected(session, data, {})["carried"]["even_totals"] == ["on"]
