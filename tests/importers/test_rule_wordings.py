"""Outcomes put as questions or after their exits, and other turns of phrase. The sentences are made up."""

import re
import tomllib
from pathlib import Path

import pytest

from tests.support.imports import bring_in_text
from tests.support.stock_rules import COMBAT, ELAN, ELK, FIGHT, FRENCH, imported, rules_of
from turnto.analysis.stock_phrases import phrases

LUCK = ["@save luck", "success:", "failure:"]
SKILL = ["@save skill", "success:", "failure:"]
ELKS = "SKILL STAMINA\nFirst ELK 6 9\nSecond ELK 5 7\n\n"
BOTH = '@fight "First elk" SKILL 6 STAMINA 9, "Second elk" SKILL 5 STAMINA 7'
SPELLS = ("ABA", "BEK", "COR", "DUL", "EFT")


def read(text, tmp_path):
    return rules_of(imported(text, tmp_path, FRENCH if "ous " in text else ""))


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("Test your Luck. Are you Lucky? Then turn to 2. If not, turn to 3.", LUCK),
        ("Test your Luck. Were you Lucky? If so, turn to 2. Otherwise, turn to 3.", LUCK),
        ("Test your Skill. Did you succeed? Turn to 2. If you failed, turn to 3.", SKILL),
        ("Test your Luck, turning to 2 if you are Lucky and to 3 if you are Unlucky.", LUCK),
        ("Test your Luck. Turn to 2 if you're Lucky, or 3 if you're Unlucky.", LUCK),
        ("Test your Luck. If it goes your way, turn to 2; if it goes against you, turn to 3.", LUCK),
        (
            "Roll two dice, and take the lower from your STAMINA. If you roll a double, take either. "
            "For the north, turn to 2. If south suits you, turn to 3.",
            [],
        ),
        (
            "Test your Luck. If you are Lucky, lose 2 STAMINA. If you are Unlucky, you never wake. "
            "If you were Lucky, you may try the lid. Turn to 2.",
            ["@save luck", "success:", "@damage 2", "failure:", "@end death"],
        ),
        (
            "Test your Luck. If you are Lucky, you dodge. If you are Unlucky, a dead hand grips you. "
            "If you were Unlucky, turn to 3. You may also turn to 2.",
            [],
        ),
        ("Test your Skill - turn to 2 if you pass, or 3 if you fail.", SKILL),
        ("Test your Skill. If you manage it, turn to 2. If you don't, turn to 3.", SKILL),
        ("This calls for a Test of your Skill. If you pass, turn to 2; otherwise, turn to 3.", SKILL),
        (
            "Test your Luck. If you are Lucky, you duck. If you are Unlucky, lose 3 STAMINA. "
            "Either way (assuming you're still alive) you go on. Turn to 2.",
            [*LUCK, "@damage 3"],
        ),
        (
            "Test your Luck. If you are Lucky, the idol sleeps. If you are Unlucky, add the word HEX to your "
            "notes. You go on. Turn to 2.",
            LUCK,
        ),
        (
            "Test your Luck. If you are Lucky, you find a comb. If you are Unlucky, you find nothing. "
            "You go on. Turn to 2.",
            LUCK,
        ),
        (
            "Si vous lancez la pique, faites rouler deux dés. Si le résultat est inférieur ou égal à votre "
            "HABILETÉ, rendez-vous au 2. Si le résultat est supérieur, vous ratez. Dans ce cas, ou si vous "
            "la gardez, rendez-vous au 3.",
            [],
        ),
    ],
)
def test_a_test(text, rules, tmp_path):
    assert read(text, tmp_path) == rules


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("Roll one die. On a roll of 1 or 2, turn to 2; on a roll of 3-6, turn to 3.", ["1-2:", "3-6:"]),
        ("Roll one die. What do you get?\n\n1 or 2? Turn to 2\n\n3 to 6? Turn to 3", ["1-2:", "3-6:"]),
        (
            "Throw a die. A 1 or a 2 sends you on (turn to 2). If it comes up 3-6, turn to 3.",
            ["1-2:", "3-6:"],
        ),
        (
            "Roll one die. On a 1-4, you lose that many STAMINA points. On a 5-6, all miss. Turn to 2.",
            ["1-4:", "@damage roll", "5-6:"],
        ),
        (
            "Jetez un dé. Vous obtenez 1, rendez-vous au 2. Vous obtenez 2 à 6, rendez-vous au 3.",
            ["1:", "2-6:"],
        ),
        ("Roll one die. Less than 3? Turn to 2. If you got 3 or more, turn to 3.", ["1-2:", "3-6:"]),
        (
            "Roll one die. If you roll exactly 4, turn to 2. Anything else, and you turn to 3.",
            ["4:", "else:"],
        ),
    ],
)
def test_a_roll(text, rules, tmp_path):
    assert read(text, tmp_path) == ["@roll 1d6", *rules]


@pytest.mark.parametrize(
    ("fois", "scores", "rules"),
    [
        ("huit fois", "au total de vos points d'HABILETÉ et d'ENDURANCE", ["8d6", "skill + stamina"]),
        ("cinq fois de suite", "à la somme de vos points d'HABILETÉ et de CHANCE", ["5d6", "skill + luck"]),
    ],
)
def test_one_die_thrown_several_times_against_a_sum(fois, scores, rules, tmp_path):
    text = f"Lancez un dé {fois}. Si le total est inférieur {scores}, rendez-vous au 2. Sinon, allez au 3."
    assert read(text, tmp_path) == [f"@roll {rules[0]}", f"< {rules[1]}:", "else:"]


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (f"Their talk stops at once.\n\n{ELKS}If you win, turn to 2.", [f"{BOTH} with in turn", "win:"]),
        (
            f"They bang their heads together.\n\n{ELKS}If you win, turn to 2.",
            [f"{BOTH} with in turn", "win:"],
        ),
        (f"Both come at you at once.\n\n{ELKS}If you win, turn to 2.", [BOTH, "win:"]),
        (
            f"They fail to attack together, so take them on singly.\n\n{ELKS}If you win, turn to 2.",
            [f"{BOTH} with in turn", "win:"],
        ),
        (
            f"{ELK}Your Attack Strength is reduced by 2 each Attack Round. If you are the victor, turn to 2.",
            [f"{FIGHT} with attack -2", "win:"],
        ),
        (
            f"{ELK}Subtract 3 from your Attack Strength in every round of this fight. If you win, turn to 2.",
            [f"{FIGHT} with attack -3", "win:"],
        ),
        (f"{ELKS}If you see them both off, turn to 2.", [f"{BOTH} with in turn", "win:"]),
        (f"{ELKS}As soon as the first Elk is dead, you have a way out. Turn to 3.", []),
        (
            "You and the Hound fight side by side. It barks. The elk turns. Snow falls.\n\n"
            "SKILL STAMINA\nELK 6 9\nHOUND 5 7\n\nIf you win, turn to 2.",
            [],
        ),
        (f"{ELK}You may Escape over the wall to 3. If you win, turn to 2.", [FIGHT, "flee:", "win:"]),
        (
            f"{ELK}The only Escape is by the ford (turn to 3). If you win, turn to 2.",
            [FIGHT, "flee:", "win:"],
        ),
        (f"{ELKS}After one round, the other joins in. If you win, turn to 2.", []),
        (
            f"Fight it until you have reduced its STAMINA to 3.\n\n{ELK}If you win, turn to 2.",
            [FIGHT, "win, foe down to 3:"],
        ),
        (f"It is a game, and costs no real STAMINA.\n\n{ELK}If you win, turn to 2.", []),
        (
            f"Fight two Attack Rounds.\n\n{ELK}You may then continue the fight. If you win, turn to 2.",
            [],
        ),
        (f"{ELKS}Fight them in reverse order. If you win, turn to 2.", []),
        (f"Your hound will fight the elk first.\n\n{ELK}If you win, turn to 2.", []),
        (
            f"{ELAN}Si l'élan vous détruit, rendez-vous au 3. Si vous êtes vainqueur, rendez-vous au 2.",
            [COMBAT, "lose:", "win:"],
        ),
        (f"{ELK}You may Escape to 3. If you win, turn to 2.", [FIGHT, "flee:", "win:"]),
        (
            f"{ELK}If you win, turn to 2. Should you lose this battle in your dream, turn to 3.",
            [FIGHT, "lose:", "win:"],
        ),
        (
            f"{ELAN}Si vous êtes vainqueur, vous pourrez entrer (rendez-vous au 2). "
            "Si vous préférez le jardin, rendez-vous au 3.",
            [COMBAT, "win:"],
        ),
        (
            f"{ELAN}Si vous le tuez, rendez-vous au 2 ; si vous réduisez son ENDURANCE à 2, "
            "vous pourrez choisir de l'épargner en vous rendant au 3.",
            [COMBAT, "win:"],
        ),
        (
            "HABILETÉ ENDURANCE\nPremier LOUP 6 7\nDU NORD\nSecond LOUP 8 6\nDU SUD\n\n"
            "Si vous êtes vainqueur, rendez-vous au 2.",
            [
                '@fight "Premier loup du nord" SKILL 6 STAMINA 7, '
                '"Second loup du sud" SKILL 8 STAMINA 6 with in turn',
                "win:",
            ],
        ),
    ],
)
def test_a_fight(text, rules, tmp_path):
    assert read(text, tmp_path) == rules


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("It bites you again - lose another point of STAMINA.", ["@damage 1"]),
        ("The thorn robs you of 2 points of STAMINA.", ["@damage 2"]),
        ("Its tail catches you on the arm for 2 points of STAMINA damage.", ["@damage 2"]),
        ("One blow lands, doing 2 points of damage to your STAMINA.", ["@damage 2"]),
        ("You strike the bell, doing 2 points of damage to its STAMINA.", []),
        ("You catch the troll on the arm for 2 points of STAMINA damage.", []),
        ("A shabby trick: you forfeit 1 LUCK point.", ["@set luck -= 1"]),
        ("You get back 2 points of STAMINA.", ["@heal 2"]),
        ("He deals you a cuff, which does 2 points of damage to your STAMINA.", ["@damage 2"]),
        ("If you are hungry you may eat Provisions here, and you can add 3 LUCK points.", ["@set luck += 3"]),
        ("If you free him, he thanks you, and you can add 3 LUCK points.", []),
        ("Lose 2 STAMINA points. You may Test your Luck to avoid this.", []),
        ("Il vous donne une chance de vous échapper.", []),
        ("Lose 2 STAMINA points. If this takes you to zero, turn to 3.", []),
        ("Vous gagnez 1 point d'HABILETÉ sur vos totaux de départ.", []),
        ("The find earns you 2 LUCK points.", ["@set luck += 2"]),
        ("You lose 2 points of STAMINA before you can react.", ["@damage 2"]),
        ("Deduct one portion from your Provisions.", []),
        ("L'odeur vous soulève (vous perdez 3 points d'ENDURANCE), à moins que vous n'ayez un masque.", []),
        ("The smell sickens you (lose 3 STAMINA points), unless you have a mask.", []),
    ],
)
def test_a_loss_or_a_gain(text, rules, tmp_path):
    assert read(f"{text} {'Rendez-vous au' if 'ous ' in text else 'Turn to'} 2.", tmp_path) == rules


@pytest.mark.parametrize(("ways", "rules"), [("", ["@set luck += 1"]), (" Or else turn to 3.", [])])
def test_what_goes_with_the_only_exit_is_for_every_reader(ways, rules, tmp_path):
    assert read(f"You may take the comb. Add 1 LUCK point and turn to 2.{ways}", tmp_path) == rules


def test_tests_in_a_row_stop_at_the_first_failure_if_the_text_says_so(tmp_path):
    text = (
        "Test your Luck twice. If you are Lucky each time, turn to 2. "
        "On the first throw that you are Unlucky, turn to 3."
    )
    assert read(text, tmp_path)[1:6] == [*LUCK[::2], "@set failures += 1", "@if failures == 0", "@save luck"]


FLIGHT = "A Book\n\nIf you run away, the foe automatically scores a wound (subtract 2 STAMINA points).\n\n"


@pytest.mark.parametrize(
    ("preface", "flight", "costs"),
    [
        (FLIGHT, "You may Escape (turn to 3).", ["@damage 2"]),
        (FLIGHT, "You may Escape, if you lose 2 STAMINA points (turn to 3).", ["@damage 2"]),
        (FLIGHT, "You may Escape with no penalty (turn to 3).", []),
        ("", "You may Escape (turn to 3).", []),
    ],
)
def test_flight_costs_what_the_preface_says_and_only_once(preface, flight, costs, tmp_path):
    result = imported(f"{ELK}{flight} If you win, turn to 2.", tmp_path, preface)
    assert rules_of(result) == [FIGHT, "flee:", *costs, "win:"]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        (
            "If your SKILL is higher than 10, turn to 2. If your SKILL is 10 or less, turn to 3.",
            "skill >= 11",
        ),
        ("If your STAMINA is 6 or less, turn to 2. Otherwise, turn to 3.", "stamina <= 6"),
        ("Si votre total de CHANCE est inférieur à 6, rendez-vous au 2. Sinon, allez au 3.", "luck <= 5"),
        ("If your SKILL is higher than 10, turn to 2. If it is lower than 10, turn to 3.", ""),
        (
            "Roll a die; add your SKILL. If your SKILL is 12 or more, turn to 2. If not, turn to 3.",
            "",
        ),
    ],
)
def test_two_exits_that_share_out_a_score(text, first, tmp_path):
    assert read(text, tmp_path) == ([f"@needs {first}", f"@needs not ({first})"] if first else [])


@pytest.mark.parametrize(
    ("last", "notes"), [("You have won. Congratulations!", []), ("You sleep.", ["@end victory"])]
)
def test_a_long_book_with_no_victory_is_noted(last, notes, tmp_path):
    text = "".join(f"{it}\n\nOn you go. Turn to {it + 1}.\n\n" for it in range(1, 30))
    assert bring_in_text(f"{text}30\n\n{last}\n", tmp_path, rules="none").noted("the victory") == notes


def test_rows_of_spells_are_exits_that_may_be_taken_instead_of_a_fight(tmp_path):
    fight = f"{ELK}If you win, turn to 9. You may use a spell instead:\n"
    text = "".join(f"{it}\n\n{fight}{name} ZOT ZAX\n{it + 1} 7 8\n\n" for it, name in enumerate(SPELLS, 1))
    text += "".join(f"{it}\n\nYou are home.\n\n" for it in range(6, 10))
    result = bring_in_text(text, tmp_path, rules="skill-stamina")
    assert {it for it in result.links if it.startswith("1>")} == {"1>2", "1>7", "1>8", "1>9"}
    assert f"- ZAX [8](#8)\n\n{FIGHT}\n- win: If you win, turn to 9.\n" in result.markdown


def test_spells_for_a_winner_stay_under_the_win(tmp_path):
    text = f"{ELK}If you win, you go on. You may use a spell:\n\n• Fire (turn to 2)\n\n• Ice (turn to 3)"
    markdown = imported(text, tmp_path).markdown
    assert markdown.index("- win:") < markdown.index("Fire")


def test_rows_of_scores_are_no_exits(tmp_path):
    text = "".join(f"{it}\n\nSKILL STAMINA LUCK\n3 2 1\n\nTurn to {it + 1}.\n\n" for it in range(1, 7))
    assert len(bring_in_text(f"{text}7\n\nThe End\n", tmp_path).links) == 6


def test_a_paragraph_whose_number_is_repeated_lends_no_rule_to_the_one_above(tmp_path):
    text = "1\n\nTurn to 2.\n\n" + "2\n\nLose 2 STAMINA. Turn to 3.\n\n" * 2 + "3\n\nThe End\n"
    result = bring_in_text(text, tmp_path, rules="skill-stamina")
    assert (result.markdown.count("Lose 2 STAMINA"), result.markdown.count("@damage")) == (2, 1)


@pytest.mark.parametrize("language", phrases.LANGUAGES)
def test_a_meaning_needs_no_words_beside_its_own(language):
    """It is looked up by the matched words alone, where "doing(?= 2 points)" would mean nothing."""
    text = (Path(phrases.__file__).with_name(language) / "rules.toml").read_text(encoding="utf-8")
    tables = tomllib.loads(text)["meanings"].values()
    wordings = [it for table in tables for each in table.values() for it in each]
    assert [it for it in wordings if re.search(r"\(\?<?=(?![^)]*\$\))", it)] == []
