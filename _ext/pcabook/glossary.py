"""Lets a reader see a term's definition where a page first uses it, without leaving the page."""

import re
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform

GLOSSARY = Path(__file__).parents[2] / "chapters" / "glossary.md"
ENTRY = re.compile(r"\*\*(.+?)\*\*(?: \((.+?)\))?\. (.+) \[(Chapter \d+)\]\((.+)\.md\)")
# These are on nearly every line, or have an everyday sense that the book also uses.
UNMARKED = {"feature", "variable", "observation", "rank", "score", "share", "variance", "correlation"}
RUNNING_TEXT = (
    nodes.emphasis,
    nodes.paragraph,
    nodes.list_item,
    nodes.Sequential,
    nodes.section,
    nodes.document,
)
MARKED = re.compile(r'<span class="pca-term-(\d+)">([^<]+)</span>([.,;:?!)]*)')


class Entry(NamedTuple):
    term: str
    names: tuple[str, ...]
    definition: str
    chapter: str
    page: str


def entries(text: str) -> list[Entry]:
    """Each paragraph that starts in bold is ``**Term** (other, names). Definition. [Chapter N](page.md)``."""
    found = []
    for paragraph in (" ".join(part.split()) for part in text.split("\n\n") if part.startswith("**")):
        entry = ENTRY.fullmatch(paragraph.replace("'", "’"))
        if not entry:
            raise ValueError(f"This entry of the glossary is not in the form of the others: {paragraph}")
        term, others, definition, chapter, page = entry.groups()
        found.append(Entry(term, (term, *(others.split(", ") if others else ())), definition, chapter, page))
    return found


def _card(number: int, entry: Entry) -> str:
    return (
        f'<div class="pca-definition" id="definition-{number}" popover>'
        f"<strong>{escape(entry.term)}.</strong> {escape(entry.definition)} "
        f'<a href="{entry.page}.html">{entry.chapter}</a></div>'
    )


def _is_running_text(node: nodes.Node) -> bool:
    """Not in a heading, link, formula, box, exercise or output."""
    return node.parent is None or (isinstance(node.parent, RUNNING_TEXT) and _is_running_text(node.parent))


def _any_of(terms: list[str]) -> re.Pattern[str]:
    """Matches a whole term, perhaps in the plural or broken over two lines."""
    longest_first = sorted(terms, key=len, reverse=True)
    names = "|".join(r"\s+".join(map(re.escape, name.split())) for name in longest_first)
    return re.compile(rf"(?<![\w-])({names})s?(?![\w’-])", re.IGNORECASE)


def mark_terms(doctree: nodes.document, page: str, glossary: list[Entry]) -> list[Entry]:
    """Wraps the first use of each term that the page does not itself teach. Returns those terms, in order."""
    by_name = {name.lower(): entry for entry in glossary for name in entry.names}
    term = _any_of(list(by_name))
    marked: list[Entry] = []
    for text in list(filter(_is_running_text, doctree.findall(nodes.Text))):
        pieces: list[nodes.Node] = []
        done = 0
        for use in term.finditer(text):
            name = " ".join(use[1].lower().split())
            entry = by_name[name]
            if name not in UNMARKED and entry.page != page and entry not in marked:
                pieces.append(nodes.Text(text[done : use.start()]))
                pieces.append(nodes.inline("", use[0], classes=[f"pca-term-{len(marked)}"]))
                marked.append(entry)
                done = use.end()
        if pieces:
            text.parent.replace(text, [*pieces, nodes.Text(text[done:])])
    return marked


class MarkTerms(SphinxPostTransform):
    builders = ("html",)
    default_priority = 1  # before exercises are lifted out of their cells, and look like running text

    def run(self, **kwargs: Any) -> None:
        page = Path(self.env.docname).name
        if page[0].isdigit() or page == "questions":
            glossary = entries(GLOSSARY.read_text(encoding="utf-8"))
            self.document["pca_terms"] = mark_terms(self.document, page, glossary)


def add_definitions(_app: Sphinx, _page: str, _template: str, context: dict[str, Any], doctree: Any) -> None:
    if doctree is None or "pca_terms" not in doctree:
        return
    # A browser may break the line straight after a button, so tie it to its full stop.
    button = r'<button type="button" class="pca-term" popovertarget="definition-\1">\2</button>'
    tied = rf'<span class="pca-unbroken">{button}\3</span>'
    cards = [_card(number, entry) for number, entry in enumerate(doctree["pca_terms"])]
    context["body"] = MARKED.sub(tied, context["body"]) + "".join(cards)


def pages_to_write_again(_app: Sphinx, env: BuildEnvironment) -> set[str]:
    """All of them, if the glossary has changed since the last build. Their cells need not run again."""
    text = GLOSSARY.read_text(encoding="utf-8")
    earlier, vars(env)["pca_glossary"] = vars(env).get("pca_glossary"), text
    return set() if text == earlier else env.found_docs


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("env-updated", pages_to_write_again)
    app.add_post_transform(MarkTerms)
    app.connect("html-page-context", add_definitions, priority=700)  # the lectures and search get plain words
    return {"parallel_read_safe": True, "parallel_write_safe": True}
