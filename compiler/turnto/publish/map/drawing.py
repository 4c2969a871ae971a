"""Laying a map out with Graphviz, as well as its size allows."""

import re
import shutil
import sys
from collections.abc import Sequence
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
BRISK = {"nslimit": "0.3", "nslimit1": "1"}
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
BETWEEN_GRAPHS = "\n\n"
PYGRAPHVIZ = """
import sys, pygraphviz
for source in sys.stdin.buffer.read().decode().split(sys.argv[2]):
    sys.stdout.buffer.write(pygraphviz.AGraph(string=source).draw(format=sys.argv[1], prog="dot"))
"""
"""A process of its own, since Graphviz is deaf to Ctrl-C, and writes remarks of no use to an author."""


class CannotDrawError(Exception):
    """The message says why, and what to do instead."""


def draw(chart: Chart, form: str) -> bytes:
    """A picture that stands alone, with its title and key: `svg` or `png`."""
    graph = graph_of(chart, with_key=True)
    if form == "png":
        graph.attr(size=PNG_INCHES)
    return _render([graph], form)


def graph_of(chart: Chart, heat: Heat | None = None, with_key: bool = False) -> graphviz.Digraph:
    """Making room for labels doubles Graphviz's rows, so a large map has them added afterwards."""
    settings = settings_for(chart)
    graph = to_dot(chart, heat, with_key, "xlabel" if settings else "label")
    graph.attr(**settings)
    return graph


def svg_elements(*graphs: graphviz.Digraph) -> list[str]:
    """For a page. A paragraph's id there is `place-ID`, an arrow's `way-N`."""
    return re.findall("<svg.*?</svg>", _render(graphs, "svg").decode(), re.DOTALL)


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
def _render(graphs: Sequence[graphviz.Digraph], form: str) -> bytes:
    """pygraphviz brings its own Graphviz, but cannot be installed on Windows on Arm or on musl."""
    if sys.platform == "emscripten":  # The studio's worker brings Graphviz as WebAssembly.
        return "".join(str(import_module("wasm_graphviz").svg(graph.source)) for graph in graphs).encode()
    if find_spec("pygraphviz"):
        program = [sys.executable, "-P", "-c", PYGRAPHVIZ, form, BETWEEN_GRAPHS]
    elif shutil.which("dot"):
        program = ["dot", f"-T{form}"]
    else:
        raise CannotDrawError(message("graphviz.missing"))
    source = BETWEEN_GRAPHS.join(graph.source for graph in graphs).encode()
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
