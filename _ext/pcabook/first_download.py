"""Splits the standard library and numpy, so that a figure waits only for the modules that figures import.

pyodide/python_stdlib.zip   what Python needs to boot
numpy.zip                   what importing numpy adds
figures.zip                 what drawing the figures adds, such as numpy.random
rest.zip                    everything else
"""

import json
from functools import partial
from pathlib import Path

import pcalib
from pcabook import archives, runtime
from pcacourse.zipping import unzipped, zipped

LIBRARY = Path(pcalib.__file__).parent
BRIDGE = Path(__file__).parents[1] / "assets" / "bridge.py"
STANDARD_LIBRARY = Path("pyodide", "python_stdlib.zip")


def module_of(file: str) -> str | None:
    """Such as ``numpy.linalg`` for ``numpy/linalg/__init__.pyc``."""
    if not file.endswith((".pyc", ".so")):
        return None
    return file.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def _trace(work: Path) -> None:
    given = [BRIDGE, LIBRARY, archives.packed("numpy")]
    found = json.loads(runtime.run(["node", "trace.mjs", *map(str, given)], runtime.prepared()))
    # Without pcalib's own, the lists seldom change, and nothing need be packed again.
    lists = {stage: sorted(name for name in found[stage] if not name.startswith("pcalib")) for stage in found}
    (work / "modules.json").write_text(json.dumps(lists))


def _split(trace: Path, work: Path) -> None:
    needed = json.loads(trace.read_text())
    standard = unzipped((runtime.prepared() / "site" / STANDARD_LIBRARY).read_bytes())
    parts: dict[str, dict[str, bytes]] = {stage: {} for stage in [*needed, "rest"]}
    for file, content in {**standard, **archives.unpack(archives.packed("numpy"))}.items():
        module = module_of(file)
        parts[next((stage for stage in needed if module in needed[stage]), "rest")][file] = content
    (work / STANDARD_LIBRARY).parent.mkdir()
    (work / STANDARD_LIBRARY).write_bytes(zipped(parts.pop("boot")))
    for stage, files in parts.items():
        (work / f"{stage}.zip").write_bytes(archives.pack(files))
    (work / "rest.json").write_text(json.dumps(sorted(filter(None, map(module_of, parts["rest"])))))


def split() -> Path:
    """The folder of the four archives, and of rest.json, which lists the modules of the last."""
    whole = [runtime.prepared() / "site" / STANDARD_LIBRARY, archives.packed("numpy"), Path(__file__)]
    tracing = [runtime.MANIFEST / "trace.mjs", BRIDGE, *sorted(LIBRARY.rglob("*.py"))]
    trace = runtime.cached("trace", whole + tracing, _trace) / "modules.json"
    return runtime.cached("split", [*whole, trace], partial(_split, trace))
