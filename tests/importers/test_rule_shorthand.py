"""Rules as hurried authors shorten or reorder them. The sentences are made up."""

import pytest

from tests.support.stock_rules import FRENCH, imported, rules_of

WIN, VICTOIRE = "\n\nIf you win, turn to 2.", "\n\nSi vous êtes vainqueur, rendez-vous au 2."
ELK, ELAN = '@fight "Elk" SKILL 6 STAMINA 9', '@fight "Élan" SKILL 6 STAMINA 9'
ASK = '@ask "Combien ajoutez-vous en tout au nombre obtenu ? Tapez 0 pour rien." into bonus'
TEST = ["success:", "failure:"]


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (f"ELK STAMINA 9 SKILL 6{WIN}", [ELK, "win:"]),
        (f"ELK SKILL 6 STAMINA 9 DAMAGE 3{WIN}", [f"{ELK} DAMAGE 3", "win:"]),
        (
            f"Each of the two elks has the same scores.\n\nELK SKILL 6 STAMINA 9{WIN}",
            [f"{ELK}, {ELK[7:]} with in turn", "win:"],
        ),
        ("She offers to join you. Note her scores.\n\nANNA SKILL 6 STAMINA 9\n\nTurn to 2.", []),
        ("The thorns tear at you (-2 STAMINA). Turn to 2.", ["@damage 2"]),
        ("A sword (+1 SKILL) lies here. Turn to 2.", []),
        ("You fall. Lose 1d6+1 STAMINA. Turn to 2.", ["@damage 1d6 + 1"]),
        ("Award yourself 1 LUCK point. Turn to 2.", ["@set luck += 1"]),
        ("The flask holds a tonic (which restores 4 STAMINA points). Turn to 2.", []),
        ("Roll against your SKILL. Success: turn to 2. Failure: turn to 3.", ["@save skill", *TEST]),
        ("Test your Luck, turning to 2 if you are Lucky, or to 3 if you are Unlucky.", ["@save luck", *TEST]),
        (
            "ELK SKILL 6 STAMINA 9\n\nAfter three rounds, or if you reduce its STAMINA to 4, turn to 2.",
            [ELK, "win, after 3 rounds, foe down to 4:"],
        ),
        (
            "ELK SKILL 6 STAMINA 9\n\nIf it wounds you twice, or if the fight lasts five rounds, turn "
            f"to 3.{WIN}",
            [ELK, "wounded 2 times, after 5 rounds:", "win:"],
        ),
        (
            "Test your Luck. If you are Lucky, turn to 2. "
            "If you are Unlucky, test your Luck again until you pass, or turn to 3.",
            [],
        ),
        (
            "Test your Luck three times. If you are Unlucky even once, lose 1 STAMINA. "
            "If you are Unlucky twice, lose 1 SKILL. Turn to 2.",
            [],
        ),
        (
            "Roll one die. If you roll 1-3, turn to 2. "
            "If you roll 4-6, turn to 3 (you may add 1 to the roll for a coin).",
            [],
        ),
        ("Roll one die. Odds: turn to 2. Evens: turn to 3.", ["@roll 1d6", "1, 3, 5:", "2, 4, 6:"]),
    ],
)
def test_english(text, rules, tmp_path):
    assert rules_of(imported(text, tmp_path)) == rules


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (f"ÉLAN HAB 6 END 9{VICTOIRE}", [ELAN, "win:"]),
        (f"ÉLAN H:6 E:9 Dégâts 3{VICTOIRE}", [f"{ELAN} DAMAGE 3", "win:"]),
        ("ÉLAN HABILETÉ 6 ENDURANCE 9\n\nUne fois l'élan vaincu, rendez-vous au 2.", [ELAN, "win:"]),
        (
            "ÉLAN HAB 6 END 9\n\nSi vous survivez aux quatre premiers Assauts, rendez-vous au 2.",
            [ELAN, "win, after 4 rounds:"],
        ),
        (
            f"Combattez jusqu'à ce que l'ENDURANCE de l'un de vous tombe à 4.\n\nÉLAN HAB 6 END 9{VICTOIRE}",
            [],
        ),
        (f"ÉLAN\n\n(blessé au flanc) HAB 6 END 9{VICTOIRE}", [ELAN, "win:"]),
        (
            "Au bout de six Assauts, il se lassera.\n\nÉLAN HAB 6 END 9\n\n"
            "Si vous survivez, rendez-vous au 2.",
            [],
        ),
        (
            f"ÉLAN HAB 6 END 9\n\nAprès avoir livré le premier Assaut, vous aurez le droit de fuir. "
            f"Rendez-vous au 3.{VICTOIRE}",
            [ELAN, "flee after 1 rounds:", "win:"],
        ),
        (
            "ÉLAN HAB 6 END 9\n\nSi vous ramenez son ENDURANCE à 4, vous pouvez fuir en vous rendant au 3."
            + VICTOIRE,
            [ELAN, "win:"],
        ),
        (
            "Ôtez 2 points de votre HABILETÉ. Si vous voyez la nuit, ne retirez rien.\n\n"
            f"ÉLAN HAB 6 END 9{VICTOIRE}",
            [ELAN, "win:"],
        ),
        ("Réduisez votre ENDURANCE de 2 points, mais uniquement pour ce combat. Rendez-vous au 2.", []),
        ("Rayez deux Repas, ou retranchez 6 points d'ENDURANCE. Rendez-vous au 2.", []),
        ("Vous gagnez 3 points d'ENDURANCE permanente. Rendez-vous au 2.", []),
        ("Une fiole (il y en a assez pour vous faire récupérer 8 points d'ENDURANCE). Rendez-vous au 2.", []),
        ("Vous récupérez tous les points d'ENDURANCE perdus lors du combat. Rendez-vous au 2.", []),
        (
            "HABILETÉ ENDURANCE\n\n1er ÉLAN 6 9\n\n2e ÉLAN 5 7\n\n"
            "Si vous en sortez vivant, rendez-vous au 2.",
            ['@fight "1er élan" SKILL 6 STAMINA 9, "2e élan" SKILL 5 STAMINA 7 with in turn', "win:"],
        ),
        (
            "ÉLAN HAB 6 END 9\n\nSi vous gagnez en trois Assauts, rendez-vous au 2. "
            "Sinon, cessez le combat et rendez-vous au 3.",
            [ELAN, "after 3 rounds:", "win:"],
        ),
        (
            "ÉLAN HAB 6 END 9\n\nSi vous gagnez sans une égratignure, rendez-vous au 2. "
            "Si vous êtes blessé, rendez-vous au 3.",
            [ELAN, "win:"],
        ),
        (
            "Tentez votre Chance. Si vous êtes Malchanceux, la lame trouve votre crâne. "
            "Si vous êtes Chanceux, elle vous frôle. Vous repartez. Rendez-vous au 2.",
            [],
        ),
        (
            "Tentez votre Chance. Si vous êtes Malchanceux, on vous jette en prison : votre quête "
            "s'achève ici. Si vous êtes Chanceux, rendez-vous au 2.",
            ["@save luck", "failure:", "@end", "success:"],
        ),
        (
            "Lancez un dé quatre fois de suite et additionnez les points. "
            "Si le total dépasse votre ENDURANCE, rendez-vous au 2. Sinon, rendez-vous au 3.",
            ["@roll 4d6", "> stamina:", "else:"],
        ),
        (
            "Lancez un dé. Si vous obtenez 3 ou un chiffre inférieur, rendez-vous au 2. "
            "Sinon, rendez-vous au 3.",
            ["@roll 1d6", "1-3:", "else:"],
        ),
        (
            "Ce baume vous permet de récupérer 4 points d'ENDURANCE. Vous pouvez le conserver. "
            "Rendez-vous au 2.",
            [],
        ),
        ("Ce repos vous permet de récupérer 4 points d'ENDURANCE. Rendez-vous au 2.", ["@heal 4"]),
        (
            "Vous perdez 9 points d'ENDURANCE. "
            "Si vous portez un casque, retirez-en moins : ne retirez que 6 points. Rendez-vous au 2.",
            [],
        ),
        ("Vous l'avez affaibli de 2 points d'ENDURANCE. Rendez-vous au 2.", []),
        ("Ôtez-lui 4 points d'ENDURANCE. Rendez-vous au 2.", []),
        (
            "Affrontez-les l'un après l'autre, mais si le second a une Force d'Attaque supérieure, il "
            "vous blesse.\n\n"
            f"ÉLAN HAB 6 END 9\n\nDAIM HAB 5 END 7{VICTOIRE}",
            [f'{ELAN}, "Daim" SKILL 5 STAMINA 7', "win:"],
        ),
        (
            "Lancez un dé et ajoutez 1. Si vous obtenez 5 ou 6, rendez-vous au 2. Sinon, rendez-vous au 3.",
            ["@roll 1d6 + 1", "5-7:", "else:"],
        ),
        (
            "Lancez un dé et ajoutez 2. Si vous êtes trempé, ajoutez 1 au résultat. "
            "Si le total est de 5 ou moins, rendez-vous au 2. Sinon, rendez-vous au 3.",
            [f"{ASK} from 2 to 3", "@roll 1d6 + bonus", "3-5:", "else:"],
        ),
        (
            "Tirez un dé et ajoutez 1, vous perdez autant de points d'ENDURANCE. Rendez-vous au 2.",
            ["@damage 1d6 + 1"],
        ),
        (
            "Lancez un dé. Si le résultat est :\n\nInférieur ou égal à 2 Rendez-vous au 2\n\n"
            "Supérieur à 2 Rendez-vous au 3",
            ["@roll 1d6", "1-2:", "3-6:"],
        ),
        (
            "Voici une jarre (lorsque vous la buvez, vous regagnez 3 points d'ENDURANCE). Rendez-vous au 2.",
            [],
        ),
        (
            "ÉLAN HAB 6 END 9\n\nDAIM HAB 5 END 7\n\nCERF HAB 5 END 7\n\n"
            "Dès que vous aurez tué deux bêtes, rendez-vous au 2.",
            [],
        ),
        ("Les ronces vous griffent (-2 END). Rendez-vous au 2.", ["@damage 2"]),
        ("Vous subissez 3 points de dégâts. Rendez-vous au 2.", ["@damage 3"]),
        ("Ramenez votre ENDURANCE à son total de départ. Rendez-vous au 2.", ["@set stamina = stamina.max"]),
        ("Test de Chance. Réussi : rendez-vous au 2. Raté : rendez-vous au 3.", ["@save luck", *TEST]),
        (
            "Lancez un dé et rendez-vous au 2 si vous faites 1 ou 2, ou au 3 si vous faites 3 ou plus.",
            ["@roll 1d6", "1-2:", "3-6:"],
        ),
    ],
)
def test_french(text, rules, tmp_path):
    assert rules_of(imported(text, tmp_path, FRENCH)) == rules
