"""Decides which parts of a chapter go into its lecture, and in what order."""

import re
from collections.abc import Iterator
from itertools import takewhile

from bs4 import Tag

from pcabook.screens import making
from pcabook.screens.making import Screen

DISPLAY = "div.math, table, .pst-scrollable-table-container"
HEADING = ":scope > :is(h1, h2, h3)"
MID_SENTENCE = re.compile(r"(?!sympy|numpy|scipy|scikit)[a-z]")
INVITATION = "Try it."  # to edit a cell, whose code a lecture does not show
LONGEST_POINTER = 200  # characters

Thought = list[Tag]


def _blocks(section: Tag) -> Iterator[Tag]:
    for block in section.select(":scope > :not(h1, h2, h3, span)"):
        if block.css.match(".pca-explanation"):
            yield from _blocks(block)
        elif not (block.name == "p" and block.get_text().startswith(INVITATION)):
            yield block


def _thoughts(section: Tag) -> list[Thought]:
    """The section's blocks, with each paragraph joined to its formulas and to the rest of its sentence."""
    thoughts: list[Thought] = []
    for block in _blocks(section):
        carries_on = block.css.match(DISPLAY) or (
            block.name == "p" and MID_SENTENCE.match(block.decode_contents())
        )
        if carries_on and thoughts and thoughts[-1][0].name == "p":
            thoughts[-1].append(block)
        else:
            thoughts.append([block])
    return thoughts


def _prose_length(following: list[Thought]) -> int:
    """How many thoughts pass before the next cell, box or section."""
    return len(list(takewhile(lambda thought: thought[0].name == "p", following)))


def _only_introduces_code(thoughts: list[Thought]) -> bool:
    """Whether a section opens with a mere pointer to a cell, which would point at nothing in a lecture."""
    is_before_cell = len(thoughts) > 1 and thoughts[1][0].css.match(".cell")
    return is_before_cell and len(thoughts[0][0].get_text()) < LONGEST_POINTER


def _essential(thoughts: list[Thought]) -> set[int]:
    """The places of the thoughts that open the section, define, or explain a theorem or a prediction."""
    places = {place for place, thought in enumerate(thoughts) if len(thought) > 1}
    if not _only_introduces_code(thoughts):
        places.add(0)
    for place, (block, *_) in enumerate(thoughts):
        if block.name == "p" and (block.strong or block.css.closest(".pca-explanation")):
            places.add(place)
        elif block.css.match("div.proof:not(.definition)"):
            places |= set(range(place + 1, place + 1 + _prose_length(thoughts[place + 1 :])))
            if thoughts[place - 1][0].select_one(".math"):  # it may name the theorem's symbols
                places.add(place - 1)
        elif block.css.match(".tag_derivation, div.definition"):
            places.add(place - 1)
    return places


def _section(section: Tag) -> list[Screen]:
    heading = making.inside(making.part(section, HEADING))
    thoughts = _thoughts(section)
    essential = _essential(thoughts)
    screens: list[Screen] = []
    prediction = None
    for place, thought in enumerate(thoughts):
        block, before, after = thought[0], thoughts[place - 1], thoughts[place + 1 : place + 2]
        if block.name == "section":
            screens += _section(block)
        elif block.name == "p":
            leads_into_derivation = after and after[0][0].css.match(".tag_derivation")
            if place in essential and not leads_into_derivation:
                screens += making.argument(heading, thought)
        elif block.css.match(".tag_derivation"):
            lead = before if place and before[0].name == "p" else []
            screens += making.argument(heading, [*lead, *block.select(".cell_output > *")], "derivation")
        elif block.css.match("div.proof"):
            screens.append(making.statement(block))
        elif block.css.match(".pca-proof"):
            screens += making.argument(heading, list(block.select(":scope > :not(span)")), "proof")
        elif block.css.match(".pca-prediction"):
            prediction = block
            screens.append(making.prediction(block, is_answered=False))
        elif block.css.match(".pca-caption"):
            screens.append(making.captioned_figure(before[0], block))
            screens += [making.prediction(prediction, is_answered=True)] if prediction else []
            prediction = None
        elif block.css.match(".pca-exercise"):
            screens += making.question(block)
    return screens


def lecture(chapter: Tag) -> list[Screen]:
    """The opening question, the sections in order, the closing questions, and last the summary."""
    screens = [making.opening(making.part(chapter, HEADING), making.part(chapter, ":scope > p"))]
    ending: list[Screen] = []
    for section in chapter.select(":scope > section:not(#practice, #sources)"):
        if section["id"] == "summary":
            ending = making.summary(making.inside(making.part(section, HEADING)), making.part(section, "ul"))
        if section["id"] in ("summary", "exercises"):
            screens += [
                screen for card in section.select(".pca-exercise") for screen in making.question(card)
            ]
        else:
            screens += _section(section)
    return screens + ending
