"""Practice in the built book: `pca-practice N` for a chapter, and two directives for the practice page."""

import os
import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

import pcalib
from pcabook import practice_html
from pcabook.exercises import MarkdownDirective, html, latex, only, printed_heading
from pcalib.exercises.kit import Choice
from pcalib.practice.kit import Family, catalogue


class PracticeDirective(MarkdownDirective):
    def depend_on(self, *packages: str) -> None:
        """Their modules are found by name, where freshness.py cannot follow."""
        for package in packages:
            for module in (Path(pcalib.__file__).parent / package).rglob("*.py"):
                self.env.note_dependency(str(module))


class ChapterPractice(PracticeDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        self.depend_on("practice")
        chapter = int(self.arguments[0])
        return [
            only("html", html(practice_html.chapter_panel(chapter))),
            only("latex", latex(rf"\pcapractice{{{chapter}}}")),
        ]


class Revision(MarkdownDirective):
    def run(self) -> list[nodes.Node]:
        return [only("html", html(practice_html.revision_panel()))]


class Overview(PracticeDirective):
    """Progress through the book on the site. In print, one problem of each family and then the solutions."""

    def run(self) -> list[nodes.Node]:
        self.depend_on("practice", "exercises")
        pages = {}
        for source in sorted(Path(self.env.srcdir).glob("chapters/[0-9][0-9]-*.md")):
            self.env.note_dependency(str(source))
            title = re.findall(r"^# (.+)", source.read_text(encoding="utf-8"), re.MULTILINE)[0]
            pages[int(source.name[:2])] = (title, f"{source.stem}.html")
        numbered = [
            (f"P{chapter}.{place}", family)
            for chapter in pages
            for place, family in enumerate(catalogue.families_of(chapter), 1)
        ]
        printed = [node for number, family in numbered for node in self.question(number, family)]
        printed.append(latex(r"\section*{Worked solutions}"))
        for number, family in numbered:
            printed += printed_heading(f"{number}. {family.title}", number, "solution")
            printed += self.blocks(family.example.exercise.worked_solution)
        return [only("html", html(practice_html.book_panel(pages))), only("latex", *printed)]

    def question(self, number: str, family: Family) -> list[nodes.Node]:
        problem = family.example
        printed = printed_heading(f"{number}. {family.title}", number, "question")
        printed += self.blocks(problem.exercise.prompt)
        if problem.picture and self.env.app.builder.format == "latex":
            file = Path(self.env.doctreedir) / "practice" / f"{family.name}.svg"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(problem.svg, encoding="utf-8")
            # Sphinx takes a path that starts with a slash from the book's root.
            address = "/" + Path(os.path.relpath(file, self.env.srcdir)).as_posix()
            printed.insert(0, latex(r"\par\needspace{10cm}"))  # the question shares a page with its picture
            printed.append(nodes.image(uri=address, alt=problem.description, width="7cm", align="center"))
        if isinstance(problem.exercise, Choice):
            options = problem.exercise.lettered.items()
            printed += self.blocks("\n\n".join(f"({letter}) {text}" for letter, text in options))
        return printed


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_directive("pca-practice", ChapterPractice)
    app.add_directive("pca-revision", Revision)
    app.add_directive("pca-overview", Overview)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
