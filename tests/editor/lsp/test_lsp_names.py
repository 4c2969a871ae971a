import pytest
from lsprotocol import types

BOOK = """\
---
rules: tunnels-and-trolls
heroes:
  brann:
    type: warrior
    attributes: {STR: 18, CON: 20, DEX: 10, SPD: 9, IQ: 9, WIZ: 7, LK: 15, CHR: 8}
    equipment: [gladius, lamp]
monsters:
  ogre: {name: Toll ogre, mr: 26}
items:
  lamp: {name: Old lamp, description: "It <b>smokes</b> *badly*."}
---

## 1. The gate

@set alarm = 1
🐉 [Climb](#2) or turn to 2.

## 2

The wall is {{ alarm }} feet high.

@save LK level 1
- success: @give lamp

@fight ogre
- win: @end victory
"""


@pytest.fixture
def file(editor, tmp_path):
    return editor.open(tmp_path / "book.md", BOOK)


def completions(editor, file, text):
    editor.type(file, text.replace("‸", ""))
    return editor.request("text_document_completion", types.CompletionParams(**editor.at(file, text)))


@pytest.mark.parametrize(
    ("typed", "offered", "left_out"),
    [
        ("@‸", "fight give if", "once"),
        ("- [Go](#1) @‸", "if needs once", "fight"),
        ("🐉 [Go](#‸)", "1 2", "lamp"),
        ("Then turn to ‸", "1 2", "lamp"),
        ("Rendez-vous au ‸", "1 2", "lamp"),
        ("@goto ‸", "1 2", "ogre"),
        ("@give la‸", "lamp dirk take-that", "la 1"),
        ("@if has(‸", "lamp", "alarm"),
        ("@if visited(‸", "2", "lamp"),
        ("@if ala‸", "alarm STR has", "ala"),
        ("You have {{ ‸", "alarm gold", "lamp"),
        ("It is {{ ‸", "if else end alarm", "lamp"),
        ('It is {{ "lit" if has(‸', "lamp", "alarm"),
        ('It is {{ "lit" ‸', "if else", "end"),
        ("It is {{ if ‸ }}*lit*{{ end }}.", "alarm has", "end lamp"),
        ("It is {{ if alarm }}lit{{ elif visited(‸", "1 2", "alarm"),
        ("It is {{ if alarm }}[open](#‸){{ end }}", "1 2", "alarm"),
        ("{{ first time }}Turn to ‸{{ end }}", "1 2", "alarm"),
        ("{{ at random }}Rain ‸{{ or }}Sun{{ end }}", "", "alarm if 1"),
        ("@fight ‸", "ogre", "lamp"),
        ("@fight ogre with ‸", "unarmed alone", "ogre"),
        ("@spell ‸", "take-that", "lamp"),
        ("@save ‸", "LK DEX", "ogre"),
        ("@heal 2 to ‸", "brann all foe", "ogre"),
        ("@end ‸", "victory death", "1"),
        ("@fight ogre\n- ‸", "win lose flee doubles", "success"),
        ("@save LK level 1\n- success: Good.\n- ‸", "failure fumble", "great win"),
        ("@spell\n- ‸", "take-that other none", "win"),
        ("@fight ogre\n- win:\n  @roll 1d6\n  - ‸", "else", "lose"),
        ("@fight ogre\n- win:\n  @roll 1d6\n  - 1: No.\n- ‸", "lose", "else"),
        ("Plain prose ‸", "", "1 lamp alarm"),
        ("Write to me@‸", "", "if"),
    ],
)
def test_completion_in_a_paragraph(editor, file, typed, offered, left_out):
    labels = {item.label for item in completions(editor, file, f"{BOOK}\n## 3\n{typed}\n")}
    assert set(offered.split()) <= labels
    assert not labels & set(left_out.split())


@pytest.mark.parametrize(
    ("old", "new", "offered"),
    [
        ("heroes:", "tit‸\nheroes:", "title theme"),
        ("tunnels-and-trolls", "‸", "horizon none"),
        ("heroes:", "start: ‸\nheroes:", "1 2"),
        ("    type:", "    kin‸\n    type:", "kindred gold"),
        ("mr: 26", "mr: 26, ‸", "armour dice"),
        ("gladius, lamp", "gladius, ‸", "lamp dirk"),
    ],
)
def test_completion_in_the_front_matter(editor, file, old, new, offered):
    assert set(offered.split()) <= {item.label for item in completions(editor, file, BOOK.replace(old, new))}


def test_completion_replaces_the_whole_id_and_speaks_the_books_language(editor, file):
    (item,) = completions(editor, file, "## 1\n@give clé-de-fer\n🐉 {{ count(clé-d‸\n")
    assert editor.covered(file.as_uri(), item.text_edit.range) == "clé-d"
    french = completions(editor, file, BOOK.replace("heroes:", "language: fr\nheroes:") + "- ‸")
    assert "défaite: " in [item.text_edit.new_text for item in french]


@pytest.mark.parametrize(
    ("use", "line"),
    [
        ("turn to ‸2", "## 2"),
        ("🐉 [Climb](#2‸", "## 2"),
        ("fight og‸re", "  ogre:"),
        ("{{ ‸alarm", "@set alarm"),
    ],
)
def test_definition(editor, file, use, line):
    (place,) = editor.request("text_document_definition", types.DefinitionParams(**editor.at(file, use)))
    assert BOOK.split("\n")[place.range.start.line].startswith(line)


def test_references_include_a_heros_equipment(editor, file):
    params = types.ReferenceParams(types.ReferenceContext(False), **editor.at(file, "  ‸lamp:"))
    places = editor.request("text_document_references", params)
    assert [(it.range.start.line, editor.covered(it.uri, it.range)) for it in places] == [
        (6, "lamp"),
        (23, "lamp"),
    ]


@pytest.mark.parametrize(
    ("place", "shown"),
    [
        ("turn to ‸2", "The wall is {{ alarm }} feet high.\n\nReached from 1."),
        ("@save ‸LK", "success 94.4%, failure 5.6%"),
        ("@fi‸ght", "win "),
        ("fight ‸ogre", "26"),
        ("give ‸lamp", r"It \<b\>smokes\</b\> \*badly\*."),
        ("@s‸et", "sets a variable"),
    ],
)
def test_hover(editor, file, place, shown):
    assert (
        shown
        in editor.request("text_document_hover", types.HoverParams(**editor.at(file, place))).contents.value
    )


VARYING = """
## 3

It is {{ "loud" if alarm > 1 else "calm" }}, {{ if has(lamp) }}*lit*{{ else }}[dark](#1){{ end }}.
{{ first time }}Go back to 3.{{ end }}
"""


@pytest.mark.parametrize(
    ("place", "shown"),
    [
        ("if al‸arm >", "variable `alarm`"),
        ("if has(l‸amp) }}", "**Old lamp**, item `lamp`"),
        ("[dark](#‸1)", "**The gate**, paragraph `1`"),
        ("back to ‸3", "It is loud / calm, lit / dark."),
    ],
)
def test_hover_in_words_that_vary(editor, file, place, shown):
    editor.type(file, BOOK + VARYING)
    hover = editor.request("text_document_hover", types.HoverParams(**editor.at(file, place)))
    assert shown in hover.contents.value


def test_outline_and_search(editor, file):
    outline = editor.request(
        "text_document_document_symbol", types.DocumentSymbolParams(editor.document(file))
    )
    assert [(it.name, it.detail) for it in outline] == [
        ("1", "The gate"),
        ("2", "The wall is {{ alarm }} feet high."),
    ]
    assert [it.name for it in editor.request("workspace_symbol", types.WorkspaceSymbolParams("GATE"))] == [
        "1 The gate"
    ]
