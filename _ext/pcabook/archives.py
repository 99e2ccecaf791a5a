"""Packs the browser's Python packages as bytecode: an archive for each list in runtime/packages/."""

import re
import sys
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_LZMA, ZIP_STORED

from pcabook import runtime
from pcacourse import zipping
from pcacourse.zipping import unzipped, zipped

Files = Mapping[str, bytes]

LISTS = runtime.MANIFEST / "packages"
BROWSER_PYTHON = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
NOT_NEEDED = re.compile(
    r"/(tests|benchmarks|f2py|include|_pyinstaller|_examples)/|\.(pyi|pxd|a|h|c)$|_tests\.cpython|/$"
)
COMPILER = [runtime.MANIFEST / name for name in ("compile.mjs", "bytecode.py", "package.json")]


def pack(files: Files) -> bytes:
    """A zip within a zip. Compressed as one, with LZMA, the files take 40% less room than one by one."""
    return zipped({"contents.zip": zipped(files, ZIP_STORED)}, ZIP_LZMA)


def unpack(archive: Path) -> Files:
    return unzipped(unzipped(archive.read_bytes())["contents.zip"])


def _make(requirements: Path, work: Path) -> None:
    wheels, archive = work / "wheels", work / f"{requirements.stem}.zip"
    download = ["download", "--no-deps", "--only-binary=:all:", *BROWSER_PYTHON, "-d", str(wheels)]
    runtime.run([sys.executable, "-m", "pip", *download, "-r", str(requirements)], work)
    files = {
        name: content
        for wheel in sorted(wheels.glob("*.whl"))
        for name, content in unzipped(wheel.read_bytes()).items()
        if not NOT_NEEDED.search(name)
    }
    archive.write_bytes(zipped(files, ZIP_STORED))
    runtime.run(["node", "compile.mjs", str(archive)], runtime.prepared())
    archive.write_bytes(pack(unzipped(archive.read_bytes())))


def packed(name: str) -> Path:
    """The archive of the wheels that ``runtime/packages/<name>.txt`` lists. They are in wheels/ beside it."""
    requirements = LISTS / f"{name}.txt"
    sources = [requirements, *COMPILER, Path(__file__), Path(zipping.__file__)]
    return runtime.cached(name, sources, lambda work: _make(requirements, work)) / f"{name}.zip"


def every_archive() -> list[Path]:
    return [packed(requirements.stem) for requirements in sorted(LISTS.glob("*.txt"))]
