"""Exercises in the built book. `ask` writes the directive `pca-exercise`; `pca-solutions` ends the PDF."""

from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import SphinxDirective

from pcabook import exercise_html
from pcalib.exercises.kit import Choice, Code, catalogue
from pcalib.exercises.kit.catalogue import Entry


class ExerciseNode(nodes.General, nodes.Element):
    """Holds one exercise until it has been lifted out of its notebook cell."""


def html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")


def latex(text: str) -> nodes.raw:
    return nodes.raw("", text, format="latex")


def only(builder: str, *children: nodes.Node) -> addnodes.only:
    return addnodes.only("", *children, expr=builder)


def printed_heading(title: str, label: str, half: str) -> list[nodes.Node]:
    """The title of a "question" or a "solution" in the PDF, with the page of its other half at the right."""
    other = "solution" if half == "question" else "question"
    pointer = latex(rf"\pcapointer{{{other.capitalize()}}}{{{label}-{other}}}")
    return [
        latex(rf"\par\medskip\needspace{{5\baselineskip}}\phantomsection\label{{{label}-{half}}}"),
        nodes.paragraph("", "", nodes.strong(text=title), pointer),
    ]


def _exercise_heading(entry: Entry, half: str) -> list[nodes.Node]:
    title = f"Exercise {entry.number}. {entry.exercise.title}"
    return printed_heading(title, exercise_html.anchor(entry), half)


class MarkdownDirective(SphinxDirective):
    def blocks(self, markdown: str) -> list[nodes.Node]:
        return self.parse_text_to_nodes(markdown)

    def phrase(self, markdown: str) -> nodes.inline:
        return nodes.inline("", "", *self.parse_inline(markdown)[0])


class ExerciseDirective(MarkdownDirective):
    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        entry = catalogue.find(self.arguments[0])
        exercise = entry.exercise
        return [
            ExerciseNode(
                "",
                html(exercise_html.opening(entry)),
                only("latex", *_exercise_heading(entry, "question")),
                *self.blocks(exercise.prompt),
                only("latex", *self.blocks(printed_field(entry))),
                only(
                    "html",
                    html('<form method="dialog" autocomplete="off">'),  # without scripts, Enter does nothing
                    *self.field(entry),
                    html(exercise_html.actions(exercise) + "</form>" + exercise_html.OTHER_ANSWERS),
                    *self.folded("Hint", exercise.hint),
                    *self.folded("Solution", exercise.worked_solution),
                ),
                html("</div>"),
            )
        ]

    def field(self, entry: Entry) -> list[nodes.Node]:
        exercise = entry.exercise
        if not isinstance(exercise, Choice):
            return [html(exercise_html.field(entry))]
        options: list[nodes.Node] = [html('<div role="radiogroup" aria-label="Options">')]
        for letter, text in exercise.lettered.items():
            opening = exercise_html.option_opening(entry, letter, exercise.check(letter))
            options += [html(opening), self.phrase(text), html("</span></label>")]
        return [*options, html("</div>")]

    def folded(self, summary: str, markdown: str) -> list[nodes.Node]:
        opening = f'<details class="pca-exercise-{summary.lower()}"><summary>{summary}</summary>'
        return [html(opening), *self.blocks(markdown), html("</details>")]


def printed_field(entry: Entry) -> str:
    exercise = entry.exercise
    if isinstance(exercise, Choice):
        return "\n\n".join(f"({letter}) {text}" for letter, text in exercise.lettered.items())
    return f"```python\n{exercise.starter}\n```" if isinstance(exercise, Code) else ""


class SolutionsDirective(MarkdownDirective):
    def run(self) -> list[nodes.Node]:
        printed: list[nodes.Node] = []
        for entry in catalogue.entries():
            exercise = entry.exercise
            printed += _exercise_heading(entry, "solution")
            printed += self.blocks(f"*Hint.* {exercise.hint}")
            printed.append(latex(r"\needspace{5\baselineskip}"))
            gap = "\n\n" if isinstance(exercise, Code) or exercise.solution.startswith("$$") else " "
            printed += self.blocks(f"*Solution.*{gap}{exercise.worked_solution}")
            if isinstance(exercise, Choice):
                wrong = [letter for letter in exercise.lettered if letter != exercise.answer]
                printed += self.blocks(" ".join(f"*Not ({x}).* {exercise.check(x).message}" for x in wrong))
        return [only("latex", *printed)]


class LiftExercises(SphinxPostTransform):
    """Move exercises out of the cells that asked them, which are styled as program output."""

    default_priority = 5  # just after myst-nb has chosen which form of each output to keep

    def run(self, **kwargs: Any) -> None:
        exercises = list(self.document.findall(ExerciseNode))
        if exercises:
            exercises[-1].append(html(exercise_html.PROGRESS))
        for exercise in reversed(exercises):
            outputs = exercise.parent
            if outputs.get("nb_element") != "cell_code_output":
                exercise.replace_self(exercise.children)
                continue
            cell = outputs.parent
            outputs.remove(exercise)
            after = cell.parent.index(cell) + 1
            cell.parent[after:after] = exercise.children
            for emptied in (outputs, cell):
                if not emptied.children:
                    emptied.parent.remove(emptied)


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_directive("pca-exercise", ExerciseDirective)
    app.add_directive("pca-solutions", SolutionsDirective)
    app.add_post_transform(LiftExercises)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
