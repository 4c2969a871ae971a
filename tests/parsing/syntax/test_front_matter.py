import pytest

from tests.support.manuscripts import clean, faults, first_paragraph, read, sketch, typed_at
from turnto.parsing.front_matter import Item, Variable
from turnto.parsing.syntax.manuscript import read_lines


def settings(front):
    return clean(first_paragraph("", front)).front


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("title: 1984", "title", "1984"),
        ("title: 1.10", "title", "1.10"),
        ("title: no", "title", "no"),
        ("title: “Book 2: The Bell”", "title", "Book 2: The Bell"),
        ("title: The “Bell”", "title", "The “Bell”"),
        ("title\u00a0:\u00a0Cloche", "title", "Cloche"),
        ("title: Bell # a note", "title", "Bell"),
        ("author:", "author", ""),
        ("author: [A, B]", "author", "A, B"),
        ("description: >\n\tOne\n\ttwo.", "description", "One two."),
        ("language: no", "language", "no"),
        ("language: FR_ca", "language", "fr-ca"),
        ("undo: False", "undo", False),
        ("carry: 8", "carry", 8),
        ("party:\n– ann\n– bo", "party", ["ann", "bo"]),
        ("references: false", "references", None),
        ("references: weiter bei", "references", ["weiter bei"]),
        ("strings: {undo: Zurück}", "strings", {"undo": "Zurück"}),
        ("monsters: {7: {mr: 010, big: on}}", "for_system", {"monsters": {"7": {"mr": 10, "big": "on"}}}),
        (
            "variables: {a: no, b: true, c: }",
            "variables",
            {"a": Variable("no"), "b": Variable(True), "c": Variable()},
        ),
        (
            "variables:\n\tlife: {value: 2d6+12, max: start, min: 0, at_min: 012, label: Life}",
            "variables",
            {"life": Variable("2d6+12", "Life", 0, "start", "012")},
        ),
        ("items: {key: Key, rope: }", "items", {"key": Item("Key"), "rope": Item()}),
        (
            "items:\n  ring: {name: “Ring, gold”, price: 5, bonus: {STR: 2}, uses: 3, when: fight, dice: 2}",
            "items",
            {"ring": Item("Ring, gold", price=5, uses=3, when="fight", bonus={"STR": 2}, extra={"dice": 2})},
        ),
    ],
)
def test_values_are_read_as_meant(line, key, value):
    assert getattr(settings(line), key) == value


@pytest.mark.parametrize("start", ["12", "012", '"#12"', "§12"])
def test_the_start_is_an_id_however_it_is_typed(start):
    assert clean(first_paragraph("", f"start: {start}")).start == "12"


@pytest.mark.parametrize(
    ("front", "code", "typed"),
    [
        ("start: #12", "syntax", "#12"),
        ("start: 99", "broken-link", "99"),
        ("title: Book #2", "syntax", "Book"),
        ("titel: Bell", "unknown-key", "titel"),
        ("title: A\ntitle: B", "syntax", "title"),
        ("title: *bell", "syntax", "*bell"),
        ("title: &a Bell", "syntax", "&a Bell"),
        ("title: !!str Bell", "syntax", "!!str Bell"),
        ("title: [Bell]", "syntax", "["),
        ("title: Book 2: The Bell", "syntax", ": The Bell"),
        ('title: "Bell\nundo: true', "syntax", '"Bell'),
        ("title:Bell", "syntax", "title:Bell"),
        ("undo: true\ntitle:Bell\ncarry: 2", "syntax", "title:Bell"),
        ("undo: no", "syntax", "no"),
        ("references: no", "syntax", "no"),
        ("language: French", "syntax", "French"),
        ("carry: -1", "syntax", "-1"),
        ("carry: 9999999999", "limit", "9999999999"),
        ("variables: {a: 1.5}", "syntax", "1.5"),
        ("variables: {a: {lable: A}}", "unknown-key", "lable"),
        ("items: [rope]", "syntax", "["),
        ("items: {Rope: a, rope: b}", "syntax", "rope"),
        ("items:\n  pie:\n    use: @heal 2", "syntax", "@heal 2"),
        ("items: {pie: {when: night}}", "syntax", "night"),
        ("heroes: " + "[" * 40 + "]" * 40, "limit", "["),
    ],
)
def test_a_fault_is_one_diagnostic_at_its_place(front, code, typed):
    assert faults(first_paragraph("", front)) == [(code, typed)]


def test_one_run_lists_every_fault_with_its_correction():
    diagnostics = read(first_paragraph("", "titel: A\nstart: #12\nundo: off"))[1]
    assert [each.replacement for each in diagnostics] == ["title", "12", "false"]


def test_unclosed_front_matter_does_not_swallow_paragraphs():
    manuscript, [error] = read("---\ntitle: Bell\n\n## 1\nText.\n\n---\n\n## 2\n")
    assert "never closed" in error.message
    assert manuscript.front.damaged and list(manuscript.sections) == ["1", "2"]


@pytest.mark.parametrize(
    "top", ["\n---\ntitle: Bell\n---\n", "—\ntitle: Bell\n—\n", "--- \ntitle: Bell\n...\n"]
)
def test_fences_as_people_type_them(top):
    assert clean(top + "## 1\n").title == "Bell"


def test_a_book_may_open_with_a_rule():
    assert list(clean("---\n\n## 1\n\nNote: none.\n\n---\n\n## 2\n").sections) == ["1", "2"]


def test_keys_and_values_know_their_places():
    manuscript = clean(first_paragraph("", "heroes:\n  ann: {items: [rope, lamp]}"))
    assert typed_at(manuscript, manuscript.front.key_span("heroes", "ann", "absent")) == "ann"
    assert typed_at(manuscript, manuscript.front.value_span("heroes", "ann", "items", 1)) == "lamp"
    assert clean("## 1\n").front.value_span("title").line == 1


@pytest.mark.parametrize("use", ["|\n      @heal 2\n      You go to 2.", '["@heal 2", You go to 2.]'])
def test_an_items_use_reads_like_a_paragraph(use):
    manuscript = clean(first_paragraph("", f"items:\n  pie:\n    use: {use}"))
    nodes, diagnostics = read_lines(manuscript.front.items["pie"].use, manuscript)
    assert (sketch(nodes), diagnostics) == (["@heal 2", "You ⟨go to 2→2⟩."], [])
    assert [typed_at(manuscript, each.span) for each in nodes] == ["@heal 2", "You go to 2."]


def test_an_items_use_is_checked():
    manuscript = clean(first_paragraph("", 'items: {pie: {use: ["@hael 2", "[Go](#99)"]}}'))
    diagnostics = read_lines(manuscript.front.items["pie"].use, manuscript)[1]
    assert [typed_at(manuscript, each.span) for each in diagnostics] == ["@hael", "99"]
