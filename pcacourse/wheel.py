"""The pcalib wheel that students and readers download."""

import base64
import hashlib
import re
from importlib import metadata
from pathlib import Path

import pcalib
from pcacourse.zipping import package_files, zipped

DISTRIBUTION = "pca-live"


def floors() -> dict[str, str]:
    """The lowest supported version of each package that the project depends on."""
    needs = "\n".join(metadata.requires(DISTRIBUTION) or [])
    return dict(sorted(re.findall(r"^([\w-]+)>=([\d.]+)", needs, re.MULTILINE)))


def student_wheel() -> tuple[str, bytes]:
    """The file name and the bytes of a wheel of the installed pcalib, without pcacourse."""
    installed = metadata.distribution(DISTRIBUTION)
    stem = f"{DISTRIBUTION.replace('-', '_')}-{installed.version}"
    files = package_files(Path(pcalib.__file__).parent)
    info = f"{stem}.dist-info"
    for path in installed.files or []:
        if path.name == "LICENSE" and (text := path.read_text()):
            files[f"{info}/LICENSE"] = text.encode()
    files[f"{info}/METADATA"] = _metadata(installed).encode()
    files[f"{info}/WHEEL"] = (
        b"Wheel-Version: 1.0\nGenerator: pcacourse\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    )
    record = [f"{name},sha256={_digest(content)},{len(content)}" for name, content in files.items()]
    files[f"{info}/RECORD"] = "\n".join([*record, f"{info}/RECORD,,", ""]).encode()
    return f"{stem}-py3-none-any.whl", zipped(files)


def _metadata(installed: metadata.Distribution) -> str:
    """That of the installed distribution, with only the extras that a student can use."""
    extras = ("plots", "widgets", "tables", "notebooks")
    needs = [
        need
        for need in installed.requires or []
        if "extra ==" not in need or any(f'extra == "{extra}"' in need for extra in extras)
    ]
    fields = [
        "Metadata-Version: 2.1",
        *(f"{key}: {installed.metadata[key]}" for key in ("Name", "Version", "Summary", "Requires-Python")),
        *(f"Provides-Extra: {extra}" for extra in extras),
        *(f"Requires-Dist: {need}" for need in needs),
    ]
    return "\n".join([*fields, ""])


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
