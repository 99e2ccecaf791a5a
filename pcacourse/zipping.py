"""Gather files into zips, for handouts, uploads, the wheel and the site."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path


def zipped(files: Mapping[str, bytes], compression: int = zipfile.ZIP_DEFLATED) -> bytes:
    """A zip whose bytes depend only on the files, so that making it again changes nothing."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100755 << 16 if content.startswith(b"#!") else 0o100644 << 16
            archive.writestr(entry, content, compression)
    return buffer.getvalue()


def unzipped(archive: bytes) -> dict[str, bytes]:
    """Only for zips of our own or from a pinned package: nothing limits the size of what comes out."""
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def package_files(folder: Path) -> dict[str, bytes]:
    """A package's files, by their paths from the folder above it."""
    return {
        path.relative_to(folder.parent).as_posix(): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }
