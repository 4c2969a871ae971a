"""Less usual ways to word a rule, and words that only look like one. The sentences are made up."""

import re

import pytest

from tests.support.imports import bring_in_text
from tests.support.stock_rules import COMBAT, ELAN, ELK, FIGHT, FRENCH, KEY, imported, rules_of
from turnto import Game
from turnto.analysis.stock_phrases.blocks import Block
from turnto.analysis.stock_phrases.findings import PICKS, Vocabulary, findings_in
from turnto.analysis.stock_phrases.phrases import phrases_for
from turnto.analysis.stock_phrases.recognise import recognise
from turnto.analysis.stock_phrases.sentences import sentences_of

TEST = ["success:", "failure:"]
ASK = '@ask "What do you add to the number, in all? Type 0 for nothing, and -1 to deduct 1." into bonus'
HERO = [1, 1, 1, 1]
CLEF = (
    f"{FRENCH}1\n\nRendez-vous au 2 ou rendez-vous au 3.\n\n2\n\n{{found}} Rendez-vous au 3.\n\n"
    "3\n\n{asked}, rendez-vous au 4. Sinon, rendez-vous au 5.\n\n4\n\nDedans.\n\n5\n\nDehors.\n"
)


@pytest.mark.parametrize(
    ("preface", "text", "rules"),
    [
        ("", "A fine find. You may add 2 LUCK points. Turn to 2.", ["@set luck += 2"]),
        (
            "",
            f"{ELK}You may add 1 to your Attack Strength for this fight. If you win, turn to 2.",
            [f"{FIGHT} with attack +1", "win:"],
        ),
        (
            "",
            "Roll one die. A 1, 2 or 3 means that they all snore. Turn to 2. "
            "A 4, 5 or 6 means trouble. Turn to 3.",
            ["@roll 1d6", "1-3:", "4-6:"],
        ),
        (
            FRENCH,
            "Lancez deux dés. Si le total dépasse votre total de départ d'HABILETÉ, rendez-vous au 2. "
            "Sinon, rendez-vous au 3.",
            ["@roll 2d6", "else:"],
        ),
        (
            "",
            "If you can swim, roll two dice. If the total is less than or equal to your SKILL, turn to 2. "
            "If it is greater than your SKILL or if you cannot swim, turn to 3.",
            ["@save skill", *TEST],
        ),
        (
            "",
            f"{ELK}It may kneel in round 2. If you have wounded it, turn to 2. If you win, turn to 3.",
            [FIGHT, "win:"],
        ),
        (
            "",
            "Roll one die. If it is raining, deduct 2; and if it is night, add 1. "
            "If the total is 3 or less, turn to 2. If it is 4 or more, turn to 3.",
            [f"{ASK} from -2 to 1", "@roll 1d6 + bonus", "<= 3:", "4-7:"],
        ),
        ("", "A thorn: lose l stamina point. Turn to 2.", ["@damage 1"]),
        ("", "3 You lose 1 LUCK point\n\n4 You lose 2 STAMINA points\n\nTurn to 2.", []),
        (
            "",
            f"{ELK}If you win, turn to 2. If you want to escape after a few rounds, you need luck. "
            "Test your Luck. If you are Lucky, turn to 3.",
            [FIGHT, "win:"],
        ),
        (FRENCH, "Vous perdez 1 point d'HABI-LETÉ. Rendez-vous au 2.", ["@set skill -= 1"]),
        (FRENCH, "Vous glissez, perdant 2 points d'ENDURANCE. Rendez-vous au 2.", ["@damage 2"]),
        (FRENCH, "Ôtez 1 point d'HABILETÉ aussi longtemps qu'il pleuvra. Rendez-vous au 2.", []),
        (
            FRENCH,
            "Lancez un dé pour savoir combien de guêpes piquent, et réduisez votre ENDURANCE "
            "de 2 points par piqûre. Rendez-vous au 2.",
            ["@damage 1d6 * 2"],
        ),
        (
            FRENCH,
            "Testez votre Habileté. Si le test est favorable, rendez-vous au 2. Sinon, rendez-vous au 3.",
            ["@save skill", *TEST],
        ),
        (
            FRENCH,
            "Lancez six dés. Si le total dépasse votre ENDURANCE, rendez-vous au 2 ; "
            "s' il est inférieur ou égal, rendez-vous au 3.",
            ["@roll 6d6", "> stamina:", "else:"],
        ),
        (
            FRENCH,
            f"{ELAN}Si vous parvenez à lui porter deux coups, il recule. Rendez-vous au 2.",
            [COMBAT, "win, hit 2 times:"],
        ),
        (
            FRENCH,
            f"Leurs adversaires sont Yann et vous.\n\n{ELAN}YANN HABILETÉ : 8 ENDURANCE : 9\n\n"
            "Si vous êtes vainqueur, rendez-vous au 2.",
            [],
        ),
    ],
)
def test_wordings(preface, text, rules, tmp_path):
    assert rules_of(imported(text, tmp_path, preface)) == rules


@pytest.mark.parametrize(("dice", "way"), [([1, 1], "2"), ([6, 6], "3")])
def test_a_result_that_is_taken_up_again(dice, way, tmp_path):
    text = (
        "Test your Luck. If you are Lucky, the ice holds. If you are Unlucky, you get wet. "
        "If you were Lucky, turn to 2. If you were Unlucky, turn to 3."
    )
    game = Game(imported(text, tmp_path).book, dice=HERO + dice)
    game.follow([])
    assert [it.key for it in game.options] == [way]


def test_the_first_failure_among_several_tests(tmp_path):
    text = (
        "Test your Luck twice. If you are Lucky both times, you cross. Turn to 2. "
        "The first time you are Unlucky, turn to 3."
    )
    game = Game(imported(text, tmp_path).book, dice=[*HERO, 6, 6, 1, 1])
    game.follow([])
    assert [it.key for it in game.options] == ["3"]


@pytest.mark.parametrize(
    "other", ["If you have already killed this elk, turn to 3.", "If its Attack Strength is 20, turn to 3."]
)
def test_an_exit_for_another_case_is_no_way_to_win(other, tmp_path):
    markdown = imported(f"{ELK}If you win, turn to 2. {other}", tmp_path).markdown
    assert markdown.index("turn to 3") < markdown.index("\n@fight")


def test_a_paragraph_that_sends_the_reader_back_is_no_ending(tmp_path):
    text = f"{FRENCH}1\n\nRendez-vous au 2 ou rendez-vous au 3.\n\n2\n\nFIN\n\n3\n\n"
    result = bring_in_text(f"{text}Retournez maintenant au paragraphe précédent.\n", tmp_path)
    assert "@end" not in result.markdown.split("## 3")[1]


@pytest.mark.parametrize(
    ("found", "directive"),
    [
        ("You hang the brass key round your neck.", "@give brass-key"),
        ("The brass key is yours (note it on your Adventure Sheet).", "@give brass-key"),
        ("The lump in the loaf is a brass key.", "@offer brass-key"),
    ],
)
def test_gifts(found, directive, tmp_path):
    assert f"\n{directive}\n" in bring_in_text(KEY.format(found=found), tmp_path, rules="auto").markdown


@pytest.mark.parametrize(
    ("asked", "needs"),
    [
        ("Si vous portez sur vous la clé en fer", ["has(cle-en-fer)", "not has(cle-en-fer)"]),
        ("Si vous avez une clef de fer et si vous voulez l'essayer", ["has(clef-de-fer)"]),
        ("Forcer la grille avec une clef de fer (si vous en avez une)", ["has(clef-de-fer)"]),
        ("Utiliser la clef de fer, si vous en avez une", ["has(clef-de-fer)"]),
    ],
)
def test_ways_to_ask_for_an_item(asked, needs, tmp_path):
    book = CLEF.format(found="Il vous fait cadeau de la clef de fer.", asked=asked)
    assert re.findall("@needs (.*)", bring_in_text(book, tmp_path, rules="auto").markdown) == needs


@pytest.mark.parametrize(
    ("text", "directive"),
    [
        (
            "You must eat a Meal or lose 3 ENDURANCE points. You cannot use Hunting on salt flats.",
            "@if has(meal)\n@take meal\n@else\n@damage 3\n@endif",
        ),
        (
            "Yeti: COMBAT SKILL 9 ENDURANCE 8\nIt is immune to all forms of psychic attack except Psi-surge."
            "\nIf you win, [turn to 2](#2).",
            '@fight "Yeti" combat_skill 9 endurance 8 with immune',
        ),
    ],
)
def test_exceptions_to_a_discipline(text, directive):
    sentences = sentences_of([Block("text", line) for line in text.splitlines()], None)
    steps = recognise(sentences, Vocabulary(phrases_for("en"), PICKS, {"meal": "has(meal)"}))
    assert [it.directive for it in findings_in(steps) if it.sure] == [directive]


def test_a_pronoun_is_no_item(tmp_path):
    book = KEY.format(found="You take this gladly.").replace(
        "Do you have a brass key? If so", "If you have This"
    )
    assert "@give" not in bring_in_text(book, tmp_path, rules="auto").markdown


def test_a_note_quotes_an_exit_with_its_number(tmp_path):
    result = imported(f"{ELK}If you have wounded it, turn to 2. If you win, turn to 3.", tmp_path)
    assert result.noted("own rule") == ["If you have wounded it, turn to 2."]


@pytest.mark.parametrize(
    ("failure", "rules"),
    [("vous tombez.", []), ("rendez-vous au 4.", ["@roll 1d6", "2, 4, 6:", "else:"])],
)
def test_a_conditional_roll_does_not_take_the_exit_of_those_who_never_roll(failure, rules, tmp_path):
    text = (
        "Si votre char est brisé, lancez un dé. Si le résultat est pair, rendez-vous au 2. "
        f"Sinon, {failure} Si vous gagnez la course, rendez-vous au 3."
    )
    result = imported(text, tmp_path, FRENCH)
    assert rules_of(result) == rules
    assert "au 3" not in result.markdown.partition("- else:")[2]


@pytest.mark.parametrize(
    ("text", "preface", "rules"),
    [
        (f"{ELK}If you win, turn to 2. If it kills or stuns you, turn to 3.", "", [FIGHT, "lose:", "win:"]),
        (f"{ELK}If you win, turn to 2. If it stuns you, turn to 3.", "", [FIGHT, "win:"]),
        (
            f"{ELAN}Si vous gagnez, rendez-vous au 2. S'il vous tue ou vous assomme, rendez-vous au 3.",
            FRENCH,
            [COMBAT, "lose:", "win:"],
        ),
        (f"{ELAN}S'il vous tue, allez au 3. Si vous gagnez, allez au 2.", FRENCH, [COMBAT, "lose:", "win:"]),
        (f"{ELAN}Si vous gagnez, rendez-vous au 2. S'il vous assomme, allez au 3.", FRENCH, [COMBAT, "win:"]),
    ],
)
def test_what_the_foe_does_to_the_hero_is_no_way_to_win(text, preface, rules, tmp_path):
    result = imported(text, tmp_path, preface)
    assert rules_of(result) == rules
    assert "3." not in result.markdown.partition("- win:")[2].partition("## 2")[0]


@pytest.mark.parametrize(
    ("text", "preface"),
    [("Vous perdez définitivement 2 points d'ENDURANCE.", FRENCH), ("Lose 2 STAMINA points for good.", "")],
)
def test_a_permanent_loss_is_suggested_as_one(text, preface, tmp_path):
    result = imported(text, tmp_path, preface)
    assert (rules_of(result), result.noted("suggested directive")) == ([], ["@set stamina.max -= 2"])


def test_a_foe_is_named_without_a_long_aside(tmp_path):
    text = "Elk (in velvet, with bells): SKILL 6 STAMINA 9\n\nIf you win, turn to 2."
    assert rules_of(imported(text, tmp_path)) == [FIGHT, "win:"]


def test_a_thrown_loss_may_name_its_cause(tmp_path):
    text = "Roll one die. This is the number of STAMINA points you lose due to the elk's kick. Turn to 2."
    assert rules_of(imported(text, tmp_path)) == ["@damage 1d6"]
