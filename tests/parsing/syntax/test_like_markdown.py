"""Prose comes out as markdown-it-py renders it, apart from the departures that docs/format.md lists."""

import re
from xml.etree import ElementTree

from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.support.manuscripts import read

GITHUB = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
DEFINITIONS = '\n\n[site]: https://example.org/d "The site"\n[Two  Words]:\n  <https://example.org/e f>\n'

# No straight quotes, numbers, tags, directives or braces: each has a listed departure.
PIECES = [
    *("word", "é", " ", " ", ".", ",", "! ", "[b", "]", ")", "&", "&amp;", "&eacute;", "&#x2A;", "< ", " >"),
    *("*", "**", "***", "_", "__", "~~", "`", "``", "````", "\\*", "\\\\", "\\[", "\\|", "\\a"),
    *("](https://example.org)", "](https://example.org/a_(b) (title))", "](<https://example.org/c d>)"),
    *("[site]", "[two words]", "][SITE]", "<https://example.org/*a*>", "<me@example.org>"),
]  # fmt: skip
lines = st.lists(st.sampled_from(PIECES), max_size=8).map(lambda pieces: f"a{''.join(pieces)}z")
texts = st.builds(str.join, st.sampled_from(["\n", "  \n", "\\\n"]), st.lists(lines, min_size=1, max_size=3))
rows = st.lists(lines, min_size=2, max_size=2).map(lambda cells: f"| {' | '.join(cells)} |")
tables = st.builds(
    lambda head, sides, body: "\n".join([head, "|".join(sides), *body]),
    rows,
    st.lists(st.sampled_from(["---", ":-:", "--:"]), min_size=2, max_size=2),
    st.lists(rows, max_size=2),
)
fences = st.builds(
    lambda marks, code: "\n".join([marks, *code, marks]),
    st.sampled_from(["```", "~~~", "`````"]),
    st.lists(st.sampled_from(["## 9", "@end", "  <!-- a", "- [b](#2)", "> c", "", "[site]: #1"]), max_size=3),
)


def prefixed(text, first, others):
    return first + text.replace("\n", f"\n{others}")


def listed(items, gap, marker):
    return gap.join(prefixed(text, marker, " " * len(marker)) for text in items)


def containers(inner):
    content = st.lists(inner, min_size=1, max_size=2).map("\n\n".join)
    items = st.lists(content, min_size=1, max_size=2)
    return st.one_of(
        content.map(lambda text: prefixed(text, "> ", "> ")),
        texts.map(lambda lazy: f"> {lazy}"),
        st.builds(listed, items, st.sampled_from(["\n", "\n\n"]), st.sampled_from(["- ", "1. "])),
    )


leaves = st.one_of(
    texts,
    tables,
    fences,
    lines.map("### {}".format),
    lines.map("___\n{}".format),
    lines.map("#### {} ##".format),
)
blocks = st.recursive(leaves, containers, max_leaves=4)


def shape(element):
    """The elements and words, whatever their layout and however a title or an alignment is spelt."""
    found = []
    for child in element:
        title = child.get("title") or next((it.get("title") for it in child.iterfind("span")), None)
        side = (child.get("style") or child.get("class") or "").replace(":", "-").rpartition("-")[2]
        if child.tag == "pre":
            found.append(("pre", "".join(child.itertext()).strip("\n")))
        elif child.tag == "span" or (child.tag, element.tag) == ("p", "li"):
            found += shape(child)
        else:
            found.append((child.tag, child.get("href"), title if child.tag == "a" else side, shape(child)))
        found += (child.tail or "").split()
    return (element.text or "").split() + found


@settings(
    max_examples=400, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(st.lists(blocks, min_size=1, max_size=2).map("\n\n".join))
def test_prose_is_rendered_as_by_markdown_it(text):
    assume(not re.search(r"(?<=\))\*[^\W_]", text))  # A times sign, as in `(a + b)*c`.
    book, diagnostics = read(f"## 1\n{text}{DEFINITIONS}")
    ours = "".join(node.html for node in book.sections["1"].body)
    theirs = GITHUB.render(text + DEFINITIONS)
    assume(not re.search(r"<a [^>]*></a>|<a (?:(?!</a>).)*<a ", theirs, re.DOTALL))  # Empty, or in another.
    assert shape(ElementTree.fromstring(f"<div>{ours}</div>")) == shape(
        ElementTree.fromstring(f"<div>{theirs}</div>")
    )
    assert diagnostics == []
