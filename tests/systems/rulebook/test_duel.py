"""The duel and the Luck of `skill-stamina`, as a rulebook, give the same games and the same odds."""

from pathlib import Path
from random import Random

import pytest

import turnto
from tests.support.rulebooks import keys_of, written
from turnto.analysis.odds.rules import chance_sites, rule_odds
from turnto.core.assists import fight_on

BOOK = """
---
rules: RULES
heroes:
  ann: {skill: 8, stamina: 7, luck: 7}
monsters:
  orc: {skill: 8, stamina: 6}
---
## 1
@save luck
- failure: @damage 1

@fight orc, "Rat" skill 5 stamina 2 with attack -1, in turn
- wounded: @set cuts += 1
- flee after 2 rounds: @end
- win: {{ cuts }} cuts in {{ rounds }} rounds.

@end victory
"""


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    files = {
        f"{name}.md": BOOK.replace("RULES", rules)
        for name, rules in [("own", "duel.md"), ("usual", "skill-stamina")]
    }
    files["duel.md"] = Path(__file__).with_name("duel.md").read_text("utf-8")
    folder = written(tmp_path_factory.mktemp("duel"), files)
    return turnto.load(folder / "own.md"), turnto.load(folder / "usual.md")


def seen(game):
    rounds = game.core.state.slots.get("rounds")
    return (
        keys_of(game),
        game.hero and dict(game.hero, name=""),
        game.variables,
        rounds,
        game.ending,
        game.core.run.dice,
    )


def test_the_same_dice_give_the_same_games(books):
    endings = set()
    for seed in range(150):
        own, usual = (turnto.Game(book, seed) for book in books)
        rng = Random(seed)
        while usual.ending is None:
            key = rng.choice(keys_of(usual) + ["attack"] * 8 * ("attack" in keys_of(usual)))
            own.choose(key)
            usual.choose(key)
            assert seen(own) == seen(usual) or key == "create"
        endings.add(own.ending)
    assert endings == {"victory", "death", "end"}


def test_the_odds_are_the_same(books):
    own, usual = ([rule_odds(book, site) for site in chance_sites(book)] for book in books)
    assert [it.exact for it in own] == [True, True]
    assert [it.outcomes for it in own] == [pytest.approx(it.outcomes) for it in usual]


def test_fight_on_stops_where_luck_could_save_a_life(books):
    game = turnto.Game(books[0], dice=[1, 1, *[1, 1, 6, 6] * 4], hero="ann")
    game.choose("roll")
    fight_on(game.core)
    assert (game.hero["stamina"], keys_of(game)) == (1, ["accept", "luck"])


def with_the_duel(book, folder):
    written(folder, {"tale.md": book, "duel.md": Path(__file__).with_name("duel.md").read_text("utf-8")})
    return turnto.load(folder / "tale.md")


def test_a_new_hero_has_no_sheet_until_the_scores_are_rolled(tmp_path):
    game = turnto.Game(with_the_duel("---\nrules: duel.md\n---\n## 1\n@end", tmp_path), hero="create")
    assert (game.hero, [it.key for it in game.options]) == (None, ["roll"])


def test_a_modifier_outside_a_fight_is_not_taken_for_a_heros_score(tmp_path):
    book = with_the_duel("---\nrules: duel.md\n---\n## 1\n@set fight.attack += 1\n@end", tmp_path)
    assert [str(it.message) for it in book.diagnostics] == ["`fight.attack` is only known inside a fight."]
