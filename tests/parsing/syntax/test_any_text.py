"""What holds for every text, tried on seeded jumbles of the format's own pieces."""

import random
import re
from xml.etree import ElementTree

import pytest

from tests.support.manuscripts import first_paragraph, read, typed_at
from turnto.parsing.ids import paragraph_id
from turnto.parsing.syntax import blocks, inline, manuscript
from turnto.parsing.tree import Choice, Conditional, Prose

LINES = [
    *(
        "",
        "",
        "## 4",
        "## Inn",
        "# Notes",
        "### Sub",
        "5",
        "---",
        "===",
        "```",
        "```board",
        "|---|---|",
        "The End",
    ),
    *(
        "@if a",
        "@else",
        "@endif",
        "@save LK",
        "@fight rat",
        "@spell",
        "@roll 1d6",
        '@ask "?"',
        "@goto 2",
        "[a]: #3",
        "[^1]: [Go](#2)",
    ),
    *("[Go on](#2)", "[Turn to 3](#2)", "[Go](#inn)", 'It\'s "so" !'),
]
MARGINS = [
    "",
    "",
    "",
    "- ",
    "- ",
    "  ",
    "\t- ",
    "> ",
    "1. ",
    "— ",
    "- success: ",
    "- **win:** ",
    "- 1-2: ",
    '- "a": ',
]
WORDS = [
    *"*_[]()<>&\"'`\\|:!#@{} \u00a0\ufffc\x1b",
    *(
        "**",
        "word",
        " turn to ",
        "2",
        "12",
        "99",
        "](#2)",
        "[inn]",
        "![",
        "{{ a }}",
        "{{ if a }}",
        "{{ else }}",
        "{{ end }}",
        '{{ "b" if a }}',
        "[^1]",
        "<i>",
        "</i>",
        "<br>",
        "<center>",
    ),
    *(
        "<!--",
        "-->",
        "&nbsp;",
        "&#65532;",
        " @if a",
        " @once",
        "<https://example.org>",
        "<script>",
        "\\#",
        "](mailto:a)",
    ),
]
YAML = [
    *(
        "title: ",
        "items:",
        "variables:",
        "use: ",
        "start: ",
        "a: ",
        "- ",
        "\n",
        "\n",
        "\n  ",
        "\n    ",
        "? ",
        "1",
        "a",
    ),
    *"[]{},:#\"'“”*&!|>%@\\\t ",
]
ELEMENTS = (
    "p a em strong s code pre ul ol li blockquote hr br img span i table thead tbody tr th td h2 h3 h4 h5 h6"
    " sup variant footnote"
)


def jumble(seed, lines=LINES):
    rng = random.Random(seed)

    def line():
        words = "".join(rng.choices(WORDS, k=rng.randint(1, 9)))
        return rng.choice(MARGINS) + rng.choice([words, rng.choice(lines)])

    front = "a: b\n" + "".join(rng.choices(YAML, k=12)) if seed % 4 == 0 else ""
    return first_paragraph("\n".join(line() for _ in range(14)), front)


def all_prose(nodes):
    for node in nodes:
        if isinstance(node, Prose):
            yield node
        elif isinstance(node, Choice):
            yield from all_prose([node.label, *node.body])
        else:
            for branch in node.arms if isinstance(node, Conditional) else node.outcomes:
                yield from all_prose(branch.body)


def assert_safe(html):
    root = ElementTree.fromstring(f"<p>{html}</p>")
    assert {element.tag for element in root.iter()} <= set(ELEMENTS.split())
    assert all(re.match("https:|mailto:", a.get("href", "https:")) for a in root.iter("a"))
    assert not any(a.findall(".//a") for a in root.iter("a"))


@pytest.mark.parametrize("first_seed", range(0, 750, 250))
def test_any_text_gives_safe_xhtml_with_true_places(first_seed):
    for seed in range(first_seed, first_seed + 250):
        book, diagnostics = read(jumble(seed))
        for html in (book.introduction, *(page.html for page in book.pages)):
            assert_safe(html)
            assert "data-exit" not in html
        for prose in (prose for section in book.sections.values() for prose in all_prose(section.body)):
            assert_safe(prose.html)
            assert re.findall(r'<a data-exit="(\d+)"', prose.html) == [
                str(n) for n in range(len(prose.links))
            ]
            assert prose.html.count("<span data-value=") == len(prose.values)
            for link in filter(lambda link: link.typed, prose.links):
                assert paragraph_id(typed_at(book, link.span)) == link.target
        for diagnostic in diagnostics:
            assert diagnostic.fix
            assert 1 <= diagnostic.span.line <= book.sources["book.md"].count("\n") + 1


def test_reading_after_an_edit_is_like_reading_afresh(monkeypatch):
    for seed in range(1, 200, 2):
        edited = jumble(seed).replace("## 1\n", "\n## 99\n## 1\n" if seed % 3 else "\n\n## 1\n", 1)
        read(jumble(seed))
        book, diagnostics = read(edited)
        monkeypatch.setattr(manuscript, "_last_reader", None)
        fresh, fresh_diagnostics = read(edited)
        assert repr((book.sections, book.mentions)) == repr((fresh.sections, fresh.mentions))
        assert diagnostics == fresh_diagnostics


def test_an_untouched_paragraph_is_not_read_again():
    before, after = read("## 1\nOne.\n## 2\nTwo.")[0], read("## 1\nOne!\n## 2\nTwo.")[0]
    assert after.sections["2"].body is before.sections["2"].body


def test_the_short_cut_changes_nothing(monkeypatch):
    def afresh(seed):
        monkeypatch.setattr(manuscript, "_last_reader", None)
        book, diagnostics = read(
            jumble(seed, LINES + ["- [Go on](#2)", "- [Turn to 3](#2)", "- [The end](#3)"] * 8)
        )
        return repr(book.sections), diagnostics

    quick = [afresh(seed) for seed in range(1, 200, 2)]
    monkeypatch.setattr(inline, "read_plain", lambda line, context: None)
    monkeypatch.setattr(blocks, "read_plain_choice", lambda lines, index, context: None)
    assert [afresh(seed) for seed in range(1, 200, 2)] == quick
