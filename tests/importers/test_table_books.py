"""A manuscript that picks numbers from 0 to 9 and fights by a table. Its words and its table are made up."""

import pytest

from tests.support.imports import bring_in_text
from tests.support.stock_rules import REST, rules_of
from turnto import Game

ROWS = [f"{pick}  {pick}/5  {pick + 1}/3  {'K' if pick == 9 else pick + 2}/0" for pick in range(10)]
TABLE = "\n".join(["-3/-2  -1/0  +1/+2", *ROWS])
PREFACE = (
    "La Lande\n\nTirez un chiffre, ajoutez 12 à ce chiffre et notez-le dans la case HABILETÉ. "
    "Tirez-en un autre, ajoutez 25 à ce chiffre et notez-le dans la case ENDURANCE.\n\n"
    "Choisissez deux disciplines. La discipline de la Chasse vous nourrit, car la Chasse est un art. "
    "La discipline du Camouflage vous cache, car le Camouflage est un art. "
    "La discipline de la Nage vous porte, car la Nage est un art. "
    "Qui sait la Chasse, le Camouflage et la Nage ?\n\n"
    "Voici le titre correspondant à chaque nombre : 2. Guetteur, 3. Pisteur.\n\n"
    "Si vous avez déjà mené à bien des missions précédentes, gardez vos acquis. Vous emportez 2 Repas.\n\n"
)
FIGHT = '@fight "Loup" combat_skill 14 endurance 3'
PICK = "Utilisez la Table de Hasard pour obtenir un chiffre."
RANGES = "De 0 à 4, rendez-vous au 2. De 5 à 9, rendez-vous au 3."
BONUS = ["@set bonus = 0", "@if knows(camouflage)", "@set bonus += 2", "@endif"]
WOLF = "LOUP HABILETÉ : 14 ENDURANCE : 3\n\nSi vous êtes vainqueur, rendez-vous au 2."


def imported(text, folder, preface=PREFACE, table=TABLE):
    return bring_in_text(f"{preface}1\n\n{text}{REST}\n{table}\n", folder, rules="auto")


def rulebook_of(result):
    return result.imported.files["book-rules.md"].decode()


def test_the_preface_and_the_table_become_a_rulebook_in_the_books_language(tmp_path):
    result = imported(WOLF, tmp_path)
    rulebook = rulebook_of(result)
    for line in (
        "value: 1d(0..9) + 12",
        "value: 1d(0..9) + 25",
        "chasse: Chasse",
        "pisteur: Pisteur",
        "into learnt from 2 to 3",
        "@offer meal x2",
        "| pick | -2 or less | -1 to 0 | 1 or more |",
        "| 9 | 9/5 | 10/3 | K/0 |",
        "Prenez un repas",
    ):
        assert line in rulebook
    assert result.noted("usual figure") == []
    assert "9/5" not in result.markdown.split("## 4")[1].split("\n#")[0]


def test_a_round_is_fought_by_that_table(tmp_path):
    game = Game(imported(WOLF, tmp_path).book, dice=[0, 0, 1, 2], hero="create")
    game.follow(["nage", "camouflage"])
    while game.paragraph != "2":
        game.choose(game.options[-1].key)
    assert game.hero["endurance"] == 25 - 5 - 5


@pytest.mark.parametrize(
    "table",
    [
        TABLE.replace("K/", "T/").replace("-", "−"),
        TABLE.replace("-3/-2  -1/0  +1/+2", "-2 ou moins   -1 à 0   +1 ou plus"),
        "\n".join(f"| {row.replace('  ', ' | ')} |" for row in ["  -2  -1/0  1", "-  -  -  -", *ROWS]),
        "\n".join(["-3/-2  -1/0  +1/+2", *ROWS[1:], ROWS[0]]),
    ],
)
def test_the_table_is_read_however_it_is_typed(table, tmp_path):
    assert rulebook_of(imported(WOLF, tmp_path, table=table)) == rulebook_of(imported(WOLF, tmp_path))


@pytest.mark.parametrize("table", ["", TABLE.replace("-1/0", "0"), TABLE.replace(f"{ROWS[4]}\n", "")])
def test_without_a_whole_table_no_fight_is_played_and_the_author_is_told(table, tmp_path):
    result = imported(f"{PICK} {RANGES}", tmp_path, table=table)
    assert rules_of(result) == ["@roll 1d(0..9)", "0-4:", "5-9:"]
    assert result.imported.files == {}
    assert len(result.noted("combat table is not in this file")) == 1


def test_the_tables_title_is_no_part_of_the_last_paragraph(tmp_path):
    titled = imported(WOLF, tmp_path, table=f"Table des coups\n\n{TABLE}")
    assert titled.markdown == imported(WOLF, tmp_path).markdown


def test_no_break_spaces_change_nothing(tmp_path):
    typeset = imported(WOLF, tmp_path, PREFACE.replace(" ", "\xa0"), TABLE.replace(" ", "\xa0"))
    assert rulebook_of(typeset) == rulebook_of(imported(WOLF, tmp_path))


def test_a_score_that_the_preface_does_not_give_is_noted(tmp_path):
    result = imported(WOLF, tmp_path, PREFACE.replace("ajoutez 25", "joignez 25"))
    assert result.noted("usual figure") == ["value: 1d(0..9) + 20"]


def test_a_discipline_with_a_longer_name_is_listed_once(tmp_path):
    longer = "La discipline de l'Orientation, oui. " * 4 + "La discipline du Sens de l'Orientation, oui. " * 3
    assert rulebook_of(imported(WOLF, tmp_path, f"{PREFACE}{longer}\n\n")).count(" Orientation\n") == 1
    assert "Sens" not in (tmp_path / "book-rules.md").read_text(encoding="utf-8")


def test_a_discipline_that_heads_no_entry_is_a_slip_and_shuts_no_exit(tmp_path):
    preface = f"{PREFACE}Chasse : un art.\n\nCamouflage : un autre.\n\n"
    text = "Si vous maîtrisez la discipline de la Nage, rendez-vous au 2. Sinon, rendez-vous au 3."
    result = imported(text, tmp_path, preface)
    assert "nage" not in rulebook_of(result)
    assert rules_of(result) == []


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (WOLF, [FIGHT, "win:"]),
        (f"Tirez un chiffre à l'aide de la Table de Hasard. {RANGES}", ["@roll 1d(0..9)", "0-4:", "5-9:"]),
        (
            f"{PICK} Si vous maîtrisez la discipline du Camouflage, vous aurez le droit d'ajouter 2 au "
            "chiffre tiré. "
            "Si le total final est de 0 à 4, rendez-vous au 2. S'il est de 5 ou au-delà, rendez-vous au 3.",
            [*BONUS, "@roll 1d(0..9) + bonus", "0-4:", "5-11:"],
        ),
        (
            f"{PICK} Si le chiffre est égal à 0 ou 9, rendez-vous au 2. Sinon, rendez-vous au 3.",
            ["@roll 1d(0..9)", "0, 9:", "else:"],
        ),
        (
            "Si vous avez au moins le rang de Pisteur (ce qui veut dire trois disciplines), rendez-vous "
            "au 2. "
            "Sinon, rendez-vous au 3.",
            ["@needs knows(pisteur)", "@needs not knows(pisteur)"],
        ),
        (
            "Il vous faudra alors prendre un Repas en route, sans quoi vous perdrez 3 points d'ENDURANCE. "
            "Rendez-vous au 2.",
            ["@meal"],
        ),
        (f"Il est invulnérable à la Puissance Psychique. {WOLF}", [f"{FIGHT} with immune", "win:"]),
        (
            f"Il est insensible aux attaques psychiques, sauf au Foudroiement. {WOLF}",
            [f"{FIGHT} with immune", "win:"],
        ),
        (f"Il n'est pas insensible aux attaques psychiques. {WOLF}", [FIGHT, "win:"]),
        (
            f"{WOLF} Si vous perdez des points d'ENDURANCE au cours d'un Assaut, rendez-vous au 3.",
            [FIGHT, "wounded:", "win:"],
        ),
        (
            f"{WOLF} Si la lutte se poursuit jusqu'à un 4e Assaut, rendez-vous au 3.",
            [FIGHT, "after 3 rounds:", "win:"],
        ),
        (
            "A moins de maîtriser la discipline de la Nage, ôtez 2 points de votre total d'HABILETÉ "
            f"pendant ce combat. {WOLF}",
            [
                "@set edge = 0",
                "@if not (knows(nage))",
                "@set edge -= 2",
                "@endif",
                f"{FIGHT} with skill (edge)",
                "win:",
            ],
        ),
        (
            "A moins de posséder la discipline de la Chasse, vous devez prendre un Repas. Rendez-vous au 2.",
            ["@meal"],
        ),
        (
            "Vous devez prendre un Repas (la Chasse ne vous est d'aucun secours). Rendez-vous au 2.",
            ["@take meal"],
        ),
        (
            "Si vous maîtrisez la discipline de la Nage (avec un radeau), rendez-vous au 2. "
            "Sinon, rendez-vous au 3.",
            [],
        ),
        ("Vous devez prendre un Repas, sinon vous perdez 2 points d'ENDURANCE. Rendez-vous au 2.", []),
        (
            "Si vous maîtrisez les disciplines de la Nage et de la Voltige, rendez-vous au 2. "
            "Sinon, rendez-vous au 3.",
            [],
        ),
        (
            f"{PICK} Si vous maîtrisez la discipline du Camouflage, ajoutez également 2 à ce chiffre. "
            f"{RANGES}",
            [*BONUS, "@roll 1d(0..9) + bonus", "0-4:", "5-11:"],
        ),
        (
            "Si vous maîtrisez la discipline de la Nage, et avez le rang de Pisteur, rendez-vous au 2. "
            "Vous pouvez aussi vous rendre au 3.",
            ["@needs knows(nage) and knows(pisteur)"],
        ),
        (
            "Vous devez vous sustenter de 1 Repas, sous peine de perdre 3 points d'ENDURANCE. "
            "Rendez-vous au 2.",
            ["@meal"],
        ),
        (
            f"Il est insensible au Foudroiement Psychique, mais pas à la Puissance Psychique. {WOLF}",
            [FIGHT, "win:"],
        ),
        (
            "Vous ne pouvez livrer qu'un seul Assaut.\n\nLOUP HABILETÉ : 14 ENDURANCE : 3\n\n"
            "Si vous perdez plus que lui, rendez-vous au 2. Sinon, rendez-vous au 3.",
            [FIGHT, "win, after 1 rounds:"],
        ),
        (
            "Vous devez prendre un Repas (sauf si vous possédez la discipline de la Chasse), faute de "
            "quoi vous perdez 3 points d'ENDURANCE. Rendez-vous au 2.",
            ["@meal"],
        ),
        ("La huche contient l'équivalent de 2 Repas. Rendez-vous au 2.", ["@offer meal x2"]),
        ("Les rats ont mangé l'équivalent de 2 Repas : rayez-les. Rendez-vous au 2.", []),
    ],
)
def test_its_stock_phrases_are_played(text, rules, tmp_path):
    assert rules_of(imported(text, tmp_path)) == rules


def test_a_total_that_is_named_beside_an_exit_is_no_exit(tmp_path):
    result = imported(
        f"{PICK} S'il est égal à 0 ou à 4, rendez-vous au 2. Sinon, rendez-vous au 3.", tmp_path
    )
    assert rules_of(result) == ["@roll 1d(0..9)", "0, 4:", "else:"]
    assert "1>4" not in result.links
