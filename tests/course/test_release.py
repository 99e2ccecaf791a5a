import json
import subprocess
import sys

import pytest

from pcacourse.releasing import leaks
from pcacourse.releasing.master import read_master
from pcacourse.releasing.release import release
from tests.course.classroom import ROOT, TINY, graded, hand_in, issued, issued_data, released

pytestmark = pytest.mark.xdist_group("course-tiny")


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


@pytest.fixture
def again(tmp_path):
    return released(tmp_path, ["007", "s2", "s3"])


@pytest.fixture
def edited(tmp_path):
    def master(old, new):
        assert old in TINY.read_text()
        (tmp_path / "tiny.md").write_text(TINY.read_text().replace(old, new, 1))
        return tmp_path / "tiny.md"

    return master


def test_data_follow_from_the_secret_and_the_student(tiny, tmp_path):
    def data(folder, student):
        return issued_data(folder, student)["x.csv"]

    release(TINY, tmp_path / "other", tiny.parent / "roster.csv")
    assert data(released(tmp_path, ["s3", "s9"]), "s3") == data(tiny, "s3")
    assert len({data(tiny, "s2"), data(tiny, "s3"), data(tmp_path / "other", "s3")}) == 3
    assert (tiny / "private/secret.txt").stat().st_mode & 0o077 == 0


def test_releasing_again_changes_nothing_and_a_late_student_can_be_added(again, tmp_path):
    before = contents(again)
    release(TINY, again)
    assert contents(again) == before
    (tmp_path / "late.csv").write_text("id\nlate\n")
    release(TINY, again, tmp_path / "late.csv")
    assert sorted(path.name for path in (again / "students").iterdir()) == ["007", "late", "s2", "s3"]
    assert {name for name, content in contents(again).items() if before.get(name, content) != content} == {
        "private/roster.json",
        "gradescope.zip",
        "mail-merge.csv",
    }
    assert len(json.loads((again / "private/roster.json").read_text())["students"]) == 4


def test_a_late_student_leaves_the_others_files_alone_but_needs_the_same_master(again, tmp_path, edited):
    (again / "students/s2/tiny.ipynb").write_text("work")
    (tmp_path / "late.csv").write_text("id\nlate\n")
    with pytest.raises(ValueError, match="--replace"):
        release(edited("points: 2", "points: 3"), again, tmp_path / "late.csv")
    release(TINY, again, tmp_path / "late.csv")
    assert (again / "students/s2/tiny.ipynb").read_text() == "work"
    assert contents(again / "students/late").keys() == contents(again / "students/s2").keys()


def test_nothing_is_overwritten_silently(again):
    (again / "students/s2/tiny.ipynb").write_text("work")
    before = contents(again)
    with pytest.raises(ValueError, match=r"(?s)students/s2/tiny.ipynb.*--replace"):
        release(TINY, again)
    assert contents(again) == before
    release(TINY, again, replace=True)
    assert contents(again / "replaced/1") == {"students/s2/tiny.ipynb": b"work"}


def test_students_keep_their_data_when_the_master_changes(again, edited):
    before = issued(again, "s2")["cells"][0]
    notes = release(edited("3, 12)", "3, 20)"), again, replace=True)
    assert issued(again, "s2")["cells"][0] == before and "keep theirs" in " ".join(notes)


def test_a_lost_secret_or_a_newer_format_is_refused(again, tmp_path):
    (again / "private/secret.txt").unlink()
    with pytest.raises(ValueError, match="secret.txt is missing"):
        release(TINY, again)
    (again / "private/assignment.json").write_text('{"format": 2}')
    for attempt in (
        lambda: release(TINY, again, replace=True),
        lambda: graded(again, again, tmp_path / "out"),
    ):
        with pytest.raises(ValueError, match="format 2"):
            attempt()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("import pcalib\n", "import pcalib\ny = 1  # SOLUTION\n", "outside a block"),
        (
            "the sample variance.",
            "Try `return np.sum((x-x.mean())**2)/(len(x)-1)`.",
            "solution to question spread",
        ),
        (
            "Why divide",
            "The deviations add up to zero, so only that many of them are free. So",
            "question why",
        ),
        ("Set `middle`", "`expect(middle, load('x.csv').mean(), same=compare.close)`", "hidden test"),
        ('{"x.csv"', '{"notes.txt": "the-secret-of-these-tests", "x.csv"', "the course secret"),
        ("middle = x.mean()  # SOLUTION", "middle = x.mean()", "untouched, it passes"),
        ("middle = x.mean()", "middle = x.max()", "the solution fails test_own_mean_value"),
        ("middle = x.mean()", "middle = y.mean()", "NameError"),
        ("np.sum((x - x.mean()) ** 2) / (len(x) - 1)", "np.var(x, ddof=1)", "calls what it forbids"),
        ("numpy.var]", "numpy.add]", "written in Python"),
        ("points: 2", "point: 2", "no setting 'point'"),
        ("    middle.array()\n", "    middle.array()\ndef test_more(middle): pass\n", "its own cell"),
        ('load("x.csv").mean()', 'lod("x.csv").mean()', "test_own_mean_value.*breaks down.*lod"),
        ("    middle.array()\n", "    assert middle > 0\n", "as a plain value"),
        ("name: middle", "name: spread", "its own name"),
        ("# END TESTS", "# END SOLUTION", "not a valid master"),
        ('{"x.csv"', '{"../x.csv"', "plain file names"),
        ('{"x.csv": table', '{"x.csv": tabel', "tabel"),
    ],
)
def test_a_leaky_or_broken_master_releases_nothing(tmp_path, edited, old, new, cause):
    with pytest.raises(ValueError, match=cause):
        released(tmp_path, ["s1"], edited(old, new))
    assert not (tmp_path / "release").exists()


def test_settings_are_read_as_people_write_them(edited):
    def questions(old, new):
        return read_master(edited(old, new)).assignment.questions

    line = "3 points: mentions degrees of freedom."
    assert questions("[pcalib, numpy.var]", "pcalib")[0].forbid == ["pcalib"]
    for rubric in (f'"{line}"', f"\n  - {line}"):
        assert questions(f'["{line}"]', rubric)[1].rubric == [line]
    assert "make_data" in read_master(edited("# PRIVATE", "#Private")).assignment.private_code


@pytest.mark.slow
def test_the_command_releases_and_grades(tmp_path):
    def command(*arguments):
        run = [sys.executable, "-c", "from pcacourse.cli import main; main()", *map(str, arguments)]
        return subprocess.run(run, cwd=tmp_path, capture_output=True, text=True)

    hand_in(tmp_path / "roster.csv", "ID\n01\n")
    assert command("release", TINY, "--out", "hw", "--roster", "roster.csv").returncode == 0
    done = command("grade", "hw", "hw/students", "--out", "results")
    assert "Grading: 1/1" in done.stderr and "1 graded" in done.stdout
    assert (tmp_path / "results/grades.csv").read_text().splitlines()[1].startswith("01,0,graded,")
    refused = command("grade", "results", "hw/students", "--out", "results")
    assert refused.returncode == 1 and refused.stderr.startswith("pca-course: results is not a release")


def test_a_leak_is_seen_through_syntax_highlighting():
    page = b"<span>return</span> np<b>.</b>sum((x - x.mean()) ** 2) / (len(x) - 1)"
    assert leaks.find_leaks({"page.html": page}, leaks.solutions(read_master(TINY)))


def test_the_master_in_the_reference_can_be_released(tmp_path):
    page = (ROOT / "docs/course.md").read_text()
    hand_in(tmp_path / "quiz.md", page.split("````markdown\n")[1].split("````")[0])
    assert "(2 points) for one shared version" in release(tmp_path / "quiz.md", tmp_path / "quiz")[0]
