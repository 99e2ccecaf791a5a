"""One reader's table, and the replies to what the view asks about it."""

import json
from functools import cache
from typing import Any

from pcalib.analysis import controls, form
from pcalib.analysis.carrying import carried
from pcalib.analysis.exports import export
from pcalib.analysis.fit import Fit
from pcalib.analysis.html import Html, tag
from pcalib.analysis.paragraph import summary
from pcalib.analysis.raw_grid import Attempt
from pcalib.analysis.results import Analysis
from pcalib.analysis.screen import Screen
from pcalib.analysis.settings import Settings, first_settings, read_settings
from pcalib.analysis.source import Source, from_example

Message = dict[str, Any]


class Session:
    """A reply maps the names of the page's parts to their new HTML, beside a `status` in words."""

    def __init__(self, chapter_suffix: str | None = ".html") -> None:
        self.chapter_suffix = chapter_suffix
        self.source: Source = from_example("penguins")
        self._fit: Fit | None = None
        self._last: dict[bool, tuple[Message, Source]] = {}  # the settings as they were, turned and not

    def page(self) -> Html:
        """The whole page, with the current table already analysed."""
        parts = self._opened(first_settings(self.source))["parts"]
        return tag(
            "div",
            tag("div.opener", form.opener()),
            tag("p.status", role="status"),
            tag("div", data_part="problem", role="alert"),
            *(tag("div", parts[name], data_part=name) for name in ("account", "settings", "results")),
            **{"class": "pca-analysis tex2jax_ignore mathjax_ignore", "data_lm_suppress_shortcuts": "true"},
        )

    def respond(self, request: Message, data: bytes = b"") -> Message:
        if request["action"] == "download":
            return self._download(request["name"], read_settings(request["settings"], self.source))
        if request["action"] == "analyse":
            return self._analysed(read_settings(request["settings"], self.source))
        attempt = Attempt(data, request["name"], request["options"]) if request["action"] == "file" else None
        if fields := request.get("settings"):  # they come with a correction to the last file
            self._last[self.source.is_turned] = fields, self.source
        else:
            self._last.clear()
        before = self.source
        try:
            if attempt:
                self.source = attempt.source()
            else:
                self.source = from_example(request["name"])
        except ValueError as error:
            # The last table's results go, or they could be taken for this one's.
            parts = {"problem": form.problem(error), "settings": "", "results": ""}
            return {"parts": parts | {"account": attempt.html(is_open=True) if attempt else ""}}
        grid = attempt.html(is_open=False) if attempt else None
        if fields:
            changed = carried(*self._last.get(self.source.is_turned, (fields, before)), self.source)
            return self._opened(read_settings(fields | changed, self.source), grid) | {"carried": changed}
        return self._opened(first_settings(self.source), grid)

    def _opened(self, settings: Settings, grid: Html | None = None) -> Message:
        reply = self._analysed(settings)
        reply["parts"] |= {
            "account": form.account(self.source, grid),
            "settings": controls.settings(self.source, reply.get("k", 1), self.chapter_suffix),
        }
        return reply

    def _analysed(self, settings: Settings) -> Message:
        try:
            analysis = self._analysis(settings)
            results = Screen(analysis, self.chapter_suffix).results()
        except ValueError as error:
            return {"parts": {"problem": "", "results": tag("div", form.problem(error), role="alert")}}
        return {
            "parts": {"problem": "", "results": results},
            "status": summary(analysis),
            "k": analysis.k,
            "rank": analysis.fit.model.n_components,
            "axes": analysis.axes,
            "rotated": analysis.rotated,
        }

    def _download(self, name: str, settings: Settings) -> Message:
        try:
            return {"text": export(self._analysis(settings), name)}
        except ValueError as error:
            return {"refusal": str(error)}

    def _analysis(self, settings: Settings) -> Analysis:
        fit = self._fit
        if not fit or fit.source is not self.source or fit.preparation != settings.preparation:
            fit = self._fit = Fit(self.source, settings.preparation)
        return Analysis(fit, settings)


_page_session = cache(Session)


def respond(request: str, data: bytes = b"") -> str:
    """The entry for the static site, whose worker serves one page."""
    return json.dumps(_page_session().respond(json.loads(request), data))
