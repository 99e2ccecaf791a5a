"""Which chapters each chapter needs, from the theorems that it cites and the links that it makes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

TITLE = re.compile(r"^# (.+)", re.MULTILINE)
LABEL = re.compile(r"^:label: (\S+)", re.MULTILINE)
CITED_LABEL = re.compile(r"\{prf:ref\}`(?:[^`]*<)?([\w-]+)")
LINKED_CHAPTER = re.compile(r"\]\((\d\d)-[\w-]+\.md")


@dataclass(frozen=True)
class Chapter:
    number: int
    page: str
    title: str
    needs: list[int]  # without those that these need in their turn
    mentions: list[int]  # earlier chapters that it refers to, and can be read without


def read_chapters(folder: Path, builds_on: Mapping[int, set[int]]) -> list[Chapter]:
    """A cited theorem is always needed. So is every link back, unless `builds_on` says which ones are."""
    paths = {int(path.name[:2]): path for path in sorted(folder.glob("[0-9][0-9]-*.md"))}
    chapter_of_label: dict[str, int] = {}
    before: dict[int, set[int]] = {}  # all that must be read before each chapter
    chapters = []
    for number, path in paths.items():
        text = path.read_text(encoding="utf-8")
        cited = {chapter_of_label[label] for label in CITED_LABEL.findall(text) if label in chapter_of_label}
        linked = set(map(int, LINKED_CHAPTER.findall(text))) & before.keys()
        used = cited | (linked & builds_on.get(number, linked))
        implied = {earlier for each in used for earlier in before[each]}
        before[number] = used | implied
        chapter_of_label |= dict.fromkeys(LABEL.findall(text), number)

        needs, mentions = sorted(used - implied), sorted(linked - before[number])
        chapters.append(Chapter(number, path.stem, TITLE.findall(text)[0], needs, mentions))
    return chapters
