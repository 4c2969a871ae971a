import pytest
from lxml import etree

from tests.support.imports import FIXTURES, bring_in, bring_in_text
from turnto import check
from turnto.importers.refusal import CannotImport
from turnto.parsing.load import load

DUMP = (FIXTURES / "dump.txt").read_text(encoding="utf-8")
LINKS = {"1>2", "1>4", "2>3", "3>1", "3>4"}


def test_page_numbers_are_not_paragraphs_and_a_split_reference_holds(tmp_path):
    result = bring_in(FIXTURES / "dump.txt", tmp_path)
    assert (result.ids, result.links) == (["1", "2", "3", "4"], LINKS)
    assert result.noted("page number") == ["1", "2", "3"]
    assert "and it has heard you coming" in result.markdown
    assert "- Back to the stair? Turn to 1.\n- Up the shaft? Turn to 4.\n" in result.markdown
    assert result.markdown.startswith("---\ntitle: The Salt Stair\nauthor: Anonymous\n---\n")


def test_a_puzzle_jump_gets_a_note_that_suggests_turn(tmp_path):
    [note] = [
        note
        for _, note in bring_in(FIXTURES / "dump.txt", tmp_path).imported.notes
        if "@turn" in str(note.reason)
    ]
    assert DUMP.split("\n")[note.source_line - 1].endswith("Add the three numbers and")


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + DUMP,
        DUMP.replace("\n", "\r\n"),
        DUMP.replace("\n", "\r"),
        DUMP.replace("\n", "  \n"),
        DUMP.replace("    ", "\t"),
        DUMP.replace("to 3.", "to\xa03."),
        DUMP.replace("\n\n", "\n"),
        "\n".join(line.strip() for line in DUMP.split("\n")),
    ],
    ids=["bom", "crlf", "cr", "trailing spaces", "tabs", "no-break space", "no blank lines", "flush left"],
)
def test_other_ways_of_saving_give_the_same_book(saved, tmp_path):
    result = bring_in_text(saved, tmp_path)
    assert result.links == LINKS
    assert "## 2\n\nSomething white" in result.markdown
    assert "\ufeff" not in result.markdown


@pytest.mark.parametrize(
    "heading",
    ["{}\n", "{}.\n", "- {} -\n", "§{}\n", "Section {}\n", "[{}]\n", "00{}\n", "{}: ", "{}. ", "{}\t"],
)
def test_forms_of_numbers(heading, tmp_path):
    texts = ["A fork. Turn to 2 or go to 3.", "A wall. Return to 1.", "A way out."]
    result = bring_in_text(
        "".join(f"{heading.format(n)}{text}\n" for n, text in enumerate(texts, 1)), tmp_path
    )
    assert result.links == {"1>2", "1>3", "2>1"}
    assert "## 3\n\nA way out.\n" in result.markdown


def test_paragraphs_may_be_sparse_out_of_order_or_lettered(tmp_path):
    assert bring_in_text("1\nGo to 90.\n\n90\nGo to 40.\n\n40\nHome.\n", tmp_path).links == {"1>90", "90>40"}
    lettered = bring_in_text("1A\nGo to 2A.\n\n1B\nHome.\n\n2A\nGo to 1B.\n", tmp_path)
    assert (lettered.book.manuscript.start, lettered.links) == ("1a", {"1a>2a", "2a>1b"})


@pytest.mark.parametrize(("others", "count"), [((15, 25, 35), 7), ((1, 2, 3), 4)])
def test_numbers_that_nothing_turns_to_are_paragraphs_if_they_fill_the_gaps(others, count, tmp_path):
    text = "".join(
        f"{number}\nGo to {number + 10}.\nOr stay here\n\n{other}\nRain.\n\n"
        for number, other in zip((10, 20, 30), others, strict=True)
    )
    assert bring_in_text(f"{text}40\nHome.\n", tmp_path).markdown.count("\n## ") == count


def test_exits_that_are_a_label_and_a_number(tmp_path):
    first = "1\n\nA glade, no. 4.\n\nNorth - 002\nEast  - 003\n\n"
    text = f"{first}2\n\nA bog. (If you are wet, 4)\n\nBack - 001\n\n3\n\nYou slip.\n4\n\n4\n\nHome.\n"
    assert bring_in_text(text, tmp_path).links == {"1>2", "1>3", "2>4", "2>1", "3>4"}


def test_a_price_list_makes_no_exits(tmp_path):
    others = "".join(f"{number}\n\nGo to 1.\n\n" for number in range(2, 12))
    assert "1>3" not in bring_in_text(f"1\n\nRope - 3\nLamp - 4\n\nGo to 2.\n\n{others}", tmp_path).links


def test_a_number_that_a_scan_spoilt_still_opens_its_paragraph(tmp_path):
    text = "1\n\nGo to 10.\n\n1o\n\nGo to 11.\n\n1l\n\nHome.\n"
    assert bring_in_text(text, tmp_path).links == {"1>10", "10>11"}


def with_a_gap(lost):
    """Thirty paragraphs in a row, of which the twelfth ends in these words."""
    told = [f"{it}\n\nOn you go. Turn to {it + 1}.\n\n" for it in range(1, 30)]
    told[11:13] = [f"12\n\nGo on, or turn to 13. You may also {lost}\n\nThirteen. Turn to 14.\n\n"]
    return "".join(told) + "30\n\nHome.\n"


@pytest.mark.parametrize(
    "lost", ["turn to 2513", "turn to\n2513", "turn to 25.\n1 3", "turn to 25.\n73", "turn to 25.\n7      13"]
)
def test_a_missing_number_is_found_glued_to_an_exit_or_spoilt(lost, tmp_path):
    result = bring_in_text(with_a_gap(lost), tmp_path)
    assert {it for it in result.links if it.startswith(("12>", "13>"))} == {"12>13", "12>25", "13>14"}
    assert len(result.noted("spoilt")) == ("." in lost)


@pytest.mark.parametrize("lost", ["turn to 13", "pay 2513", "turn to 9913"])
def test_a_missing_number_is_not_cut_from_a_sound_exit_or_from_a_figure(lost, tmp_path):
    assert "13" not in bring_in_text(with_a_gap(lost), tmp_path).ids


def test_a_number_that_is_typed_twice_is_not_called_a_page_number(tmp_path):
    result = bring_in_text(with_a_gap("turn to 25.\n\n13\n\nOne. Turn to 14.\n\n13"), tmp_path)
    assert (result.noted("comes twice"), result.noted("page number")) == (["13"], [])


def test_the_first_paragraph_is_never_made_an_ending(tmp_path):
    text = "1\n\nYou set out among the dead.\n\n2\n\nHome.\n\nThe End\n"
    assert bring_in_text(text, tmp_path, rules="skill-stamina").markdown.count("@end") == 1


def test_a_page_may_end_between_a_phrase_and_its_number(tmp_path):
    result = bring_in_text("1\nTo leave, turn to\n\n7\n\n2.\n\n2\nHome.\n", tmp_path)
    assert (result.links, result.noted("page number")) == ({"1>2"}, ["7"])


def test_form_feeds_show_page_numbers_and_running_heads(tmp_path):
    pages = [f"THE WELL\n\n{n}\nYou sink. Turn to {n + 1}.\n\n{n + 1}\n\f" for n in range(1, 5)]
    result = bring_in_text("".join(pages) + "THE WELL\n\n5\nWater.\n\n6\n", tmp_path)
    assert result.links == {"1>2", "2>3", "3>4", "4>5"}
    assert result.noted("running head") == ["THE WELL"] * 5
    assert result.noted("page number") == ["2", "3", "4", "5", "6"]


def test_one_paragraph_to_a_page_is_not_taken_for_page_numbers(tmp_path):
    result = bring_in_text("1\nGo to 2.\n\f2\nGo to 3.\n\f3\nHome.\n", tmp_path)
    assert result.ids == ["1", "2", "3"]


def test_a_dice_table_is_text(tmp_path):
    result = bring_in_text(
        "1\nRoll:\n1. A rat.\n2. A bat.\n3. A cat.\nGo to 2.\n2\nGo to 3.\n3\nHome.", tmp_path
    )
    assert result.links == {"1>2", "2>3"}
    assert "2\\. A bat." in result.markdown


def test_french(tmp_path):
    text = (
        "1\n— Qui va là ? dit le garde.\nPour fuir, rendez-\nvous au 2. Sinon, rendezvous au 3.\n\n"
        "2\nLOUP GRIS\nHABILETÉ : 6 ENDURANCE : 5\nVous gagnez ? Rendez-vous, dans ce cas, au 3.\n\n3\nFin\n"
    )
    result = bring_in_text(text, tmp_path)
    assert result.links == {"1>2", "1>3", "2>3"}
    assert result.book.manuscript.front.language == "fr"
    assert result.noted("fight") == ['@fight "Loup gris" SKILL 6 STAMINA 5']
    assert "\n— Qui va là ?" in result.markdown


@pytest.mark.parametrize(
    ("lines", "fights"),
    [
        ("The cave troll (MR 30) wakes.", ['"Cave troll" MR 30']),
        ("An ogre has a Monster Rating of 44.", ['"Ogre" MR 44']),
        (
            "SKILL STAMINA\nFirst RAT 5 4\nSecond RAT 6 3",
            ['"First rat" SKILL 5 STAMINA 4', '"Second rat" SKILL 6 STAMINA 3'],
        ),
        ("Mr 5 o'clock adds 2 SKILL and 3 STAMINA.", []),
    ],
)
def test_stat_lines_suggest_fights(lines, fights, tmp_path):
    result = bring_in_text(f"1\n{lines}\n", tmp_path)
    assert result.noted("fight") == [f"@fight {fight}" for fight in fights]


def test_a_suggested_fight_can_be_pasted(tmp_path):
    [fight] = bring_in_text("1\nRAT MR 8\n", tmp_path).noted("fight")
    (tmp_path / "pasted.md").write_text(f"---\nrules: tunnels-and-trolls\n---\n## 1\n{fight}\n@end\n")
    assert load(tmp_path / "pasted.md").diagnostics == []


def test_a_reference_to_nowhere_stays_a_fault(tmp_path):
    result = bring_in_text("1\nTurn to 2, or turn to 99.\n2\nHome.\n", tmp_path)
    assert result.noted("does not exist") == ["99"]
    assert [fault.code for fault in check(result.book).errors] == ["broken-link"]


def test_once_one_ending_is_marked_all_are(tmp_path):
    result = bring_in_text("1\nGo to 2 or go to 3.\n2\nYou fall.\n3\nYou win.\n\nTHE END\n", tmp_path)
    assert result.markdown.count("\n@end\n") == 2


def test_text_stays_text(tmp_path):
    typed = "@end *a* _b_ `c` {{ d }} <b>e</b> <!-- f --> [g](#1) &amp; \\ ![h](i.png)"
    result = bring_in_text(f"1\nSigns:\n\n{typed}\n\n## Not a heading\n\n```\n", tmp_path)
    html = "".join(prose.html for prose in result.book.manuscript.sections["1"].body)
    shown = ["".join(block.itertext()) for block in etree.fromstring(f"<div>{html}</div>")]
    assert shown == ["Signs:", typed, "## Not a heading", "```"]


def test_text_with_no_numbers_is_refused(tmp_path):
    with pytest.raises(CannotImport, match="No numbered paragraph"):
        bring_in_text("Once upon a time.\n", tmp_path)


@pytest.mark.parametrize(
    ("text", "language", "links"),
    [
        ("1\nLa porta è chiusa. Vai al 2 o torna al paragrafo 3.\n2\nBuio.\n3\nLuce.", "it", {"1>2", "1>3"}),
        ("1\nEl río crece y los peces huyen. Pasa a la sección 2.\n2\nNada.", "es", {"1>2"}),
        ("1\nDie Tür ist zu. Lies weiter bei 2 oder gehe zu 3.\n2\nNacht.\n3\nTag.", "de", {"1>2", "1>3"}),
        ("1\nVous fuyez. Rendez-vous, le front bas, au 2.\n2\nLa nuit.", "fr", {"1>2"}),
        ("1\nLeft [2] or right [3]?\n2\nBack [1].\n3\nDay.", "en", {"1>2", "1>3", "2>1"}),
        ("1\nA footnote [3]. Turn to 2.\n2\nTurn to 3.\n3\nDay.", "en", {"1>2", "2>3"}),
        (
            "1\nVous allez vite : rendez-vous au 3.2\nUn mur. Rendez-vous au 3.\n3\nUn parc.",
            "fr",
            {"1>3", "2>3"},
        ),
        ("1\nVite : rendez-vous au\n3.2\nUn mur. (Rendez-vous au 3.)3\nUn parc.", "fr", {"1>3", "2>3"}),
        ("1\nA scan says tum to 2.\n2\nDay.", "en", {"1>2"}),
        ("1 A gate. Turn to 2.\n\n2 A yard. Turn to 3.\n\n3 A park.", "en", {"1>2", "2>3"}),
        ("             1.\nA gate. Turn to 2.\n\n2. A yard. Turn to 3.\n\n3. A park.", "en", {"1>2", "2>3"}),
    ],
)
def test_references_and_numbers_as_manuscripts_have_them(text, language, links, tmp_path):
    result = bring_in_text(text, tmp_path)
    assert (result.book.manuscript.front.language, result.links) == (language, links)


def test_an_author_above_the_title(tmp_path):
    manuscript = bring_in_text("Anne Modèle\nLe Puits\n\n1\n\nVous tombez.", tmp_path).book.manuscript
    assert (manuscript.title, manuscript.front.author) == ("Le Puits", "Anne Modèle")


@pytest.mark.parametrize("lost", ["Add them up and turn to that paragraph.", "Turn to l2."])
def test_a_lost_exit_is_never_made_an_ending(lost, tmp_path):
    result = bring_in_text(f"1\nGo to 2 or go to 3.\n2\n{lost}\n3\nHome.\n\nTHE END\n", tmp_path)
    assert [(fault.code, fault.paragraph) for fault in check(result.book).errors] == [("dead-end", "2")]


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("Pour sortir, rendez-vous à 3.", {"1>3"}),
        ("Choisissez un puits (rendez-vous au 2 ou au 3).", {"1>2", "1>3"}),
        ("Rendez-vous au 2, au 3 ou bien au 4, à votre gré.", {"1>2", "1>3", "1>4"}),
        ("Rendez-vous à 3 heures, dit-il. Rendez-vous au 2.", {"1>2"}),
        ("Elle vous donne rendez-vous à 3. Rendez-vous au 2.", {"1>2"}),
        ("Il loge au 3 ou au 4.", set()),
    ],
)
def test_looser_french_exits(text, links, tmp_path):
    assert (
        bring_in_text(f"1\n\n{text}\n\n2\n\nDeux.\n\n3\n\nTrois.\n\n4\n\nQuatre.\n", tmp_path).links == links
    )


@pytest.mark.parametrize(
    ("text", "reason", "suggestion"),
    [
        ("Now return to the reference you have noted.", "`@call`", "@return"),
        ("Retournez au paragraphe d'où vous venez.", "`@call`", "@return"),
        ("Count the bells and turn to that paragraph.", "puzzle", "@turn …"),
    ],
)
def test_a_way_back_is_told_from_a_puzzle(text, reason, suggestion, tmp_path):
    result = bring_in_text(f"1\n\nTurn to 2.\n\n2\n\n{text}\n\n3\n\nThree.\n", tmp_path)
    assert result.noted(reason) == [suggestion]
