"""Which chapter teaches each thing that the page does or warns of."""

import re

from pcalib.analysis.html import Html, joined, tag

TITLES = {
    "02-variance": "Variance",
    "07-mahalanobis": "Mahalanobis distance",
    "09-how-many-components": "How many components?",
    "10-reading-components": "Reading components",
    "11-svd": "The SVD",
    "14-when-pca-misleads": "When PCA misleads",
    "16-preparing-a-table": "Preparing a table",
    "17-questionnaires": "Questionnaires and rotation",
    "18-spectra": "Spectra and monitoring",
    "19-genes": "Genes, groups and batches",
}
# A page, or a page and the heading of one of its sections.
TAUGHT_IN = {
    "units": ("02-variance", "10-reading-components"),
    "what to include": ("14-when-pca-misleads",),
    "influence": ("07-mahalanobis", "14-when-pca-misleads"),
    "noise": ("09-how-many-components",),
    "ties": ("14-when-pca-misleads", "09-how-many-components"),
    "rank": ("11-svd",),
    "logs": ("16-preparing-a-table#Skew and logarithms",),
    "gaps": ("16-preparing-a-table#Gaps",),
    "left out": ("16-preparing-a-table#Supplementary variables", "19-genes#The other column of the sheet"),
    "paragraph": ("16-preparing-a-table#What to report",),
    "varimax": ("17-questionnaires#Rotating the axes",),
    "loadings": ("10-reading-components", "18-spectra#When a row is a curve"),
    "spectra": ("18-spectra#When a row is a curve",),
    "limits": ("18-spectra#Two ways to be unusual",),
    "turning": ("19-genes#Which way up?",),
    "depth": ("19-genes#Counts and logs",),
    "ellipses": ("19-genes#Do the groups differ?",),
    "scores": ("10-reading-components",),
}


def see(topic: str, suffix: str | None) -> Html:
    """A sentence that links to the topic's chapters as files with this suffix, or with None names them."""
    parts: list[str] = []
    for place in TAUGHT_IN[topic]:
        page, _, heading = place.partition("#")
        title, anchor = TITLES[page], "-".join(re.findall(r"\w+", heading.lower()))
        address = f"{page}{suffix}" + f"#{anchor}" * (suffix == ".html" and bool(anchor))
        link = tag("a", title, href=address, target="_blank") if suffix else tag("em", title)
        parts += [" and " if parts else " See ", link]
    return joined([*parts, "" if title.endswith("?") else "."])
