"""Manuscripts written in a test, and their trees in a form that is short enough to compare."""

import re
import tempfile
from pathlib import Path

from turnto.parsing.syntax.manuscript import read_manuscript
from turnto.parsing.tree import Choice, Conditional, Prose

OTHER_PARAGRAPHS = "\n\n## 2\n@end\n## 3\n@end\n## 12\n@end\n## Dark cave\n@end\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def read(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "book.md")
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_manuscript(path)


def clean(text):
    manuscript, diagnostics = read(text)
    assert diagnostics == []
    return manuscript


def faults(text):
    """Each diagnostic's code, with the very characters that it points at."""
    manuscript, diagnostics = read(text)
    return [(diagnostic.code, typed_at(manuscript, diagnostic.span)) for diagnostic in diagnostics]


def typed_at(manuscript, span):
    line = manuscript.sources[span.file].split("\n")[span.line - 1]
    return line[span.column - 1 :][: span.length]


def first_paragraph(body, front=""):
    """A book whose paragraph 1 is this, and which also has 2, 3, 12 and dark-cave."""
    return (f"---\n{front}\n---\n" if front else "") + f"## 1\n{body}{OTHER_PARAGRAPHS}"


def sketch_of(body, front=""):
    return sketch(clean(first_paragraph(body, front)).sections["1"].body)


def sketch(nodes):
    """Prose is its XHTML with each exit as `⟨words→target⟩`; any other node is a tuple."""
    return [_sketch(node) for node in nodes]


def _sketch(node):
    if isinstance(node, Prose):
        html = re.sub(
            r'(?s)<a data-exit="(\d+)">(.*?)</a>',
            lambda a: f"⟨{a[2]}→{node.links[int(a[1])].target}⟩",
            node.html,
        )
        html = re.sub(
            r'<span data-value="(\d+)"></span>', lambda v: f"{{{node.values[int(v[1])].text}}}", html
        )
        return re.sub(r"(?s)^<p>(.*)</p>$", r"\1", html)
    if isinstance(node, Choice):
        condition = [f"{'needs' if node.greyed else 'if'} {node.condition.text}"] if node.condition else []
        return ("choice", _sketch(node.label), *condition, *["once"] * node.once, *sketch(node.body))
    if isinstance(node, Conditional):
        return ("if", {arm.condition and arm.condition.text: sketch(arm.body) for arm in node.arms})
    outcomes = {"|".join(label.name for label in each.labels): sketch(each.body) for each in node.outcomes}
    line = f"@{node.word} {node.argument.text}".strip()
    return (line, outcomes) if outcomes else line
