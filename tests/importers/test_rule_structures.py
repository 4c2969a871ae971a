"""`--rules` tells a rule by its structure, whatever story its clauses tell. The sentences are made up."""

import pytest

from tests.support.imports import bring_in_text
from tests.support.stock_rules import COMBAT, ELAN, ELK, FIGHT, FRENCH, KEY, imported, rules_of
from turnto import Game

TEST = ["success:", "failure:"]
WAYS = "If you are Lucky, turn to 2. If you are Unlucky, turn to 3."

ENGLISH = [
    (
        "Roll two dice and add the result to your SKILL. If it is over 15, turn to 2. If not, turn to 3.",
        ["@roll 2d6 + skill", "16+:", "else:"],
    ),
    (
        "Roll one die. Add to it your Stealth skill. If it is 3--5, turn to 2. If it is 6+, turn to 3.",
        [
            '@ask "What do you add to the number, in all? Type 0 for nothing." into bonus from 0 to 99',
            "@roll 1d6 + bonus",
            "<= 5:",
            "6+:",
        ],
    ),
    ("Test your skill if you pass go to 2 if you fail go to 3", ["@save skill", *TEST]),
    ("Roll 1D6. On a 1-2 turn to 2, on a 3-6 turn to 3.", ["@roll 1d6", "1-2:", "3-6:"]),
    ("Roll two dice. If you roll a double six, turn to 2. If not, turn to 3.", ["@roll 2d6", "12:", "else:"]),
    (
        "Test your Luck. If you are Unlucky, the axe is your last sight. If Lucky, you duck. Turn to 2.",
        ["@save luck", "failure:", "@end death", "success:"],
    ),
    (
        f"{ELK}If you win in three rounds or less, turn to 2. "
        "If the combat goes to a fourth round, stop fighting. Instead, turn to 3.",
        [FIGHT, "after 3 rounds:", "win:"],
    ),
    ("In addition to any STAMINA lost during the fight, lose 3 STAMINA. Turn to 2.", ["@damage 3"]),
    (
        "Test your Skill. If the leap is successful, turn to 2. If it is not, turn to 3.",
        ["@save skill", *TEST],
    ),
    ("Test your Luck. If you are Lucky, turn to 2. If the stars frown, turn to 3.", ["@save luck", *TEST]),
    ("Test your Luck and, if Lucky, turn to 2; lf you are Unlucky, turn to 3.", ["@save luck", *TEST]),
    (f"Test your Luck (remember to deduct 1 point). {WAYS}", ["@save luck", *TEST]),
    (f"Either Test your Luck or go home (turn to 4). {WAYS}", ["@save luck", *TEST]),
    (
        "Test your Luck. Lucky? Turn to 2. If the ice gives, it closes over you.",
        ["@save luck", *TEST, "@end death"],
    ),
    (
        "Roll two dice. If the roll does not exceed your SKILL, turn to 2. If not, turn to 3.",
        ["@save skill", *TEST],
    ),
    (
        "Roll three dice. If your STAMINA is higher than the total, turn to 2. Otherwise, turn to 3.",
        ["@roll 3d6", "< stamina:", "else:"],
    ),
    (
        "Roll one die. If you throw anything but a six, turn to 2. If you get a 6, turn to 3.",
        ["@roll 1d6", "1-5:", "6:"],
    ),
    ("Roll one die. If you get:\n\n1-2 Turn to 2\n\n3-6 Turn to 3", ["@roll 1d6", "1-2:", "3-6:"]),
    ("Roll one die. On a 6, a tile falls: lose 1 STAMINA. Turn to 2.", ["@roll 1d6", "6:", "@damage 1"]),
    ("Roll one die and add 1. This is how much STAMINA you lose. Turn to 2.", ["@damage 1d6 + 1"]),
    ("Roll one die to see how many bees sting. Each costs you 2 STAMINA. Turn to 2.", ["@damage 1d6 * 2"]),
    (
        f"{ELK}If at any time it manages to wound you more than twice you must turn to 3. "
        "If you win, turn to 2.",
        [FIGHT, "wounded 3 times:", "win:"],
    ),
    (
        f"{ELK}If you are the first to win three Attack Rounds, turn to 2. "
        "If it is the first to win three Attack Rounds, turn to 3.",
        [FIGHT, "wounded 3 times:", "win, hit 3 times:"],
    ),
    (f"{ELK}If you reduce its STAMINA to 1 or 2 points, turn to 2.", [FIGHT, "win, foe down to 2:"]),
    ("You may go left (turn to 2) or right (turn to 3). Add 1 LUCK for your wit.", ["@set luck += 1"]),
    ("If you dare, go left (turn to 2) or right (turn to 3). Add 1 LUCK for your wit.", []),
    ("You feel proud and may add 1 SKILL and 2 STAMINA points. Turn to 2.", ["@set skill += 1", "@heal 2"]),
    ("Roll one die. On a 6 you fall to the iceturn to 2. On a 1-5, turn to 3.", ["@roll 1d6", "6:", "1-5:"]),
    (
        "Elk No. 1: SKILL 6 STAMINA 9\n\nIf you win, turn to 2.",
        ['@fight "Elk No. 1" SKILL 6 STAMINA 9', "win:"],
    ),
    (f"{ELK}After your first successful attack, turn to 2.", [FIGHT, "win, hit:"]),
    (f"{ELK}If you win, or if you manage to escape, turn to 2.", [FIGHT, "win, flee:"]),
    (
        f"{ELK}If you win, turn to 2. If the fight lasts five rounds or more, turn to 3.",
        [FIGHT, "after 4 rounds:", "win:"],
    ),
    (
        f"{ELK}If your STAMINA falls to 2, turn to 3. If you win, turn to 2.",
        [FIGHT, "wounded:", "@if stamina <= 2", "@endif", "win:"],
    ),
    (
        f"{ELK}Each Attack Round, roll one die. On a 1, it kicks: lose 1 STAMINA. If you win, turn to 2.",
        [FIGHT, "each round:", "@roll 1d6", "@damage 1", "win:"],
    ),
    (
        f"{ELK}Each time it wounds you, roll one die. On a 1, lose 3 STAMINA. If you win, turn to 2.",
        [FIGHT, "win:"],
    ),
    (
        f"Fight the two elks in turn.\n\n{ELK}If you win, turn to 2.",
        [f"{FIGHT}, {FIGHT[7:]} with in turn", "win:"],
    ),
    (f"{ELK}After six rounds, or if you win sooner, turn to 2.", [FIGHT, "win, after 6 rounds:"]),
    (
        f"However, if it is dark, squint. Also deduct 2 from your Attack Strength.\n\n{ELK}Turn to 2.",
        [FIGHT, "win:"],
    ),
    (
        f"{ELK}If it rains, grin. Fight for two rounds only. If you live, turn to 2.",
        [FIGHT, "win, after 2 rounds:"],
    ),
    (f"{ELK}After two rounds, if you have a horn, turn to 3. If you win, turn to 2.", [FIGHT, "win:"]),
    ("Your quest is over, and crowned with success.", []),
    ("ELK SKILL 6 STAMINA g\n\nIf you win, turn to 2.", [FIGHT, "win:"]),
]
IN_FRENCH = [
    (
        "Un coup de dé vous dira où tombe la tuile : 1 . Sur le pied. Vous perdez 2 points d'ENDURANCE. "
        "2 . Loin. 3 . Loin. 4 . Loin. 5 . Loin. 6 . Dans la rue. Rendez-vous au 2.",
        ["@roll 1d6", "1:", "@damage 2", "2:", "3:", "4:", "5:", "6:"],
    ),
    ("Le sort décide : 1 . La tuile tombe. Vous perdez 2 points d'ENDURANCE. Rendez-vous au 2.", []),
    (
        "Lancez quatre dés. Si le total dépasse votre ENDURANCE du moment, l'étang vous garde. "
        "Sinon, rendez-vous au 2.",
        ["@roll 4d6", "> stamina:", "@end death", "else:"],
    ),
    (
        "Si vous voulez grimper, lancez un dé. Si vous faites 6, rendez-vous au 2. Sinon, vous retombez. "
        "Si vous préférez l'escalier, rendez-vous au 3.",
        [],
    ),
    (
        "Testez votre Habileté. En cas de succès, rendez-vous au 2 ; en cas d'échec, rendez-vous au 3.",
        ["@save skill", *TEST],
    ),
    (
        "Lancez un dé : si vous faites 1 ou 2, rendez-vous au 2 ; 3 ou 4, au 3 ; 5 ou 6, au 4.",
        ["@roll 1d6", "1-2:", "3-4:", "5-6:"],
    ),
    ("Lancez un dé : vous perdez autant de points d'EN-DURANCE. Rendez-vous au 2.", ["@damage 1d6"]),
    (
        f"{ELAN}Lorsque vous lui aurez infligé une troisième blessure, rendez-vous au 2.",
        [COMBAT, "win, hit 3 times:"],
    ),
    (
        f"{ELAN}S'il parvient à remporter un Assaut, rendez-vous au 3. "
        "Si l'issue du combat vous est favorable, rendez-vous au 2.",
        [COMBAT, "wounded:", "win:"],
    ),
    ("HABILETÉ: ENDURANCE: ÉLAN.... 6 9 Dès la fin du combat, rendez-vous au 2.", [COMBAT, "win:"]),
    (
        "HABILETÉ ENDURANCE ÉLAN 6 9 YAK 5 4 Vous ne pouvez en frapper qu'un à la fois. "
        "Choisissez lequel avant chaque Assaut. Si vous êtes vainqueur, rendez-vous au 2.",
        [f'{COMBAT}, "Yak" SKILL 5 STAMINA 4', "win:"],
    ),
    (
        "Tentez votre Chance. Si vous êtes Chanceux, rendez-vous au 2,si vous êtes Malchanceux, "
        "rendez-vous au 3.",
        ["@save luck", *TEST],
    ),
    (
        "Lancez un dé. Ajoutez 1 au chiffre obtenu et réduisez d'autant votre ENDURANCE. Rendez-vous au 2.",
        ["@damage 1d6 + 1"],
    ),
    (f"{ELAN}Au premier Assaut gagné, rendez-vous au 2.", [COMBAT, "win, hit:"]),
    (
        "HABILETÉ\n\nENDURANCE\n\nÉLAN 6 9\n\nSi, au bout de trois Assauts, vous luttez encore, "
        "rendez-vous au 3. Si vous l'avez neutralisé, rendez-vous au 2.",
        [COMBAT, "after 3 rounds:", "win:"],
    ),
]


@pytest.mark.parametrize(
    ("preface", "text", "rules"), [("", *it) for it in ENGLISH] + [(FRENCH, *it) for it in IN_FRENCH]
)
def test_a_rule_is_told_by_its_structure(preface, text, rules, tmp_path):
    assert rules_of(imported(text, tmp_path, preface)) == rules


@pytest.mark.parametrize(
    ("preface", "text"),
    [
        ("", "Lose 3 STAMINA points. If you wear a helmet, lose only 1."),
        ("", "Lose 1 STAMINA from the thorn and a further 2 STAMINA from its sap."),
        ("", "A flask of cordial (restore 4 STAMINA points when drunk)."),
        ("", "A bowl of soup costs 1 Gold Piece. Add 2 STAMINA points."),
        ("", "Roll one die and deduct the result from its STAMINA."),
        ("", f"Test your Luck after each fight. {WAYS}"),
        ("", f"Test your Luck, with 3 for a handicap. {WAYS}"),
        ("", "Test your Luck. If Lucky, you hold on. If Unlucky, you slip. Your flask breaks. Turn to 2."),
        (
            "",
            "Test your Luck. If Lucky, turn to 2. If Unlucky, it holds. Try as many times as you like. "
            "If you give up, turn to 3.",
        ),
        ("", f"Watch the fight between the two.\n\nOX SKILL 5 STAMINA 8\n\n{ELK}Then go home."),
        ("", f"OX SKILL 5 STAMINA 8\n\nYAK SKILL 5 STAMINA 8\n\n{ELK}As soon as you fell two of them, stop."),
        (FRENCH, "Vous perdez 2 points d'ENDURANCE par flèche."),
        (FRENCH, "Réduisez l'ENDURANCE de 2 points."),
        (
            FRENCH,
            "Lancez deux dés. Si le total est inférieur ou égal à l'HABILETÉ de votre pilote, "
            "rendez-vous au 3. Sinon, rendez-vous au 4.",
        ),
    ],
)
def test_what_only_looks_like_a_rule_is_left(preface, text, tmp_path):
    assert rules_of(imported(f"{text} Turn to 2.", tmp_path, preface)) == []


HERO = [1, 1, 1, 1]
HIT, WOUND = [6, 6, 1, 1], [1, 1, 6, 6]


@pytest.mark.parametrize(
    ("rounds", "ways"), [([WOUND, WOUND], ["3"]), ([WOUND, HIT, WOUND, *[HIT] * 4], ["2"])]
)
def test_rounds_in_a_row_are_counted(rounds, ways, tmp_path):
    text = f"{ELK}If it wins two consecutive rounds, turn to 3. If you win, turn to 2."
    game = Game(imported(text, tmp_path).book, dice=HERO + [die for it in rounds for die in it])
    game.follow([])
    assert [it.key for it in game.options] == ways


@pytest.mark.parametrize(("dice", "way"), [([1, 1, 1, 1], "2"), ([6, 6, 1, 1], "3"), ([1, 1, 6, 6], "3")])
def test_one_failure_among_several_tests_is_enough(dice, way, tmp_path):
    text = "Test your Skill, then your Luck. If you pass both, turn to 2. If you fail either, turn to 3."
    game = Game(imported(text, tmp_path).book, dice=HERO + dice)
    game.follow([])
    assert ([it.key for it in game.options], game.hero["luck"]) == ([way], 6)


@pytest.mark.parametrize(
    "found",
    [
        "The smith will pay you 3 Gold Pieces for a brass key.",
        "He gives you a kick, waving his brass key.",
        "You find the Great Brass Key.",
    ],
)
def test_naming_an_item_does_not_give_it(found, tmp_path):
    assert "\n@" not in bring_in_text(KEY.format(found=found), tmp_path, rules="skill-stamina").markdown


def test_a_note_below_the_last_outcome_is_for_every_reader(tmp_path):
    markdown = imported(f"Test your Luck. {WAYS}\n\nThe rope is lost.", tmp_path).markdown
    assert markdown.index("The rope is lost.") < markdown.index("@save luck")


def test_a_reader_who_would_rather_not_throw_has_the_exit_too(tmp_path):
    text = (
        "Si vous voulez sauter, tentez votre Chance. Si vous êtes Chanceux, rendez-vous au 2. "
        "Si vous êtes Malchanceux, ou que vous n'osiez pas, rendez-vous au 3."
    )
    assert "rendez-vous au 3" in imported(text, tmp_path, FRENCH).markdown.partition("@save luck")[0]


def test_the_last_line_of_a_numbered_table_keeps_its_words(tmp_path):
    rows = " ".join(f"{face}. A tile falls." for face in range(1, 6))
    markdown = imported(f"Roll one die: {rows} 6. It misses. Turn to 2.", tmp_path).markdown
    assert "- 6: 6\\. It misses.\n" in markdown


def test_figures_that_cannot_be_read_are_a_suggested_fight(tmp_path):
    assert "@fight …" in imported("ELK SKILL ? STAMINA 9\n\nIf you win, turn to 2.", tmp_path).markdown


def test_a_choice_is_not_taken_for_an_outcome(tmp_path):
    text = "Vous perdez 1 point de CHANCE.\n\nSinon, filez par la cour : rendez-vous au 2."
    assert "1>2" in imported(text, tmp_path, FRENCH).links


def test_exits_that_a_scan_or_a_list_has_shortened(tmp_path):
    book = "1\n\nGo north (turn to 2) or west (3)? Or turn to 1o."
    book += "\n\n2\n\nOwls (3) hoot.\n\n3\n\nB.\n\n10\n\nC.\n"
    assert bring_in_text(book, tmp_path).links == {"1>2", "1>3", "1>10"}


def test_an_option_told_below_the_outcomes_is_read_before_the_throw(tmp_path):
    option = "You may add 1 to the roll by spending a prayer."
    text = f"Roll one die. If you roll 1-3, turn to 2. If you roll 4-6, turn to 3. {option}"
    markdown = imported(text, tmp_path).markdown
    assert markdown.index(option) < markdown.index("@roll")
