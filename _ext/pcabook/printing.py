"""What the PDF needs beyond Sphinx's own LaTeX: vector stills, captions, page numbers and tidy tables."""

import subprocess
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.transforms.post_transforms.images import ImageConverter

from pcabook.assets import ASSETS
from pcabook.exercises import latex


def svg_to_pdf(source: str | Path, target: str | Path) -> None:
    pdf = subprocess.run(["rsvg-convert", "--format=pdf", source], check=True, stdout=subprocess.PIPE).stdout
    # librsvg asks for pixels to be blurred. The word that replaces "true" must be as long, to keep offsets.
    Path(target).write_bytes(pdf.replace(b"/Interpolate true", b"/Interpolate null"))


class SvgToPdf(ImageConverter):
    conversion_rules = [("image/svg+xml", "application/pdf")]

    def is_available(self) -> bool:
        return True

    def convert(self, source: str, target: str) -> bool:
        svg_to_pdf(source, target)
        return True


class InPrint(SphinxPostTransform):
    default_priority = 100
    formats = ("latex",)


def _remove_with_wrappers(node: nodes.Element) -> None:
    """An emptied cell would still take up room on the page."""
    while len(node.parent) == 1:
        node = node.parent
    node.parent.remove(node)


class JoinCaptions(InPrint):
    """Make one block of each caption and the picture before it."""

    def run(self, **kwargs: Any) -> None:
        for caption in list(self.document.findall(nodes.admonition)):
            if "pca-caption" not in caption["classes"]:
                continue
            earlier = reversed(caption.parent[: caption.parent.index(caption)])
            picture = next(image for node in earlier for image in node.findall(nodes.image))
            _remove_with_wrappers(picture)
            title, *text = caption.children
            opening = [latex("\n\\begin{pcapicture}"), picture, latex(r"\end{pcapicture}\begin{pcacaption}")]
            heading = nodes.paragraph("", "", nodes.strong("", "", *title.children))
            caption.replace_self([nodes.comment(), *opening, heading, *text, latex("\\end{pcacaption}\n")])


class ShortenPractice(InPrint):
    """A chapter's "Practice" is only a pointer in print, and needs no section of its own."""

    def run(self, **kwargs: Any) -> None:
        for pointer in list(self.document.findall(nodes.raw)):
            if pointer.astext().startswith(r"\pcapractice"):
                section = pointer.parent
                while not isinstance(section, nodes.section):
                    section = section.parent
                section.parent.replace(section, pointer)


class NumberLinks(InPrint):
    """A link to a section of another chapter gives its page, since paper cannot be pressed."""

    def run(self, **kwargs: Any) -> None:
        for link in list(self.document.findall(nodes.reference)):
            page, _, section = link.get("refuri", "").partition("#")
            names_a_section = any("std-ref" in words["classes"] for words in link.findall(nodes.inline))
            if page.startswith("%") and section and names_a_section:
                number = latex(rf" (p.~\pageref{{{page[1:]}:{section}}})")
                link.parent.insert(link.parent.index(link) + 1, number)


class AlignTables(InPrint):
    """Sphinx's LaTeX ignores the alignment of a Markdown table, and gives an empty cell two lines."""

    def run(self, **kwargs: Any) -> None:
        for table in list(self.document.findall(nodes.table)):
            headings = next(table.findall(nodes.row)).findall(nodes.entry)
            columns = "".join("R" if "text-right" in cell["classes"] else "L" for cell in headings)
            table.parent.insert(table.parent.index(table), addnodes.tabular_col_spec(spec=columns))
            for paragraph in list(table.findall(nodes.paragraph)):
                if not paragraph.children:
                    paragraph.parent.remove(paragraph)


def add_logo(app: Sphinx, error: Exception | None) -> None:
    if app.builder.format == "latex" and error is None:
        svg_to_pdf(ASSETS / "logo.svg", Path(app.outdir) / "logo.pdf")


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_post_transform(SvgToPdf)
    for transform in (JoinCaptions, ShortenPractice, NumberLinks, AlignTables):
        app.add_post_transform(transform)
    app.connect("build-finished", add_logo)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
