"""The Python that the studio loads: one archive of bytecode for each package, fetched when first imported."""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
from gzip import GzipFile
from pathlib import Path

from studio.naming import name_after_content

ROOT = Path(__file__).parent.parent
WORK = ROOT / "build" / "studio-packages"
PINNED = (
    *("annotated-types", "click", "graphviz", "jinja2", "markdown-it-py", "mdit-py-plugins", "mdurl"),
    *("pydantic", "pydantic-core", "pypdf", "rich", "ruamel.yaml", "typing-extensions"),
    *("typing-inspection", "typst"),
)
"""At their versions in constraints.txt."""
NUMPY = "numpy==2.6.0rc1"
"""The first with a wheel for Pyodide."""
FOR_PYODIDE = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32", "--only-binary=:all:")
PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
UNUSED = shutil.ignore_patterns("__pycache__", "tests", "bin", "*.dist-info", "*.pyi", "*.c", "*.h", "*.a")


def write_python(site: Path) -> None:
    _write_archives(site / "packages")
    (site / "pyodide").mkdir()
    for name in PYODIDE:
        shutil.copy(ROOT / "node_modules" / "pyodide" / name, site / "pyodide")
    shutil.copy(WORK / "python_stdlib.zip", site / "pyodide")
    for path in [site / "pyodide", *(site / "packages").iterdir()]:
        name_after_content(path)


def _write_archives(folder: Path) -> None:
    shutil.copytree(_dependencies(), folder)
    own = WORK / "own"
    shutil.rmtree(own, ignore_errors=True)
    shutil.copytree(ROOT / "compiler", own, ignore=UNUSED)
    shutil.copytree(ROOT / "themes", own / "turnto" / "themes")
    _translate_rules(own / "turnto" / "cache")
    _in_pyodide("compile_own")
    _archive_each(own, folder)


def _dependencies() -> Path:
    """Kept from one build to the next, while the pins and this file stay the same."""
    recipe = (ROOT / "constraints.txt", ROOT / "package.json", Path(__file__), ROOT / "studio/bytecode.py")
    archives = WORK / hashlib.sha256(b"".join(map(Path.read_bytes, recipe))).hexdigest()[:16]
    if not archives.exists():
        shutil.rmtree(WORK, ignore_errors=True)
        installed, used = WORK / "installed", WORK / "used"
        pins = f"--constraint={ROOT / 'constraints.txt'}"
        _install(installed, *FOR_PYODIDE, pins, *PINNED)
        _install(installed, *FOR_PYODIDE, NUMPY)
        _install(installed, pins, "markupsafe")  # It has no such wheel, and works without its C part.
        for extension in (installed / "markupsafe").glob("_speedups*"):
            extension.unlink()
        shutil.copytree(installed, used, ignore=UNUSED)
        shutil.rmtree(used / "pydantic" / "v1")
        _in_pyodide("compile_dependencies")
        _archive_each(used, WORK / "archives")
        (WORK / "archives").rename(archives)
    return archives


def _install(folder: Path, *arguments: str) -> None:
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
    subprocess.run([*pip, "--ignore-requires-python", f"--target={folder}", *arguments], check=True)


def _translate_rules(cache: Path) -> None:
    """Fills the translator's cache, which would take the browser many seconds."""
    core = ROOT / "compiler" / "turnto"
    script = "import sys; from turnto.publish.to_js.linking import faults_in; faults_in(sys.argv[1:])"
    files = [file for part in ("core", "systems", "editor/serve") for file in (core / part).rglob("[!_]*.py")]
    modules = [".".join(file.relative_to(core.parent).with_suffix("").parts) for file in files]
    environment = {**os.environ, "TURNTO_CACHE": str(cache)}
    subprocess.run([sys.executable, "-c", script, *modules], env=environment, check=True)


def _in_pyodide(function: str) -> None:
    subprocess.run(["node", Path(__file__).with_name("in-pyodide.js"), WORK, function], check=True)


def _archive_each(source: Path, folder: Path) -> None:
    """With no dates, so that an update of the studio fetches only the packages that have changed."""
    folder.mkdir(exist_ok=True)
    for entry in source.iterdir():
        target = folder / f"{entry.name.partition('.')[0]}.tar.gz"
        with GzipFile(target, "wb", mtime=0) as packed, tarfile.open(fileobj=packed, mode="w") as archive:
            archive.add(entry, entry.name, filter=lambda file: file.replace(mtime=0, deep=False))
