import pytest

from tests.support.manuscripts import sketch_of
from turnto.parsing.syntax.lines import Line


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("2*6 then 3*4", ["2*6 then 3*4"]),
        ("2d6 *10* or d6*STR and d6*CON", ["2d6 <em>10</em> or d6*STR and d6*CON"]),
        ("3. a\n7. b", ['<ol><li value="3">a</li><li value="7">b</li></ol>']),
        ("- a\n* b\n\n-\n\n2.", ["<ul><li>a</li><li>b</li></ul>", "-", "2."]),
        ("It was in\n1984. It rained.", ["It was in\n1984. It rained."]),
        ("A sentence.\n---\nAnother.", ["A sentence.", "<hr />", "Another."]),
        ("        Indented.", ["Indented."]),
        ("One  \ntwo", ["One<br />two"]),
        ("One \ntwo ", ["One\ntwo"]),
        ("[//]: # (a note (to self))\nText.", ["Text."]),
        ("~~~ Later ~~~\nText.", ["~~~ Later ~~~\nText."]),
        ("> # A\nB", ["<blockquote><h2>A</h2></blockquote>", "B"]),
        ("> A\n@give key\n> - [Go](#2)\nB", [
            "<blockquote><p>A</p></blockquote>", "@give key", ("choice", "⟨Go→2⟩"), "B"
        ]),
        ("|a|b|\n|—|\n|c|d|go to 2|\nText.", [
            "<table><thead><tr><th>a</th><th>b</th></tr></thead>"
            "<tbody><tr><td>c</td><td>d</td><td>⟨go to 2→2⟩</td></tr></tbody></table>",
            "Text.",
        ]),
        ("[Guard]: Halt!", ["[Guard]: Halt!"]),
        ("[//]: # (a note)\nText.", ["Text."]),
        ("*{{ a*b }} {{c*d}}* `{{ e }}` \\{{ f }}", ["<em>{a*b} {c*d}</em> <code>{{ e }}</code> {{ f }}"]),
        ("- {{ a }}\n- [{{ b }}](#2), [c](#3)", ["<ul><li>{a}</li><li>⟨{b}→2⟩, ⟨c→3⟩</li></ul>"]),
        ("a|b\n-:|:-:\n1|go to 2", [
            '<table><thead><tr><th class="align-right">a</th><th class="align-center">b</th></tr></thead>'
            '<tbody><tr><td class="align-right">1</td><td class="align-center">⟨go to 2→2⟩</td></tr>'
            "</tbody></table>"
        ]),
        ("no<!-- @end\n\n[x](#9) -->te <!— typed in Word —>", ["no\nte"]),
        ("The rune reads </script><!--x-->", ["The rune reads &lt;/script&gt;"]),
        ('<b class="x">a <div>', ["&lt;b class=“x”&gt;a &lt;div&gt;"]),
        ("<I>a<br>*b</i> c* </u><b>d", ["<i>a<br /><em>b</em></i> c <b>d</b>"]),
        ("<center>\n@give key\n</center>", ["@give key"]),
        ("<center>Sign</center>", ['<span class="center">Sign</span>']),
        ("a\x1b[0m&#27;\ufffc\x0cb", ["a[0m b"]),
        ("[a](javascript:go()) [b](file:///a)", ["[a](javascript:go()) [b](file:///a)"]),
    ],
)  # fmt: skip
def test_where_the_book_wins_over_commonmark(body, expected):
    assert sketch_of(body) == expected


@pytest.mark.parametrize("quoted", ["> # A", "> > # A", "> - [Go](#2)", ">\n> @give key"])
def test_quotations_that_lazy_lines_end_are_not_scanned_again_for_each(quoted, monkeypatch):
    once, scanned, as_lazy = sketch_of(f"{quoted}\nB"), [], Line.as_lazy
    monkeypatch.setattr(Line, "as_lazy", lambda line: scanned.append(line) or as_lazy(line))
    assert sketch_of(f"{quoted}\nB\n" * 100) == once * 100
    assert 100 <= len(scanned) <= 200


@pytest.mark.parametrize(
    ("link", "href"),
    [
        ('[a](https://example.org/?b="c"&d#2)', "https://example.org/?b=%22c%22&amp;d#2"),
        ("<https://example.org>", "https://example.org"),
        ("[a](www.example.org)", "https://www.example.org"),
    ],
)
def test_links_to_other_sites_stay_links(link, href):
    assert sketch_of(link)[0].startswith(f'<a href="{href}" rel="noopener noreferrer"')


@pytest.mark.parametrize(
    ("language", "typed", "set_"),
    [
        (
            "en",
            '"It\'s *\'odd\'*," he said—"the \'80s". A 6" nail',
            '“It’s <em>‘odd’</em>,” he said—“the ’80s”. A 6" nail',
        ),
        ("en", '"One,\n"two." Wait !', "“One,\n“two.” Wait !"),
        ("fr", '"L\'eau" : " oui " ; « non » ! 12:30', "«~L’eau~»~: «~oui~»~; «~non~»~! 12:30"),
        ("de-CH", '"Ja"', "„Ja“"),
    ],
)
def test_typography_follows_the_language(language, typed, set_):
    assert sketch_of(typed, f"language: {language}") == [set_.replace("~", "\u00a0")]
