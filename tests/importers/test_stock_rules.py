"""`--rules`, on sentences made up in the manner of printed gamebooks."""

import re

import pytest

from tests.support.imports import bring_in_text
from tests.support.stock_rules import FRENCH, KEY, imported, rules_of
from turnto import Game, check
from turnto.importers.refusal import CannotImport


def words_of(text):
    text = re.sub(r"(?s)<!--.*?-->|(?m:^ *- [^:\n.]{1,22}:)", "", text)
    return sorted(re.findall(r"\w+", re.sub(r"@.*", "", text)))


BY_FAILURES = ("@if failures == 0", "@else", "@endif")
ENGLISH_RULES = [
    (
        "TOAD SKILL 5 STAMINA 6\n\nIf you win, turn to 2. "
        "If you are still fighting at the start of the fourth round, turn to 3.",
        ['@fight "Toad" SKILL 5 STAMINA 6', "after 3 rounds:", "win:"],
    ),
    ("You slip. Lose 2 STAMINA points and 1 LUCK point. Turn to 2.", ["@damage 2", "@set luck -= 1"]),
    ("A thorn (deduct one point from your SKILL). Turn to 2.", ["@set skill -= 1"]),
    ("You rest. Add 4 to your stamina. If you are still alive, turn to 2.", ["@heal 4"]),
    ("Roll one die and deduct the result from your STAMINA. Turn to 2.", ["@damage 1d6"]),
    ("The roof falls. Your adventure ends here.", ["@end death"]),
    (
        "Test your Luck. If you are Lucky, turn to 2. If you are Unlucky, lose 3 STAMINA and turn to 3.",
        ["@save luck", "success:", "failure:", "@damage 3"],
    ),
    (
        "Test your Luck. If you are Unlucky, a wasp stings. Lose 1 STAMINA. You walk on. Turn to 2.",
        ["@save luck", "failure:", "@damage 1"],
    ),
    (
        "Roll two dice. If the total is greater than your SKILL, turn to 3. Otherwise, turn to 2.",
        ["@save skill", "failure:", "success:"],
    ),
    (
        "Roll two dice. If the total is less than your STAMINA, turn to 2. If you have a cold, sit.\n\n"
        "Turn to 3.",
        [],
    ),
    (
        "Roll one die. If you roll 1 or 4, turn to 2. If you roll 2-3, turn to 3. On a 5 or more, turn to 4.",
        ["@roll 1d6", "1, 4:", "2-3:", "5-6:"],
    ),
    (
        "Roll two dice and add 1. If the total is 7 or less, turn to 2. If it is 8 or more, turn to 3.",
        ["@roll 2d6 + 1", "3-7:", "8-13:"],
    ),
    (
        "Lose 1 SKILL point.\n\nBULL SKILL 7 STAMINA 9\n\nAfter three Attack Rounds, turn to 2.",
        ["@set skill -= 1", '@fight "Bull" SKILL 7 STAMINA 9', "win, after 3 rounds:"],
    ),
    (
        "BEAR SKILL 7 STAMINA 9\n\nIf you reduce its STAMINA to 3 or less, turn to 2.",
        ['@fight "Bear" SKILL 7 STAMINA 9', "win, foe down to 3:"],
    ),
    (
        "TOAD SKILL 5 STAMINA 6\n\nYou may escape after two rounds by turning to 3. If you win, turn to 2.",
        ['@fight "Toad" SKILL 5 STAMINA 6', "flee after 2 rounds:", "win:"],
    ),
    (
        "They come together. Reduce your Attack Strength by 1 for this fight.\n\nSKILL STAMINA\n"
        "Old RAT 5 4\nYoung RAT 6 3\n\nIf you kill them, add 1 LUCK point and turn to 2.",
        [
            '@fight "Old rat" SKILL 5 STAMINA 4, "Young rat" SKILL 6 STAMINA 3 with attack -1',
            "win:",
            "@set luck += 1",
        ],
    ),
    (
        "Test your Luck. If you are Unlucky, the bolt kills you. If you are Lucky, it misses. Turn to 2.",
        ["@save luck", "failure:", "@end death", "success:"],
    ),
    (
        "Test your Skill, adding 2 to the roll. If successful, turn to 2. If you fail, all goes dark.",
        ["@save skill - 2", "success:", "failure:", "@end death"],
    ),
    (
        "GHOUL SKILL 6 STAMINA 9\n\nIf it wounds you three times, turn to 3. If it kills you, turn to 4. "
        "If the thing crumbles at last, turn to 2.",
        ['@fight "Ghoul" SKILL 6 STAMINA 9', "wounded 3 times:", "lose:", "win:"],
    ),
    (
        "ELK SKILL 6 STAMINA 9\n\nIf you win in three rounds or less, turn to 2. "
        "If you win and it takes longer than that, turn to 3.",
        ['@fight "Elk" SKILL 6 STAMINA 9', "win:", "@if rounds <= 3", "@else", "@endif"],
    ),
    (
        "Test your Luck twice. If you are Lucky both times, turn to 2. If you fail even once, turn to 3.",
        ["@set failures = 0", *["@save luck", "failure:", "@set failures += 1"] * 2, *BY_FAILURES],
    ),
    (
        "ELK SKILL 6 STAMINA 9\n\nFight it for two rounds only. If you survive, turn to 2.",
        ['@fight "Elk" SKILL 6 STAMINA 9', "win, after 2 rounds:"],
    ),
    (
        "Roll one die. If your STAMINA is 9 or lower, deduct 1. If the total is 3 or less, turn to 2. "
        "Otherwise, turn to 3.",
        [
            *("@set bonus = 0", "@if stamina <= 9", "@set bonus -= 1", "@endif"),
            *("@roll 1d6 + bonus", "0-3:", "else:"),
        ],
    ),
    (
        "ELK SKILL 6 STAMINA 9\n\nIf you are still alive after two rounds or if you have won, turn to 2.",
        ['@fight "Elk" SKILL 6 STAMINA 9', "win, after 2 rounds:"],
    ),
]
FRENCH_RULES = [
    (
        "DUC HABILETÉ: 8 ENDURANCE: 9 Luttez jusqu'à ce que son ENDURANCE tombe à 2 ou moins. Il se rend. "
        "Si vous l'épargnez, rendez-vous au 2. Sinon, rendez-vous au 3.",
        ['@fight "Duc" SKILL 8 STAMINA 9', "win, foe down to 2:"],
    ),
    ("Une ronce (vous perdez 2 points d ' ENDURANCE ). Rendez- vous au 2 .", ["@damage 2"]),
    (
        "Deux: habileté endurance Premier LOUP 6 5 Second LOUP 7 6 Si vous gagnez, rendez-vous au 2.",
        ['@fight "Premier loup" SKILL 6 STAMINA 5, "Second loup" SKILL 7 STAMINA 6 with in turn', "win:"],
    ),
    (
        "ORME HABILETÉ: 8 ENDURANCE: 12 Dès que vous aurez remporté deux Assauts, rendez-vous au 2.",
        ['@fight "Orme" SKILL 8 STAMINA 12', "win, hit 2 times:"],
    ),
    ("Vous perdez 1 point d'HABILETÉ et 2 d’ ENDURANCE. Rendez-vous au 2.", ["@set skill -= 1", "@damage 2"]),
    (
        "Tentez votre Chance. Si vous êtes Chanceux, rendez-vous au 2. Sinon, rendez-vous au 3.",
        ["@save luck", "success:", "failure:"],
    ),
    (
        "Lancez un dé. Si vous obtenez de 1 à 4, rendez-vous au 2. Si vous faites 5 ou 6, rendez-vous au 3.",
        ["@roll 1d6", "1-4:", "5-6:"],
    ),
    (
        "Battez-les un par un.\n\nOIE HABILETÉ : 4 ENDURANCE : 3\n\nJARS HABILETÉ : 5 ENDURANCE : 4"
        "\n\nSi vous êtes vainqueur, rendez-vous au 2. Vous pouvez prendre la fuite (rendez-vous au 3).",
        ['@fight "Oie" SKILL 4 STAMINA 3, "Jars" SKILL 5 STAMINA 4 with in turn', "flee:", "win:"],
    ),
    ("Le puits est sans fond. Votre aventure s'achève ici.", ["@end death"]),
]


@pytest.mark.parametrize(
    ("preface", "text", "rules"),
    [("", *case) for case in ENGLISH_RULES] + [(FRENCH, *case) for case in FRENCH_RULES],
)
def test_stock_phrases_become_directives_among_the_authors_words(preface, text, rules, tmp_path):
    result = imported(text, tmp_path, preface)
    assert rules_of(result) == rules
    assert words_of(result.markdown.split("## 1\n")[1].split("## 2")[0]) == words_of(text)
    warned = [fault for fault in check(result.book).diagnostics if fault.code == "unplayed-rule"]
    assert bool(warned) == (not rules)


@pytest.mark.parametrize(
    ("preface", "text"),
    [
        ("", "If you touched the bell, lose 2 STAMINA points."),
        ("", "If you touched the bell, it burns. Lose 2 STAMINA points."),
        ("", "You may drink from the well. Add 4 STAMINA points."),
        ("", "You do not lose 2 STAMINA points."),
        ("", "Deduct 2 STAMINA points from its total."),
        ("", "The ogre must lose 2 STAMINA points."),
        ("", "Lose 1 SKILL point for the duration of this fight."),
        ("", "Lose 1 STAMINA point for each stair."),
        ("", "The salve will restore 4 STAMINA points."),
        ("", "If you have a lamp, turn to 3. You stumble. Lose 2 STAMINA points."),
        ("", "You may Test your Luck. If you are Lucky, the bolt slides."),
        ("", "Test your Luck three times. If you are Lucky, turn to 3. If you are Unlucky, turn to 4."),
        ("", "Roll one die. If you roll 1-2, turn to 3. If you roll 4-6, turn to 4."),
        ("", "Roll one die and add 2. If the total is 1-3, turn to 3. If the total is 4-6, turn to 4."),
        ("", "Test your Skill, then your Luck. If you pass either, turn to 3. If not, turn to 4."),
        ("", "Test your Luck. If you are Lucky, turn to 3. If the dice frown on you, turn to 4."),
        ("", "If you can climb, Test your Skill. If you pass, turn to 3. If you fail, or if not, turn to 4."),
        ("", "The rats are all identical.\n\nRAT SKILL 4 STAMINA 3"),
        ("", "The scout has these scores.\n\nSCOUT SKILL 9 STAMINA 12 LUCK 10"),
        ("", "GOLEM SKILL 9 STAMINA 9\n\nIf your golem wins, turn to 3. If it loses, you run."),
        ("", "The cook, whom you now play, has SKILL 8, STAMINA 14."),
        ("", "BAT SKILL 4 STAMINA 4\n\nOWL SKILL 5 STAMINA S\n\nIf you win, turn to 3."),
        ("", "BAT SKILL 4 STAMINA 4\n\nOWL SKILL 5 STAMINA 5\n\nIf you reduce the owl to 2, turn to 3."),
        ("", "Roll one die on two occasions. If you roll 1, 2 or 3, turn to 3. Otherwise, turn to 4."),
        ("", "Roll one die. If you roll 1, 2 or 3 and are hurt, turn to 3. Otherwise, turn to 4."),
        ("", "Fight the four one at a time.\n\nRAT SKILL 4 STAMINA 3\n\nIf you win, turn to 3."),
        ("", "Roll one die. If you roll 1-3, you slip. If you roll 4-6, you climb. Do this three times."),
        ("", "Add 5 Gold Pieces to your purse."),
        ("A Book\n\nIn a fight, you are hit. Lose 2 STAMINA points. Test your Luck.\n\n", "A door."),
        (FRENCH, "Si vous avez bu, vous toussez. Vous perdez 2 points d'ENDURANCE."),
        (FRENCH, "Vous lui faites perdre 2 points d'ENDURANCE."),
        (FRENCH, "Vous perdez 1 point d'ENDURANCE à chaque Assaut."),
    ],
)
def test_what_is_doubtful_is_not_played(preface, text, tmp_path):
    result = imported(f"{text} Turn to 2.", tmp_path, preface)
    assert "@" not in re.sub(r"(?s)<!--.*?-->", "", result.markdown)


def test_figures_that_a_pdf_gives_by_column(tmp_path):
    text = "Two foes.\nBAT\nOWL\nSKILL 4\nSKILL 5\nSTAMINA 6\nSTAMINA 7\nIf you win, turn to 2."
    fight = '@fight "Bat" SKILL 4 STAMINA 6, "Owl" SKILL 5 STAMINA 7 with in turn'
    assert rules_of(imported(text, tmp_path)) == [fight, "win:"]


def test_a_doubtful_rule_is_suggested(tmp_path):
    result = imported("If you are barefoot, lose 2 STAMINA points. Turn to 2.", tmp_path)
    assert result.noted("suggested directive") == ["@damage 2"]


def test_the_rules_are_played(tmp_path):
    text = "You fall. Lose 2 STAMINA. Test your Luck. If you are Lucky, turn to 2. If not, turn to 3."
    game = Game(imported(text, tmp_path, rules="auto").book, dice=[1, 1, 1, 1, 6, 6])
    game.follow([])
    assert (game.hero["stamina"], game.hero["luck"], [it.key for it in game.options]) == (12, 6, ["3"])


def test_the_reader_may_decline_an_optional_test(tmp_path):
    text = (
        "If you wish to jump, Test your Luck. If you are Lucky, turn to 2. If you are Unlucky, turn to 3. "
        "If you would rather wait, turn to 4."
    )
    game = Game(imported(text, tmp_path).book, seed=1)
    game.follow(["4"])
    assert (game.paragraph, game.hero["luck"]) == ("4", game.hero["luck.max"])


def test_a_failure_whose_exit_was_garbled_is_no_death(tmp_path):
    text = "Test your Luck. If you are Lucky, turn to 2. If you are Unlucky, turn to l3."
    assert rules_of(imported(text, tmp_path)) == []


def test_tunnels_and_trolls(tmp_path):
    text = (
        "Make a second level saving roll on Luck (25 - LK). If you make it, turn to 2. "
        "If you miss, take 3 hits.\n\n"
        "The ghoul has a monster rating of 30. If you kill it, turn to 3."
    )
    assert rules_of(imported(text, tmp_path, rules="auto")) == [
        *("@save LK level 2", "success:", "failure:", "@damage 3", '@fight "Ghoul" MR 30')
    ]


@pytest.mark.parametrize(
    ("found", "gift"),
    [
        ("You pick up the brass key.", "@give brass-key"),
        ("You find a brass key. You may take it.", "@offer brass-key"),
        ("You dream of a brass key.", None),
        ("You may take a brass key, at a price of 3 Gold Pieces.", "@offer brass-key"),
        ("You pick up an iron key.", None),
        ("Will you take the brass key?", None),
    ],
)
def test_an_exit_needs_an_item_only_if_something_gives_it(found, gift, tmp_path):
    result = bring_in_text(KEY.format(found=found), tmp_path, rules="skill-stamina")
    expected = [gift, "@needs has(brass-key)", "@needs not has(brass-key)"] if gift else []
    assert re.findall("@.*", re.sub("<!--.*", "", result.markdown)) == expected
    assert result.noted("open to every reader") == ([] if gift else ["@needs has(brass-key)"])


@pytest.mark.parametrize(
    ("loss", "is_taken"),
    [
        ("Cross the brass key off your Adventure Sheet.", True),
        ("The brass key snaps (erase it from your Adventure Sheet).", True),
        ("If you fell, cross the brass key off your Adventure Sheet.", False),
        ("You need not erase the brass key from your Adventure Sheet.", False),
    ],
)
def test_an_item_that_is_lost_is_taken(loss, is_taken, tmp_path):
    book = KEY.format(found="You pick up the brass key.").replace("In.", f"{loss} Turn to 5.")
    markdown = bring_in_text(book, tmp_path, rules="skill-stamina").markdown
    assert ("\n@take brass-key\n" in markdown) == is_taken


def test_a_deed_is_no_item(tmp_path):
    book = KEY.format(found="Note that you have drunk a potion.").replace(
        "Do you have a brass key? If so,", "If you have drunk a potion,"
    )
    assert "@" not in bring_in_text(book, tmp_path, rules="skill-stamina").markdown


def test_the_only_exit_needs_nothing(tmp_path):
    book = KEY.format(found="You pick up the brass key.").replace(
        "In.", "If you have a brass key, it hums. Turn to 5."
    )
    assert "@needs" not in bring_in_text(book, tmp_path, rules="skill-stamina").markdown.partition("## 4")[2]


def test_an_item_that_comes_too_late_sets_no_condition(tmp_path):
    book = KEY.format(found="Nothing.").replace("Out.", "You pick up the brass key.")
    assert bring_in_text(book, tmp_path, rules="skill-stamina").noted("open to every reader")


@pytest.mark.parametrize(
    ("last", "ends"),
    [
        ("You are rich.", ["@end victory"]),
        ("You are rich. Your quest is over.", ["@end"]),
        ("Now return to the section that you were reading.", []),
    ],
)
def test_the_last_paragraph_is_never_taken_for_a_death(last, ends, tmp_path):
    book = f"1\n\nTurn to 2 or turn to 50.\n\n2\n\nYour adventure ends here.\n\n50\n\n{last}\n"
    markdown = bring_in_text(book, tmp_path, rules="skill-stamina").markdown
    assert re.findall("(?m)^@end.*", markdown.partition("## 50")[2]) == ends


def test_meals_are_played_once_the_preface_provides_them(tmp_path):
    preface = "A Book\n\nYou start with 3 meals. Each meal restores 4 STAMINA points.\n\n"
    result = imported("You must eat a meal or lose 2 STAMINA points. Turn to 2.", tmp_path, preface)
    assert rules_of(result) == [
        *("@give meal x3", "@if has(meal)", "@take meal", "@else", "@damage 2", "@endif")
    ]


def test_a_plain_import_says_when_rules_would_help(tmp_path):
    assert imported("Lose 2 STAMINA. Turn to 2.", tmp_path, rules=None).imported.has_unplayed_rules
    assert not imported("Turn to 2.", tmp_path, rules=None).imported.has_unplayed_rules


def test_another_language_is_refused(tmp_path):
    with pytest.raises(CannotImport, match="English and French only"):
        bring_in_text("1\n\nLa porta è chiusa: vai al 2.\n\n2\n\nSei nel parco.", tmp_path, rules="auto")
