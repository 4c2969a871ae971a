import re
import select
import shutil
import socket
from pathlib import Path

import pytest

import turnto
from tests.support.imports import FIXTURES, bring_in, bring_in_text
from turnto.core.game import NotOnOfferError
from turnto.importers.refusal import CannotImport
from turnto.publish.paper.compose import compose


def book_with(declarations, text):
    section = (
        f'<section class="numbered" id="s"><meta><title>1</title></meta><data><p>{text}</p></data></section>'
    )
    return f'<!DOCTYPE gamebook SYSTEM "gamebook.dtd" [{declarations}]><gamebook>{section}</gamebook>'


def test_book_with_its_entity_files(tmp_path):
    result = bring_in(FIXTURES / "aon" / "book.xml", tmp_path)
    assert result.links == {"1>1", "1>2", "1>3"}
    assert result.markdown == (FIXTURES / "aon.md").read_text(encoding="utf-8")


def test_book_without_its_entity_files(tmp_path):
    result = bring_in(Path(shutil.copy(FIXTURES / "aon" / "book.xml", tmp_path)), tmp_path)
    assert result.links == {"1>1", "1>2", "1>3"}
    assert result.noted("entity") == ["inclusions.mod", "gamebook.dtd", "&inclusion.rules;"]


@pytest.mark.parametrize("name", ["../outside.inc", "{outside}", "file://{outside}", "link.inc", "diary.txt"])
def test_only_entity_files_of_the_folder_are_read(name, tmp_path):
    outside, folder = tmp_path / "outside.inc", tmp_path / "book"
    folder.mkdir()
    outside.write_text("PRIVATE")
    (folder / "diary.txt").write_text("PRIVATE")
    (folder / "link.inc").symlink_to(outside)
    text = book_with(f'<!ENTITY x SYSTEM "{name.format(outside=outside)}">', "Read: &x;")
    result = bring_in_text(text, folder, "book.xml")
    assert "PRIVATE" not in result.markdown
    assert len(result.noted("was not read")) == 2


def test_nothing_is_asked_of_a_server(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/x.inc"
        result = bring_in_text(book_with(f'<!ENTITY x SYSTEM "{address}">', "&x;"), tmp_path, "book.xml")
        assert select.select([server], [], [], 0)[0] == []
    assert address in result.noted("was not read")


def test_entities_that_multiply_are_refused(tmp_path):
    entities = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    with pytest.raises(CannotImport, match="expand past the limit"):
        bring_in_text(book_with(entities, "&e10;"), tmp_path, "book.xml")


def test_a_fault_in_the_xml_has_its_line(tmp_path):
    with pytest.raises(CannotImport, match="cannot be read") as refusal:
        bring_in_text("<gamebook>\n<p>\n</gamebook>", tmp_path, "book.xml")
    assert refusal.value.line == 3


def test_a_puzzle_is_asked_again_after_a_wrong_answer(tmp_path):
    result = bring_in_text(book_with("", '<puzzle idref="s">Guess.</puzzle>'), tmp_path, "book.xml")
    assert result.markdown.endswith("@turn 1\n- else: @goto 1\n")


def test_cells_that_span_keep_the_others_in_their_columns(tmp_path):
    table = (
        '<table><tfoot><tr><td colspan="3">Read across.</td></tr></tfoot><tbody>'
        '<tr><th rowspan="2">Die</th><th colspan="2">Odds</th></tr><tr><th>low</th><th>high</th></tr>'
        "<tr><th>1</th><td>a</td><td>b</td></tr></tbody></table>"
    )
    markdown = bring_in_text(book_with("", table), tmp_path, "book.xml").markdown
    assert "|  | low | high |\n| 1 | a | b |\n\nRead across." in markdown


def book_with_rules():
    def section(id, title, data, kind=""):
        inside = f"<meta><title>{title}</title></meta><data>{data}</data>"
        return f'<section class="{kind}" id="{id}">{inside}</section>'

    rows = "".join(f"<tr><th>{pick}</th><td>0/k</td><td>{pick}/1</td><td>k/0</td></tr>" for pick in range(10))
    ratios = "<th><ch.minus/>3 or lower</th><th><ch.minus/>2/ 2</th><th>3 or higher</th>"
    table = (
        f'<table><tr><th rowspan="2">Pick</th><th colspan="3">Ratio</th></tr><tr>{ratios}</tr>{rows}</table>'
    )
    arts = "".join(
        section(name, name, "<p>An art.</p>") for name in ("Mindblast", "Tracking", "Hunting", "Song")
    )
    figures = {"combatskill": 8, "endurance": 9}.items()
    foe = "".join(f'<enemy-attribute class="{kind}">{value}</enemy-attribute>' for kind, value in figures)
    first = (
        "<p>You must eat a Meal or lose 3 ENDURANCE points.</p>"
        f"<p>It is immune to Mindblast.</p><combat><enemy>Heron</enemy>{foe}</combat>"
        '<choice idref="s2">If you win, <link-text>turn to 2</link-text>.</choice>'
    )
    second = (
        '<choice idref="s3">If you have Tracking, <link-text>turn to 3</link-text>.</choice>'
        "<p>If you do not, pick a number from the Random Number Table.</p>"
        "<p>If you have the Discipline of Song, add 2 to the number.</p>"
        '<choice idref="s3">If your total is 0-4, <link-text>turn to 3</link-text>.</choice>'
        '<choice idref="s1">If your total is 5-11, <link-text>turn to 1</link-text>.</choice>'
    )
    scores = "<p>Add 7 to the number for COMBAT SKILL. Add 15 to this number for ENDURANCE.</p>"
    parts = [
        section("gamerulz", "Rules", scores + section("discplnz", "Arts", f"<p>You pick three.</p>{arts}")),
        *(section(f"s{n}", n, text, "numbered") for n, text in enumerate((first, second, "<p>Home.</p>"), 1)),
        section("crtable", "Table", table),
    ]
    return f"<gamebook>{''.join(parts)}</gamebook>"


def test_the_books_own_table_and_disciplines_are_played(tmp_path):
    result = bring_in_text(book_with_rules(), tmp_path, "book.xml", rules="auto")
    assert "@if knows(song)\n@set bonus += 2\n@endif\n@roll 1d(0..9) + bonus\n- 0-4:" in result.markdown
    game = turnto.Game(result.book, dice=[0, 0, 4, 5], hero="create")
    game.follow(["mindblast", "tracking", "song"])
    assert (game.hero["combat_skill"], game.hero["endurance"]) == (7, 15 - 3 - 1 - 1)
    game.follow(["2", "3"])
    assert game.paragraph == "3"
    assert "unplayed-rule" not in [fault.code for fault in turnto.check(result.book).diagnostics]


def test_a_table_in_halves_with_a_row_for_each_side(tmp_path):
    def half(ratios, foes, heros):
        sides = f"<th>E</th>{foes}</tr><tr><th>LW</th>{heros}"
        rows = "".join(f'<tr><th rowspan="2">{pick}</th>{sides.format(pick=pick)}</tr>' for pick in range(10))
        return f'<table><tr><th colspan="2">Pick</th>{ratios}</tr>{rows}</table>'

    low = half("<th>-3 or lower</th><th>-2/2</th>", "<td>0</td><td>{pick}</td>", "<td>K</td><td>1</td>")
    high = half("<th>-2/2</th><th>≥ 3</th>", "<td>{pick}</td><td>K</td>", "<td>1</td><td>0</td>")
    books = book_with_rules(), re.sub("<table>.*</table>", low + high, book_with_rules())
    whole, halved = (bring_in_text(it, tmp_path, "book.xml", rules="auto").imported.files for it in books)
    assert b"| 7 | 0/K | 7/1 | K/0 |" in b"".join(halved.values())
    assert halved == whole


@pytest.mark.parametrize(
    ("words", "endurance"),
    [("You start with a total of 30 ENDURANCE points.", 30), ("For ENDURANCE, add 20 to the number.", 20)],
)
def test_other_words_for_a_starting_score(words, endurance, tmp_path):
    book = book_with_rules().replace("Add 15 to this number for ENDURANCE.", words)
    result = bring_in_text(book, tmp_path, "book.xml", rules="auto")
    game = turnto.Game(result.book, dice=[0, 0, 0], hero="create")
    game.follow(["mindblast", "hunting", "song"])
    assert game.hero["endurance.max"] == endurance


def test_a_book_may_forbid_hunting(tmp_path):
    words = "<p>On the ice you will be unable to use the Discipline of Hunting to obtain a Meal.</p>"
    gear = f'<section id="equipmnt"><meta><title>Gear</title></meta><data>{words}</data></section>'
    book = book_with_rules().replace("</gamebook>", f"{gear}</gamebook>")
    game = turnto.Game(
        bring_in_text(book, tmp_path, "book.xml", rules="auto").book, dice=[0, 0, 4, 5], hero="create"
    )
    game.follow(["mindblast", "hunting", "song"])
    assert game.hero["endurance"] == 15 - 3 - 1 - 1


def test_weapons_and_glossed_names_of_the_rules_are_offered(tmp_path):
    listed = "<p>You choose one:</p><ul><li>Sling</li><li>BB (Big Brass) Horn</li></ul>"
    weapons = f'<section id="weapons"><meta><title>Arms</title></meta><data>{listed}</data></section>'
    book = book_with_rules().replace("If you have Tracking", "If you have a BB Horn or a Sling")
    book = book.replace("</gamebook>", f"{weapons}</gamebook>")
    assert "@offer bb-horn, sling" in bring_in_text(book, tmp_path, "book.xml", rules="auto").markdown


def test_a_sequel_with_no_disciplines_offers_what_was_kept(tmp_path):
    book = book_with_rules().replace('id="discplnz"', 'id="arts"').replace("Tracking, <", "a Spyglass, <")
    book = book.replace("<p>Add 7", "<p>You may have completed a previous book. Add 7")
    result = bring_in_text(book, tmp_path, "book.xml", rules="auto")
    assert "@needs has(spyglass)" in result.markdown
    game = turnto.Game(result.book, dice=[0, 0], hero="create")
    game.choose("roll")
    game.choose("a-hero-from-earlier-books")
    assert any("spyglass" in it.key for it in game.options)


@pytest.mark.parametrize(
    ("words", "modifier", "loss"),
    [
        ("Ignore any ENDURANCE losses you sustain in the first round.", "harm 0 for 1 round, ", 1),
        ("Ignore any ENDURANCE losses sustained by your enemy in the first round.", "", 2),
        ("Add 1 to your COMBAT SKILL for the first two rounds of combat.", "skill +1 for 2 rounds, ", 2),
        ("Add 1 to your COMBAT SKILL for the first round of every fight.", "", 2),
    ],
)
def test_a_rule_for_the_first_rounds(words, modifier, loss, tmp_path):
    book = book_with_rules().replace("It is immune", f"{words} It is immune")
    result = bring_in_text(book, tmp_path, "book.xml", rules="auto")
    assert f"endurance 9 with {modifier}immune" in result.markdown
    game = turnto.Game(result.book, dice=[0, 0, 4, 5], hero="create")
    game.follow(["mindblast", "hunting", "song"])
    assert game.hero["endurance"] == 15 - loss


@pytest.mark.parametrize(
    ("words", "rounds"),
    [
        ("Double all ENDURANCE points that it loses.", 1),
        ("If you have a torch, double all ENDURANCE points that it loses.", 2),
        ("Double all ENDURANCE points lost by you.", 2),
    ],
)
def test_a_foe_may_lose_twice_as_much(words, rounds, tmp_path):
    book = book_with_rules().replace("It is immune", f"{words} It is immune")
    result = bring_in_text(book, tmp_path, "book.xml", rules="auto")
    game = turnto.Game(result.book, dice=[0, 0, 5, 5], hero="create")
    game.follow(["mindblast", "hunting", "song"])
    assert game.hero["endurance"] == 15 - rounds


def test_meals_counted_in_words_and_a_potion_that_can_restore(tmp_path):
    listed = "<li>Two Meals (Meals)</li><li>Tonic (Pack). This can restore 4 ENDURANCE points.</li>"
    gear = f"<meta><title>Gear</title></meta><data><p>You may take two:</p><ul>{listed}</ul></data>"
    arts = '<section class="" id="discplnz">'
    book = book_with_rules().replace(arts, f'<section id="equipmnt">{gear}</section>{arts}')
    bring_in_text(book, tmp_path, "book.xml", rules="auto")
    rulebook = (tmp_path / "book-rules.md").read_text()
    assert "@offer meal, tonic max 2\n@if has(meal)\n@give meal x1\n" in rulebook
    assert "use: '@heal 4'" in rulebook


def test_a_footnote_is_read_before_the_fight(tmp_path):
    note = '<footnotes><footnote id="n" idref="r"><p>It fears iron.</p></footnote></footnotes>'
    book = book_with_rules().replace("<title>1</title></meta>", f"<title>1</title></meta>{note}")
    markdown = bring_in_text(book, tmp_path, "book.xml", rules="auto").markdown
    assert markdown.index("It fears iron") < markdown.index("\n@fight")


@pytest.mark.parametrize(
    ("words", "pick", "is_noted"),
    [
        (f"{'The order is old. ' * 300}You have mastered <em>two</em> of the Disciplines.", 2, False),
        ("Take what suits you. A smith may choose three weapons.", 4, True),
    ],
    ids=["far down", "not said"],
)
def test_the_number_of_disciplines_is_read_or_noted(words, pick, is_noted, tmp_path):
    book = book_with_rules().replace("You pick three.", words)
    result = bring_in_text(book, tmp_path, "book.xml", rules="auto")
    line = f"@pick {pick} from disciplines"
    assert line in (tmp_path / "book-rules.md").read_text()
    assert result.noted("a usual figure") == [line] * is_noted
    assert result.noted("a rulebook made") == ["book-rules.md"]


def second_paragraph(text, folder):
    """Of the book with rules, to which is added a choice of equipment."""
    book = re.sub(r'<choice idref="s3">If you have Tracking.*5-11.*?</choice>', text, book_with_rules())
    equipment = (
        '<section id="equipmnt"><meta><title>Gear</title></meta><data><p>You may take two of these:</p>'
        "<ul><li>Sling (Weapons)</li><li>Lamp (Pack) This contains two Wicks.</li>"
        "<li>3 Meals (Meals)</li></ul></data></section>"
    )
    book = book.replace('<section class="" id="discplnz">', f'{equipment}<section class="" id="discplnz">')
    result = bring_in_text(book, folder, "book.xml", rules="auto")
    assert result.book.readable
    return re.sub(r"(?s)<!--.*?-->", "", result.markdown.split("## 2\n")[1].split("## 3")[0])


def exit_to(number, words):
    return f'<choice idref="s{number}">{words}, <link-text>turn to {number}</link-text>.</choice>'


@pytest.mark.parametrize(
    ("bonuses", "lines"),
    [
        ("If your current ENDURANCE score is less than 8, deduct 2.", "@if endurance <= 7\n@set bonus -= 2"),
        ("If you have Song and Tracking, add 1.", "@if knows(song) and knows(tracking)\n@set bonus += 1"),
        ("If you have a Lamp, add 2 points to the number.", "@if has(lamp)\n@set bonus += 2"),
        ("If you have Song and have reached the rank of Bard, add 3.", "into bonus from 0 to 3\n@roll"),
        ("If you are wet, deduct 1. If you have Song, add 2.", "into bonus from -1 to 2\n@roll"),
        ("Add 1 to the number for each song that you know.", "into bonus from 0 to 12\n@roll"),
        ("If you are wet, add 1, and if you are cold, add 2.", "into bonus from 0 to 3\n@roll"),
        ("Add 1 if you are wet, 2 if you are cold.", "into bonus from 0 to 3\n@roll"),
        ("Add 3. If you are wet, deduct 2.", "into bonus from 1 to 3\n@roll"),
        ("Add any bonuses that are yours.", "into bonus from 0 to 12\n@roll"),
        ("If you are wet, halve the number.", None),
    ],
)
def test_bonuses_to_a_pick(bonuses, lines, tmp_path):
    exits = exit_to(3, "If your total is 4 or less") + exit_to(1, "If it is 5 or more")
    written = second_paragraph(
        f"<p>Pick a number from the Random Number Table. {bonuses}</p>{exits}", tmp_path
    )
    assert lines in written if lines else "@" not in written


@pytest.mark.parametrize(
    ("asked", "needs"),
    [
        ("a Sling", ["has(sling)", "not has(sling)"]),
        ("a sling", []),
        ("a Lamp and at least one Wick", ["has(lamp) and has(wick)", "not (has(lamp) and has(wick))"]),
        ("Song and have reached the rank of Bard", []),
        ("Song or have reached the rank of Bard", []),
        ("Song and have reached the rank of Bard, or possess a Lamp", []),
    ],
)
def test_exits_that_need_equipment_or_a_rank(asked, needs, tmp_path):
    written = second_paragraph(exit_to(3, f"If you possess {asked}") + exit_to(1, "If you do not"), tmp_path)
    assert re.findall(r"@needs (.*)", re.sub("<!--.*", "", written)) == needs
    offer = (
        "@offer sling, lamp, meal max 2\n@if has(meal)\n@give meal x2\n@endif\n@if has(lamp)\n@give wick x2"
    )
    assert offer in (tmp_path / "book-rules.md").read_text()


def sequel(folder):
    """The book with rules, with ranks, and with exits for a rank and for a thing from an earlier book."""
    exits = exit_to(3, "If you have Song and have reached the rank of Bard") + exit_to(
        3, "If you have the Harp"
    )
    exits += exit_to(1, "If you wish to go back")
    book = re.sub(r'<choice idref="s3">If you have Tracking.*5-11.*?</choice>', exits, book_with_rules())
    levels = (
        '<section id="levels"><meta><title>Levels</title></meta><data>'
        "<p>If you have completed the previous book, you know more.</p>"
        "<ol><li>Page</li><li>Squire (You begin here)</li><li>Kai Bard</li></ol></data></section>"
    )
    book = book.replace('<section class="" id="discplnz">', f'{levels}<section class="" id="discplnz">')
    return bring_in_text(book, folder, "book.xml", rules="auto")


def test_a_hero_from_earlier_books_has_a_higher_rank_and_what_was_kept(tmp_path):
    result = sequel(tmp_path)
    assert re.findall("@needs (.*)", result.markdown) == ["knows(song) and knows(kai-bard)", "has(harp)"]
    assert not [it for it in turnto.check(result.book).diagnostics if "reach" in it.code]
    arts = ["mindblast", "tracking", "song"]
    with pytest.raises(NotOnOfferError, match="take:harp"):
        turnto.Game(result.book, hero="create").follow(["a-new-hero", "take:harp"])
    veteran = turnto.Game(result.book, dice=[9, 9, 9], hero="create")
    veteran.follow(["a-hero-from-earlier-books", "say:4", "take:harp", "leave", *arts, "hunting", "2"])
    assert len(veteran.options) == 3
    assert not compose(result.book)[1]
