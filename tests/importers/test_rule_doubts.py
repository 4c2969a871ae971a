"""Rules that a quick reading would play wrongly. The sentences are made up."""

import pytest

from tests.support.imports import bring_in_text
from tests.support.stock_rules import COMBAT, ELAN, FRENCH, imported, rules_of
from turnto import Game
from turnto.analysis.stock_phrases.unplayed import unplayed_rules

WON = "Si vous êtes vainqueur, rendez-vous au 2."
ON = "Rendez-vous au 2."
TEST = "Tentez votre Chance."
LUCKY, UNLUCKY = "Si vous êtes Chanceux,", "Si vous êtes Malchanceux,"
RATS = "".join(f"{it} RAT HABILETÉ : 5 ENDURANCE : 4\n\n" for it in ("Premier", "Second", "Troisième"))
FIRST, SECOND, THIRD = (f'"{it} rat" SKILL 5 STAMINA 4' for it in ("Premier", "Second", "Troisième"))
MIXED = "HABILETÉ ENDURANCE\n\nBRANNOC 7 9\n\nVOUIVRE 9 10\n\n"
HERO = [1, 1, 1, 1]


def french(text, folder):
    return imported(text, folder, FRENCH)


@pytest.mark.parametrize(
    "text",
    [
        f"Votre compagnon se range à vos côtés.\n\n{MIXED}{WON}",
        f"{MIXED}Si Brannoc meurt, vous continuez seul. {WON}",
        f"{MIXED}Brannoc attaque la Vouivre en premier. {WON}",
        f"Si vous avez un écu, combattez-les un par un. Sinon, ils frappent tous ensemble.\n\n{RATS}{WON}",
        f"Le dernier se joindra à la mêlée plus tard.\n\n{RATS}{WON}",
        f"Combattez-les deux par deux.\n\n{RATS}Si vous prenez la fuite, rendez-vous au 3. {WON}",
        f"{ELAN}{WON} Si la harde a détalé sans combattre, rendez-vous au 3.",
        f"{ELAN}{WON} Si vous n'avez pas de lance, rendez-vous au 3.",
        f"{ELAN}Vous avez deux Assauts. {WON} Sinon, rendez-vous au 3.",
        f"{ELAN}Si vous luttez et si vous êtes vainqueur, rendez-vous au 2. Si vous rusez, lancez un dé. "
        "Si vous faites de 1 à 3, rendez-vous au 3. Sinon, rendez-vous au 4.",
        f"Si vous étiez sans manteau, vous perdez 2 points d'ENDURANCE. {ON}",
        f"Comptez vos bagues pour savoir combien vous devez en affronter.\n\n{ELAN}{WON}",
        f"{ELAN}S'il est encore vivant, rendez-vous au 3. {WON}",
        f"{TEST} {LUCKY} rendez-vous au 2. {UNLUCKY} rendez-vous au 3. Si la lune luit, rendez-vous au 4.",
        f"{TEST} {LUCKY} tentez-la de nouveau. Si vous êtes encore Chanceux, rendez-vous au 2. "
        f"{UNLUCKY} rendez-vous au 3.",
        f"{TEST} {UNLUCKY} le pont vous entraîne. {LUCKY} vous perdez 1 point d'ENDURANCE. "
        "Si vous survivez, rendez-vous au 2.",
        "Vous pouvez miser une bague.\n\nLe passeur ricane.\n\nIl tend un gobelet.\n\nLancez un dé. "
        "Si vous faites de 1 à 3, il la garde. Si vous faites de 4 à 6, il la rend. Rendez-vous au 2.",
        "Lancez deux dés. Si vous faites de 2 à 6, vous perdez 3 points d'ENDURANCE. "
        "Si vous faites de 7 à 12, le Loir perd 3 points d'ENDURANCE. Après cela, rendez-vous au 2.",
        "Déduisez 2 points de l'ENDURANCE du Loir et rendez-vous au 2.",
        f"{ELAN}Si vous êtes vainqueur, ou si vous l'avez amadoué, rendez-vous au 2.",
        f"Des loirs sortent du mur.\n\n{ELAN}Si vous tuez ces bêtes, rendez-vous au 2.",
        f"{TEST} {UNLUCKY} vous perdez 2 points d'ENDURANCE. Faites de même pour l'autre marche. {ON}",
        "Lancez deux dés et comparez-les à votre HABILETÉ. Si celle-ci est plus élevée, rendez-vous au 2. "
        "Sinon, rendez-vous au 3.",
        "Lancez deux dés. Si vous faites un double 3, rendez-vous au 2. Sinon, rendez-vous au 3.",
        f"Lancez un dé et ajoutez le résultat à votre HABILETÉ. Le meunier en fait autant. {ON}",
        f"Si le chien est là, il mord. Vous perdez 2 points d'ENDURANCE. {ON}",
        f"Vous perdez 2 points d'ENDURANCE. Un bonnet vous évite cette perte. {ON}",
        "Si vous avez le sceau, doublez son numéro. Sinon, votre aventure se termine ici.",
    ],
)
def test_what_stays_prose(text, tmp_path):
    assert rules_of(french(text, tmp_path)) == []


@pytest.mark.parametrize(
    "told",
    [
        f"Tentez votre Chance après chaque blessure. {LUCKY} tant mieux. {UNLUCKY} rendez-vous au 3.",
        f"{TEST} {LUCKY} poursuivez le combat. {UNLUCKY} rendez-vous au 3.",
        f"{TEST} {UNLUCKY} vous perdez 1 point d'ENDURANCE. Ce test vaut pour chaque Assaut.",
    ],
)
def test_a_test_made_during_a_fight_is_not_made_before_it(told, tmp_path):
    assert rules_of(french(f"{told}\n\n{ELAN}{WON}", tmp_path)) == [COMBAT, "win:"]


@pytest.mark.parametrize(
    ("told", "fights"),
    [
        ("Combattez-les deux à la fois.", [f"{FIRST}, {SECOND}", THIRD]),
        ("Combattez les trois rongeurs à la fois.", [f"{FIRST}, {SECOND}, {THIRD}"]),
        ("Affrontez-les ensemble, les dés lancés séparément.", [f"{FIRST}, {SECOND}, {THIRD}"]),
        ("Ils surgissent ensemble. Combattez-les un par un.", [f"{FIRST}, {SECOND}, {THIRD} with in turn"]),
        ("Le boyau les empêche d'attaquer ensemble.", [f"{FIRST}, {SECOND}, {THIRD} with in turn"]),
    ],
)
def test_how_many_foes_come_at_a_time(told, fights, tmp_path):
    assert rules_of(french(f"{told}\n\n{RATS}{WON}", tmp_path)) == [
        *(f"@fight {it}" for it in fights),
        "win:",
    ]


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (f"{ELAN}{WON} Sinon, rendez-vous au 3.", [COMBAT, "win:", "lose:"]),
        (f"{ELAN}{WON} Si l'Élan l'emporte, rendez-vous au 3.", [COMBAT, "lose:", "win:"]),
        (f"{ELAN}Si vous survivez assez longtemps pour le lasser, rendez-vous au 2.", []),
        (f"ÉLAN HABILETÉ : 6 ENDURANCE :\n9\n\n{WON}", [COMBAT, "win:"]),
        (
            f"HABILETÉ ENDURANCE\n\nPremier\n\nRAT 5 4\n\nSecond\n\nRAT 5 4\n\n{WON}",
            [f"@fight {FIRST}, {SECOND} with in turn", "win:"],
        ),
        (
            f"Tentez votre Chance en lançant deux dés. {LUCKY} rendez-vous au 2, autrement rendez-vous au 3.",
            ["@save luck", "success:", "failure:"],
        ),
        (
            f"{ELAN}{WON} Vous pouvez fuir après deux Assauts. Si vous le faites, rendez-vous au 3.",
            [COMBAT, "flee after 2 rounds:", "win:"],
        ),
        (
            f"Votre Force d'Attaque est diminuée de 2 points pour ce combat.\n\n{ELAN}{WON}",
            [f"{COMBAT} with attack -2", "win:"],
        ),
        (
            f"Il a la meilleure Force d'Attaque ? Cela vous coûtera 3 points d'ENDURANCE.\n\n{ELAN}{WON}",
            [COMBAT, "win:"],
        ),
        (
            f"{TEST} {LUCKY} il dort. {UNLUCKY} il faut le combattre.\n\n{ELAN}{WON}",
            ["@save luck", "success:", "failure:"],
        ),
        (
            f"Vous perdez 1 point d'ENDURANCE, ce qui vous agace.\n\n{ELAN}{WON}",
            ["@damage 1", COMBAT, "win:"],
        ),
        (
            "Lancez un dé. Si vous tirez l'as, rendez-vous au 2 ; au 2 ou 3, rendez-vous au 3 ; "
            "de 4 à 6, rendez-vous au 4.",
            ["@roll 1d6", "1:", "2-3:", "4-6:"],
        ),
        (
            "Lancez un dé. Si vous obtenez : 1 ou 2 Rendez-vous au 2 3, 4, 5 ou 6 Rendez-vous au 3",
            ["@roll 1d6", "1-2:", "3-6:"],
        ),
        (
            "Lancez un dé. Si vous faites 1 ou 2, une tuile vous fait perdre 2 points d'ENDURANCE. "
            "Rendez-vous au 2.",
            ["@roll 1d6", "1-2:", "@damage 2"],
        ),
        (
            "Lancez un dé. Si vous faites 6, vous toussez. "
            "Si vous préférez un autre sentier, rendez-vous au 2.",
            ["@roll 1d6", "6:"],
        ),
        (
            "Lan cez deux dé s. Si le ré sultat est infé rieur ou égalà votre H ABILETÉ, rendez-vous au 2. "
            "Sinon, rendez-vous au 3.",
            ["@save skill", "success:", "failure:"],
        ),
        (
            f"{TEST} {LUCKY} vous ne perdez que 1 point d'ENDURANCE. "
            f"{UNLUCKY} vous roulez en perdant 3 points d'ENDURANCE. Rendez-vous au 2.",
            ["@save luck", "success:", "@damage 1", "failure:", "@damage 3"],
        ),
    ],
)
def test_french_wordings(text, rules, tmp_path):
    assert rules_of(french(text, tmp_path)) == rules


@pytest.mark.parametrize(
    "below",
    [
        f"{UNLUCKY} rendez-vous au 3. Si vous préférez vous abstenir, rendez-vous au 3.",
        f"{UNLUCKY} ou si vous vous abstenez, rendez-vous au 3.",
    ],
)
def test_the_way_round_an_optional_test_stands_above_it(below, tmp_path):
    markdown = french(
        f"Vous pouvez tenter votre Chance. {LUCKY} rendez-vous au 2. {below}", tmp_path
    ).markdown
    assert markdown.index("au 3") < markdown.index("\n@save luck") < markdown.index("- failure:")


def test_the_way_round_a_fight_stands_above_it(tmp_path):
    markdown = french(f"{ELAN}{WON} Si vous préférez siffler, rendez-vous au 3.", tmp_path).markdown
    assert markdown.index("au 3") < markdown.index("\n@fight")


@pytest.mark.parametrize(("dice", "way"), [([1, 1], "2"), ([6, 6], "3")])
def test_a_result_that_is_told_again(dice, way, tmp_path):
    text = (
        f"{TEST} {LUCKY} la guêpe vous manque. {UNLUCKY} vous perdez 1 point d'ENDURANCE. Il pleut. "
        f"Si vous avez été Chanceux, rendez-vous au 2. {UNLUCKY} rendez-vous au 3."
    )
    result = french(text, tmp_path)
    game = Game(result.book, dice=[*HERO, *dice])
    game.follow([])
    assert [it.key for it in game.options] == [way]
    assert "\nIl pleut." in result.markdown


def test_what_follows_one_kind_of_win_is_not_played_for_every_win(tmp_path):
    text = f"{ELAN}Si vous êtes vainqueur après avoir été mordu, vous perdez 1 point d'HABILETÉ. {ON}"
    assert rules_of(french(text, tmp_path)) == [COMBAT, "win:"]


def test_a_loss_on_a_low_roll_is_not_taken_off_the_roll(tmp_path):
    text = (
        "Lancez un dé. Si le résultat est inférieur ou égal à 4, déduisez 1 point de votre total d'HABILETÉ. "
        f"Si vous obtenez 5 ou 6, la tuile vous manque. {ON}"
    )
    assert rules_of(french(text, tmp_path)) == ["@roll 1d6", "1-4:", "@set skill -= 1", "5-6:"]


def test_a_foes_title_is_not_its_whole_name(tmp_path):
    text = "Orm the Ferryman (with oar): SKILL 6 STAMINA 9\n\nIf you win, turn to 2."
    assert rules_of(imported(text, tmp_path))[0].startswith('@fight "Orm the Ferryman')


def test_a_score_that_only_the_book_has_is_asked_for(tmp_path):
    text = "Lancez deux dés. Si le total dépasse votre CULOT, rendez-vous au 2. Sinon, rendez-vous au 3."
    assert rules_of(french(text, tmp_path)) == [
        '@ask "À quel total comparez-vous les dés ?" into target from 0 to 50',
        "@roll 2d6",
        "> target:",
        "else:",
    ]


def test_a_fight_with_no_foe_line_is_warned_of(tmp_path):
    result = french(f"Il faut combattre votre double, qui a vos propres totaux. {WON}", tmp_path)
    [warning] = unplayed_rules(result.book)
    assert "Si vous êtes vainqueur" in str(warning.message)


def test_a_bare_number_is_a_lost_exit_and_no_ending(tmp_path):
    text = f"{FRENCH}1\n\nRendez-vous au 2 ou rendez-vous au 3.\n\n2\n\nFIN\n\n3\n\nRéveil au 12.\n"
    assert "@end" not in bring_in_text(text, tmp_path).markdown.split("## 3")[1]
