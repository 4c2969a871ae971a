"""A preface that rolls the hero, or fights, in a way of its own. The sentences are made up."""

import pytest

from tests.importers.test_changes import book_that_changes
from tests.support.imports import bring_in_text
from tests.support.stock_rules import FRENCH, imported, rules_of
from turnto import Game

USUAL = (
    "Roll one die and add 6. Write that in the SKILL box. "
    "Roll two dice. Add 12, and put the sum in the STAMINA box. "
    "In a fight, roll two dice and add your SKILL.\n\n"
)
GO = "You set out. Turn to 2."


@pytest.mark.parametrize(
    ("preface", "rules"),
    [
        (USUAL, []),
        ("Roll three dice and add 10 for your STAMINA.\n\n", ["@set stamina.max = 3d6 + 10"]),
        (
            "For your SKILL and LUCK, roll one die and add 3.\n\n",
            ["@set skill.max = 1d6 + 3", "@set luck.max = 1d6 + 3"],
        ),
        (
            "Roll one die, halve it (rounding up) and add 7. This is your SKILL.\n\n",
            ["@set skill.max = 1d3 + 7"],
        ),
        (
            f"{FRENCH}Lancez deux dés. Ajoutez 20, et notez la somme dans la case ENDURANCE.\n\n",
            ["@set stamina.max = 2d6 + 20"],
        ),
    ],
)
def test_the_hero_is_rolled_as_the_preface_says(preface, rules, tmp_path):
    result = imported(GO, tmp_path, preface)
    assert rules_of(result) == rules
    assert result.imported.notes == []


def test_such_a_hero_starts_with_the_new_score(tmp_path):
    book = imported(
        "Your STAMINA holds. Turn to 2.", tmp_path, "Roll one die and add 30 for your STAMINA.\n\n"
    ).book
    game = Game(book, dice=[1, 1, 1, 1, 5])
    game.follow(["roll"])
    assert game.hero["stamina"] == game.hero["stamina.max"] == 35


@pytest.mark.parametrize(
    "preface",
    [
        "Roll one die. On a 6, write 9 in the SKILL box, and on any other number 7.\n\n",
        "If you are an elf, roll one die and add 8 for your SKILL.\n\n",
        "Roll one die and add 8 for your SKILL. A dwarf must roll one die and add 4 for your SKILL.\n\n",
    ],
)
def test_another_way_to_roll_is_left_to_the_author(preface, tmp_path):
    result = imported(GO, tmp_path, preface)
    assert rules_of(result) == []
    assert len(result.noted("a way to roll `skill`")) == 1


def test_a_fight_with_other_dice_is_noted(tmp_path):
    result = imported(GO, tmp_path, "In each round, roll one die and add your SKILL.\n\n")
    assert result.noted("other dice") == ["roll one die and add your SKILL."]


@pytest.mark.parametrize(
    ("more", "start"), [("", 7), ("Your DREAD starts at zero, and may not pass that.", 0)]
)
def test_a_books_own_score_starts_as_the_preface_says(more, start, tmp_path):
    preface = f"Roll one die. Add 3 and write that in the DREAD box. {more}\n\n"
    result = bring_in_text(preface + book_that_changes("DREAD"), tmp_path, rules="auto")
    game = Game(result.book, dice=[4] * 5)
    game.follow(["roll"])
    assert "@ask" not in result.markdown
    assert game.variables["dread"] == start + 1
