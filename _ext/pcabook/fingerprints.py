"""Names what pages load after its contents, so that no cache can serve an old file to a new page.

While the build runs, the book's files are in _static/pca/. At its end that folder becomes
_static/pca-<digest>/, which covers whatever they in turn import or fetch by a relative address.
"""

import re
import shutil
from collections.abc import Iterable
from functools import cache, partial
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from pcabook.assets import FOLDER
from pcacourse.records.store import digest

OWN_FOLDER = re.compile(rf"_static/{FOLDER}(-[0-9a-f]{{12}})?\b(?![-.])")
# Sphinx and the theme put a query on most of their addresses, but not on all.
UNMARKED = re.compile(r'(<(?:script|link|img)\b[^>]*?\s(?:src|href)=")([^":?#]+)(?:\?contents=\w+)?(?=")')


def _digest(parts: Iterable[bytes]) -> str:
    return digest(*parts)[:12]


def _folder_digest(folder: Path) -> str:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return _digest(path.relative_to(folder).as_posix().encode() + path.read_bytes() for path in files)


def reopen(site: Path) -> None:
    """Give the folder its plain name again, so that a later build adds to it."""
    plain = site / "_static" / FOLDER
    for named in site.glob(f"_static/{FOLDER}-*/"):
        shutil.rmtree(plain, ignore_errors=True)
        named.rename(plain)


def fingerprint(site: Path) -> None:
    """Rename the folder, and mend every page, also those that this build did not write."""
    plain = site / "_static" / FOLDER
    named = plain.rename(plain.with_name(f"{FOLDER}-{_folder_digest(plain)}"))
    file_digest = cache(lambda file: _digest([file.read_bytes()]))

    def marked(page: Path, found: re.Match[str]) -> str:
        file = (page.parent / found[2]).resolve()
        if file.suffix == ".html" or named.name in file.parts or not file.is_file():
            return found[0]
        return f"{found[1]}{found[2]}?contents={file_digest(file)}"

    for page in site.rglob("*.html"):
        if not page.is_relative_to(site / "_static"):
            html = OWN_FOLDER.sub(f"_static/{named.name}", page.read_text(encoding="utf-8"))
            page.write_text(UNMARKED.sub(partial(marked, page), html), encoding="utf-8")


def _on_start(app: Sphinx) -> None:
    reopen(Path(app.outdir))


def _on_finish(app: Sphinx, _error: Exception | None) -> None:
    # When a handler of this event fails, Sphinx sends the event again.
    if Path(app.outdir, "_static", FOLDER).exists():
        fingerprint(Path(app.outdir))


def setup(app: Sphinx) -> dict[str, Any]:
    # Before any other part writes into the folder, and after all have.
    app.connect("builder-inited", _on_start, priority=1)
    app.connect("build-finished", _on_finish, priority=998)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
