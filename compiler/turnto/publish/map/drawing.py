"""Laying a map out with Graphviz, as well as its size allows."""

import shutil
import sys
from importlib import import_module
from importlib.util import find_spec
from subprocess import PIPE, Popen

import graphviz  # type: ignore[import-untyped]

from turnto.graphs import reverse_postorder
from turnto.messages import message
from turnto.progress import stage
from turnto.publish.map.chart import Chart
from turnto.publish.map.dot import Heat, to_dot

MOST_PARAGRAPHS = 2000
BRISK = {"nslimit": "1", "nslimit1": "1"}
HASTY = BRISK | {"mclimit": "0.2"}
EFFORTS: dict[int, dict[str, str]] = {
    1_000: {},
    3_000: BRISK,
    8_000: HASTY,
    40_000: HASTY | {"splines": "line"},
}
"""Graphviz's time grows with the rows that arrows cross. Up to so many crossings, these settings."""
PNG_INCHES = "100,160"
"""At 96 dots an inch, this stays within what image viewers open."""
PYGRAPHVIZ = """
import sys, pygraphviz
graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
sys.stdout.buffer.write(graph.draw(format=sys.argv[1], prog="dot"))
"""
"""A process of its own, since Graphviz is deaf to Ctrl-C, and writes remarks of no use to an author."""


class CannotDrawError(Exception):
    """The message says why, and what to do instead."""


def draw(chart: Chart, form: str) -> bytes:
    """A picture that stands alone, with its title and key: `svg` or `png`."""
    graph = to_dot(chart, with_key=True)
    graph.attr(**settings_for(chart))
    if form == "png":
        graph.attr(size=PNG_INCHES)
    return _render(graph, form)


def inline_svg(chart: Chart, heat: Heat | None = None) -> str:
    """An `<svg>` element for a page. A paragraph's id there is `place-ID`, an arrow's `way-N`."""
    graph = to_dot(chart, heat)
    graph.attr(**settings_for(chart))
    return svg_element(graph)


def svg_element(graph: graphviz.Digraph) -> str:
    document = _render(graph, "svg").decode()
    return document[document.index("<svg") :]


def settings_for(chart: Chart) -> dict[str, str]:
    """Raises `CannotDrawError` rather than keep an author waiting for minutes."""
    if len(chart.places) <= MOST_PARAGRAPHS:
        crossings = _rows_crossed(chart)
        for most, settings in EFFORTS.items():
            if crossings <= most:
                return settings
    raise CannotDrawError(message("graphviz.too-large", paragraphs=len(chart.places), links=len(chart.ways)))


def _rows_crossed(chart: Chart) -> int:
    """An estimate, from the rows that Graphviz starts with: it turns back the arrows that close loops."""
    targets: dict[str, list[str]] = {name: [] for name in chart.places}
    sources: dict[str, list[str]] = {name: [] for name in chart.places}
    for way in chart.ways:
        targets[way.source].append(way.target)
        sources[way.target].append(way.source)
    rows: dict[str, int] = {}
    for name in reverse_postorder(sorted(targets, key=lambda name: name != chart.start), targets.__getitem__):
        rows[name] = max((rows[it] + 1 for it in sources[name] + targets[name] if it in rows), default=0)
    return sum(abs(rows[way.source] - rows[way.target]) for way in chart.ways)


@stage(message("progress.drawing"))
def _render(graph: graphviz.Digraph, form: str) -> bytes:
    """pygraphviz brings its own Graphviz, but cannot be installed on Windows on Arm or on musl."""
    if sys.platform == "emscripten":  # The studio's worker brings Graphviz as WebAssembly.
        return str(import_module("wasm_graphviz").svg(graph.source)).encode()
    if find_spec("pygraphviz"):
        program = [sys.executable, "-P", "-c", PYGRAPHVIZ, form]
    elif shutil.which("dot"):
        program = ["dot", f"-T{form}"]
    else:
        raise CannotDrawError(message("graphviz.missing"))
    source: bytes = graph.source.encode()
    with Popen(program, stdin=PIPE, stdout=PIPE, stderr=PIPE) as process:
        try:
            picture, remarks = process.communicate(source)
        finally:
            process.kill()
            process.wait()
    if process.returncode:
        cause = remarks.decode(errors="replace").strip().rpartition("\n")[2]
        raise CannotDrawError(message("graphviz.failed", cause=cause or process.returncode))
    return picture
