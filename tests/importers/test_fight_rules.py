"""A fight's own rules: those that `--rules` plays, and those for which it leaves the fight as prose."""

import pytest

from tests.support.imports import bring_in_text
from tests.support.stock_rules import ELK, FIGHT, FRENCH, imported, rules_of
from turnto import Game

PAIR = "SKILL STAMINA\nFirst ELK 6 9\nSecond ELK 5 4\n\n"
WON = "If you win, turn to 2."
HEAVY = "Each time it wounds you, lose 3 STAMINA points instead of 2."


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (f"{ELK}{HEAVY} {WON}", [f"{FIGHT} DAMAGE 3", "win:"]),
        (f"{ELK}Each wound costs you an extra 2 STAMINA points. {WON}", [f"{FIGHT} DAMAGE 4", "win:"]),
        (f"{ELK}If you wear no mail, beware. {HEAVY} {WON}", [FIGHT, "win:"]),
        (
            f"Roll one die to see how many elk attack. Fight them one at a time.\n\n{ELK}{WON}",
            [f"{FIGHT} x(1d6) with in turn", "win:"],
        ),
        (f"Roll one die and add 2 to see how many elk attack. Fight them one at a time.\n\n{ELK}{WON}", []),
        (f"{ELK}If it wounds you, lose 2 STAMINA and turn to 3. {WON}", [FIGHT, "wounded:", "win:"]),
        (f"{ELK}If you win your first attack, turn to 2.", [FIGHT, "win, hit:"]),
        (
            f"{ELK}You may Escape at the start of the third round: turn to 3. {WON}",
            [FIGHT, "flee after 2 rounds:", "win:"],
        ),
        (
            f"{ELK}If you win, you reach a fork. If you want to climb, turn to 2. "
            "If you want to flee from the wood, turn to 3.",
            [FIGHT, "win:"],
        ),
        (f"{ELK}If you hit it twice in a row or kill it, turn to 2.", []),
        (
            f"{ELK}If you are still fighting after two rounds and wish to rest, turn to 3. {WON}",
            [FIGHT, "win:"],
        ),
        (f"{ELK}You may stop fighting at any time: turn to 3. {WON}", [FIGHT, "flee:", "win:"]),
        (
            f"{ELK}Deduct 2 from your SKILL for the first two rounds of combat. {WON}",
            [FIGHT, "win:"],
        ),
        (f"{ELK}This is not a fight to the death. {WON}", []),
        (f"If you have a shield, fight them one at a time. Otherwise they rush you.\n\n{PAIR}{WON}", []),
        (f"SKILL STAMINA\nFirst ELK 6 9\n\nSecond ELK é 4 {WON}", []),
        (f"You go home. Turn to 3.\n\n{ELK}{WON}", []),
    ],
)
def test_rules_of_a_fight(text, rules, tmp_path):
    assert rules_of(imported(text, tmp_path)) == rules


def test_a_figure_that_a_scan_has_split(tmp_path):
    text = "ÉLAN HABILETÉ: 6 ENDURANCE: 1 1\n\nSi vous êtes vainqueur, rendez-vous au 2."
    assert rules_of(imported(text, tmp_path, FRENCH))[0] == '@fight "Élan" SKILL 6 STAMINA 11'


@pytest.mark.parametrize(
    "note",
    [
        "If you are beaten, tell your partner.",
        "If you wish to avoid the fight, turn to 3.",
        "If it kills or stuns you, turn to 3.",
    ],
)
def test_what_is_not_only_for_the_winner_is_read_before_the_fight(note, tmp_path):
    before, _, after = imported(f"{ELK}{WON} {note}", tmp_path).markdown.partition("\n@fight")
    assert note in before
    assert note not in after.partition("- win:")[2]


@pytest.mark.parametrize(("back", "terms"), [(1, " with wounds kept"), (2, "")])
def test_a_foe_keeps_its_wounds_if_the_reader_is_sent_back(back, terms, tmp_path):
    book = f"1\n\n{ELK}If it wounds you, turn to 3. {WON}\n\n2\n\nHome.\n\n3\n\nIt stings. Turn to {back}.\n"
    assert rules_of(bring_in_text(book, tmp_path, rules="auto"))[0] == FIGHT + terms


WOUND, TIE = [1, 1, 6, 6], [2, 2, 2, 3]


@pytest.mark.parametrize(("rounds", "is_over"), [([WOUND, WOUND], True), ([WOUND, TIE, WOUND], False)])
def test_a_tied_round_breaks_a_run_of_wounds(rounds, is_over, tmp_path):
    book = imported(f"{ELK}If it wins two Attack Rounds in a row, turn to 3. {WON}", tmp_path).book
    game = Game(book, dice=[1, 6, 6, 1, *(die for each in rounds for die in each)])
    game.choose("roll")
    while game.hero["stamina"] > 24 - 2 * rounds.count(WOUND):
        game.choose(game.options[0].key)
    assert ("3" in [it.key for it in game.options]) == is_over


@pytest.mark.parametrize(
    ("figures", "fight"),
    [
        ("ELK   SK  ST\n6   9", FIGHT),
        ("Elk: CLOSE COMBAT SKILL 6 ENDURANCE 9", FIGHT),
        (
            "ELK SK ST\n1 6 9\n2 5 4",
            '@fight "Elk 1" SKILL 6 STAMINA 9, "Elk 2" SKILL 5 STAMINA 4 with in turn',
        ),
    ],
)
def test_other_layouts_of_a_foe(figures, fight, tmp_path):
    assert rules_of(imported(f"{figures}\n\n{WON}", tmp_path)) == [fight, "win:"]


def test_foes_of_a_game_with_a_table_of_numbers_are_not_fought_with_dice(tmp_path):
    text = f"Put away the Random Number Table.\n\nElk: COMBAT SKILL 19 ENDURANCE 25\n\n{WON}"
    assert rules_of(imported(text, tmp_path, rules="auto")) == []
