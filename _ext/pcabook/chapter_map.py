"""The `pca-chapter-map` directive. Its line `14: 7 11` says which of chapter 14's links back are needed."""

from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from pcabook.prerequisites import Chapter, read_chapters

ROW, LANE, RADIUS, LETTER = 42, 24, 11, 7.6  # pixels
LANE_COLOURS = ("pc2", "pc1", "pc3", "first", "pc4", "third", "second")


class ChapterMap(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        self.env.note_reread()  # any chapter may have changed, or be new
        lines = (line.split(":") for line in self.content if line.strip())
        builds_on = {int(number): set(map(int, needs.split())) for number, needs in lines}
        chapters = read_chapters(Path(self.env.doc2path(self.env.docname)).parent, builds_on)
        items = (nodes.paragraph(text=f"{c.title}: {_caption(c)}") for c in chapters)
        in_print = nodes.enumerated_list("", *(nodes.list_item("", item) for item in items))
        return [nodes.raw("", drawing(chapters), format="html"), addnodes.only("", in_print, expr="latex")]


def lanes(chapters: list[Chapter]) -> dict[int, int]:
    """A chapter's line runs down its lane to the last chapter that needs it, which may take the lane on."""
    last = {need: chapter.number for chapter in chapters for need in chapter.needs}
    lane: dict[int, int] = {}
    for chapter in chapters:
        busy = {lane[each] for each in lane if last.get(each, 0) > chapter.number}
        free = [lane[need] for need in chapter.needs if lane[need] not in busy]
        lane[chapter.number] = min(free or set(range(len(chapters))) - busy)
    return lane


def drawing(chapters: list[Chapter]) -> str:
    lane = lanes(chapters)
    place = {c.number: (LANE * (lane[c.number] + 0.5), ROW * (row + 0.5)) for row, c in enumerate(chapters)}
    colour = {number: f"var(--pca-{LANE_COLOURS[at % len(LANE_COLOURS)]})" for number, at in lane.items()}
    left = LANE * (max(lane.values()) + 1) + 8
    width = round(left + LETTER * max(len(chapter.title) for chapter in chapters))
    lines = [
        f'<path d="{_line(place[need], place[chapter.number])}" stroke="{colour[need]}"/>'
        for chapter in chapters
        for need in chapter.needs
    ]
    guides = [f'<path class="guide" d="M{x} {y}H{left - 6}"/>' for x, y in place.values()]
    stops = [_stop(chapter, *place[chapter.number], left, colour[chapter.number]) for chapter in chapters]
    return (
        f'<svg class="pca-chapter-map" viewBox="0 0 {width} {ROW * len(chapters)}" '
        f'width="{round(1.1 * width)}" role="group" aria-label="Which chapters each chapter needs">'
        f"{''.join(guides + lines + stops)}</svg>"
    )


def _line(start: tuple[float, float], end: tuple[float, float]) -> str:
    (x, y), (to_x, to_y) = start, end
    bend = 10 * ((to_x > x) - (to_x < x))
    return f"M{x} {y}V{to_y - 10}q0 10 {bend} 10H{to_x}"


def _stop(chapter: Chapter, x: float, y: float, left: int, colour: str) -> str:
    return (
        f'<a href="{chapter.page}.html"><circle cx="{x}" cy="{y}" r="{RADIUS}" fill="{colour}"/>'
        f'<text class="number" x="{x}" y="{y + 4}">{chapter.number}</text>'
        f'<text x="{left}" y="{y - 2}">{escape(chapter.title)}</text>'
        f'<text class="needs" x="{left}" y="{y + 13}">{_caption(chapter)}</text></a>'
    )


def _caption(chapter: Chapter) -> str:
    lists = {"needs": chapter.needs, "mentions": chapter.mentions}
    parts = [f"{verb} {', '.join(map(str, numbers))}" for verb, numbers in lists.items() if numbers]
    return "; ".join(parts) or "needs no other"


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_directive("pca-chapter-map", ChapterMap)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
