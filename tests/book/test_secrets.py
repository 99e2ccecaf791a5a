"""Nothing that is private to the assignments is published."""

from pcacourse.releasing import leaks
from pcacourse.releasing.master import read_master
from tests.course.classroom import MASTERS


def test_the_site_holds_no_solution_hidden_test_or_secret(site):
    masters = [read_master(path) for path in MASTERS]
    private = {
        passage: what
        for m in masters
        for passage, what in (leaks.solutions(m) | leaks.hidden_code(m)).items()
    }
    paths = [path for path in site.rglob("*") if path.is_file()]
    assert not {"secret.txt", "assignment.json", "gradescope.zip"} & {path.name for path in paths}
    readable = (".html", ".md", ".ipynb", ".py", ".txt", ".json", ".js", ".zip", ".whl")
    # Other people's runtime (Python, numpy, MathJax) is large and was not made from this repository.
    ours = [p for p in paths if p.suffix in readable and ("runtime" not in p.parts or "pcalib" in p.name)]
    assert len(ours) > len(masters)
    assert leaks.find_leaks({str(path): path.read_bytes() for path in ours}, private) == []
