"""`pca-course quiz`: the families of practice problems as question banks and printed papers."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from pcacourse.quiz.bank import choose_families, draw_quiz
from pcacourse.quiz.canvas import canvas_package
from pcacourse.quiz.moodle import moodle_bank
from pcacourse.quiz.papers import printed_pages
from pcacourse.records.secret import SECRET, course_secret, write_secret
from pcacourse.records.store import differing, set_aside, write
from pcalib.printing.text import counted


def make_quiz(
    out: Path,
    chapters: str | None,
    variants: int,
    family_ids: Sequence[str] = (),
    name: str | None = None,
    secret_path: Path | None = None,
    replace: bool = False,
) -> list[str]:
    """Write every format, or nothing at all. Returns what to tell the instructor."""
    families = choose_families(chapters, family_ids)
    secret = course_secret(out, secret_path)
    quiz = draw_quiz(families, variants, secret, name)
    files = {"moodle.xml": moodle_bank(quiz), "canvas.zip": canvas_package(quiz), **printed_pages(quiz)}
    notes = _make_way(out, files, replace)
    for path in (out / SECRET, secret_path):
        if path and not path.exists():
            write_secret(path, secret.encode() + b"\n")
    for file, content in files.items():
        write(out / file, content)
    notes += [
        f"{group.family.name} gave only {len(group.problems)} different problems, so some papers share one."
        for group in quiz.groups
        if len(group.problems) < variants
    ]
    return [
        *notes,
        f"Made {quiz.name}: {counted(len(families), 'question')}, in {counted(variants, 'variant')}.",
        f"Import {out / 'moodle.xml'} into Moodle or {out / 'canvas.zip'} into Canvas, "
        f"or print {out / 'papers.html'}.",
        f"Keep the rest of {out} from students, and the two imports too: they hold the answers.",
    ]


def _make_way(out: Path, files: Mapping[str, bytes], replace: bool) -> list[str]:
    """Papers may be out already, so their key is never overwritten."""
    changed = differing(out, files)
    if changed and not replace:
        raise ValueError(
            f"Nothing was written, because these files in {out} would change: {', '.join(changed)}. "
            "Choose another folder, or add --replace, which keeps the old files."
        )
    return [f"The old files are in {set_aside(out, changed)}."] if changed else []
