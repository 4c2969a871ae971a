"""Which losses and gains `--rules` plays, and the scores that only one book has."""

import pytest

from tests.support.imports import bring_in_text
from tests.support.stock_rules import FRENCH, imported, rules_of
from turnto import Game
from turnto.analysis.stock_phrases.unplayed import unplayed_rules

ENGLISH_CHANGES = [
    ("Before you can duck, the bough hits you: lose 2 STAMINA points.", ["@damage 2"]),
    ("You cannot hold on, and so you lose 1 SKILL point.", ["@set skill -= 1"]),
    ("You lose your hat and 2 STAMINA points.", ["@damage 2"]),
    ("Lose 1 point from both your SKILL and LUCK.", ["@set skill -= 1", "@set luck -= 1"]),
    ("Your STAMINA is reduced by 4 points.", ["@damage 4"]),
    ("The climb has cost you 3 STAMINA points. Deduct a LUCK point.", ["@damage 3", "@set luck -= 1"]),
    ("You may restore 4 STAMINA points for the night's rest.", ["@heal 4"]),
    (
        "Restore your SKILL and LUCK to their Initial levels.",
        ["@set skill = skill.max", "@set luck = luck.max"],
    ),
    ("You may keep the cup. Add 1 LUCK point for this find.", ["@set luck += 1"]),
    (
        "Roll one die and lose that many STAMINA points, and lose 1 LUCK point.",
        ["@damage 1d6", "@set luck -= 1"],
    ),
    (
        "Lose 1 SKILL from both your current and Initial scores, and lose 1 LUCK.",
        ["@set skill.max -= 1", "@set luck -= 1"],
    ),
    ("You may drink from the well (restore 4 STAMINA points).", []),
    ("Lose 3 STAMINA points, but if you are in mail lose only 1 STAMINA point.", []),
    ("Lose 4 STAMINA points. It hurts. A prayer may halve this loss.", []),
    ("Deduct 2 points of STAMINA from the total given for the wolf.", []),
    ("A flask: increases SKILL by 2.", []),
    ("If you drink, your head swims. The room turns. Lose 2 STAMINA points.", []),
]
FRENCH_CHANGES = [
    ("Ce repos vous permet d'ajouter 2 points à votre total d'ENDURANCE.", ["@heal 2"]),
    ("La chute vous a déjà affaibli de 3 points d'ENDURANCE.", ["@damage 3"]),
    ("Vous ne pouvez esquiver, aussi perdez-vous 1 point d'HABILETÉ.", ["@set skill -= 1"]),
    ("L'odeur est si forte que vous toussez (vous perdez 1 point d 'ENDU-RANCE).", ["@damage 1"]),
    ("Vous perdez 2 points de Panache et 1 point de CHANCE.", ["@set luck -= 1"]),
    ("Vous récupérez jusqu'à 4 points d'ENDURANCE.", ["@heal 4"]),
    ("Votre coup lui fait perdre 2 points d'ENDURANCE.", []),
    ("Ôtez 5 points d'ENDURANCE aux loups.", []),
    ("Vous perdez 3 points d'ENDURANCE (2 points si vous avez un casque).", []),
]


@pytest.mark.parametrize(
    ("preface", "text", "rules"),
    [*(("", *it) for it in ENGLISH_CHANGES), *((FRENCH, *it) for it in FRENCH_CHANGES)],
)
def test_a_change_is_judged_by_its_own_clause(preface, text, rules, tmp_path):
    way_on = "Rendez-vous au 2." if preface else "Turn to 2."
    assert rules_of(imported(f"{text} {way_on}", tmp_path, preface)) == rules


def book_that_changes(score):
    texts = (
        f"A door creaks. Add 1 {score} point. Turn to 2.",
        f"A bell tolls. Add 2 points to your {score}. Turn to 3.",
        f"Roll two dice. If the total is higher than your {score}, turn to 4. If not, turn to 5.",
        "Lose 1 STAMINA point. Home.",
        f"If you hum, deduct 1 {score} point. Bolt.",
    )
    return "".join(f"{number}\n\n{text}\n\n" for number, text in enumerate(texts, 1))


def test_a_score_that_only_the_book_has_is_kept(tmp_path):
    result = bring_in_text(book_that_changes("DREAD"), tmp_path, rules="auto")
    assert 'What is your DREAD score at the start?" into dread' in result.markdown
    for dice, last in (([4, 4], "4"), ([4, 3], "5")):
        game = Game(result.book, dice=[1, 1, 1, 1, *dice])
        game.follow(["roll", "say:4", "2", "3", last])
        assert game.paragraph == last
    [warning] = unplayed_rules(result.book)
    assert "If you hum" in str(warning.message)


@pytest.mark.parametrize("word", ["STAMlNA", "bonus"])
def test_a_misread_score_or_a_common_word_is_no_new_score(word, tmp_path):
    assert "variables:" not in bring_in_text(book_that_changes(word), tmp_path, rules="auto").markdown
