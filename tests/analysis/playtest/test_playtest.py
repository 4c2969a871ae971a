from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.books import book_of, play
from turnto.analysis.odds.book import book_odds
from turnto.analysis.playtest import tally
from turnto.analysis.playtest.games import GameRunner
from turnto.analysis.playtest.random_policy import RandomPolicy
from turnto.analysis.playtest.session import Plan, TooManyDiceError, playtest
from turnto.analysis.playtest.summary import summarise
from turnto.analysis.playtest.tally import Tally, interval
from turnto.parsing.load import load

DUNGEON = """
    ---
    variables:
      stamina: {value: 8, max: start, min: 0, at_min: 9}
      gold: 5
    items:
      potion: {use: "@set stamina += 6", price: 5}
      hat: {price: 5}
    ---
    ## 1
    @shop hat, potion

    Turn to 2.
    ## 2
    - [The cave](#3) @if not has(key)
    - [The door](#4) @if has(key)
    - [The pit](#8)
    - [Wait](#2)
    ## 3
    @roll 1d6
    - 1-4: @set stamina -= 1d4
    - else: @give key

    Turn to 2.
    ## 4
    @ask "What answers?"
    - "echo": @end victory
    - else: Turn to 8.
    ## 7
    @end
    ## 8
    @end death
    ## 9
    @end death
"""


def summary_of(text, runs=400, **plan):
    book = book_of(text)
    assert book.readable, book.diagnostics
    return summarise(book, playtest(book, Plan(runs, **plan)))


def test_random_picks_evenly_among_exits_and_the_rule_and_answers():
    text = """
        ## 1
        - [Left](#2)
        - [Right](#3)
        - [Shut](#3) @needs false

        @ask "Word?"
        - "echo": Turn to 4.
        - else: Turn to 5.
        ## 2
        @end
        ## 3
        @end
        ## 4
        @end victory
        ## 5
        @end death
    """
    summary = summary_of(text, 3000)
    assert summary["visits"] == pytest.approx(
        {"1": 1, "2": 1 / 3, "3": 1 / 3, "4": 1 / 6, "5": 1 / 6}, abs=0.03
    )
    assert summary["steps"] == 6000
    assert summary["deaths"] == {"5": summary["death"]}


def test_best_shops_heals_and_plays_a_small_book_perfectly():
    best, random = summary_of(DUNGEON, 1500, policy="best"), summary_of(DUNGEON)
    low, high = best["victory_interval"]
    assert low < book_odds(book_of(DUNGEON), "").victory < high
    assert random["victory_interval"][1] < low / 2
    assert best["never_visited"] == ["7", "8"]
    assert list(best["deaths"]) == ["3"]


def test_practice_alone_comes_near_the_optimum():
    optimum = book_odds(book_of(DUNGEON), "").victory
    assert summary_of(DUNGEON, 1000, policy="best", solving=False)["victory"] > optimum - 0.06


def test_best_keeps_a_weapon_for_the_fight_that_needs_it():
    text = """---
rules: skill-stamina
heroes:
  ada: {name: Ada, skill: 7, stamina: 20, luck: 0, equipment: [bomb]}
items:
  bomb: {use: "@damage 40 to foe", when: fight}
---
## 1
@fight "Rat" SKILL 4 STAMINA 12
Turn to 2.
## 2
@fight "Ogre" SKILL 12 STAMINA 40
@end victory
"""
    assert summary_of(text, 100, policy="best", solving=False)["victory"] > 0.95


def test_best_clearly_beats_random_on_the_example():
    book = load(Path(__file__).parents[3] / "stories" / "notice-to-quit")
    best, random = (playtest(book, Plan(300, policy, hero="hild")).total for policy in ("best", "random"))
    assert best.victory_interval[0] > random.victory_interval[1]
    assert not best.stuck


def test_best_sees_a_point_of_no_return_that_practice_could_not():
    """The one good door in each of thirty rooms only tells at the very end."""
    rooms = [
        f"## {room}\n- [Bad](#{room + 1})\n  @set cursed\n- [Good](#{room + 1})\n" for room in range(1, 31)
    ]
    text = "".join(rooms) + "## 31\n@if cursed\n@end death\n@endif\n@end victory"
    assert summary_of(text, 20, policy="best", solving=False)["victory"] == 1


@pytest.mark.parametrize("policy", ["random", "best"])
def test_the_result_depends_on_the_seed_and_never_on_the_jobs(policy):
    book = book_of(DUNGEON)

    def summary(seed, jobs):
        return summarise(book, playtest(book, Plan(300, policy, seed), jobs, partial(book_of, DUNGEON)))

    alone = summary(1, 1)
    assert summary(1, 3) == alone
    assert summary(2, 1)["steps"] != alone["steps"]


@pytest.mark.parametrize("policy", ["random", "best"])
@pytest.mark.parametrize(
    ("reason", "fault"),
    [
        ("soft-lock", "- [Shut](#1) @if false"),
        ("dead-end", "Nothing."),
        ("trap", "[Round](#3)\n## 3\n[And round](#2)"),
    ],
)
def test_a_stuck_game_replays(policy, reason, fault):
    text = f"## 1\n@roll 1d20\n- 1: Turn to 2.\n- 2-10: Turn to 1.\n- else: @end victory\n## 2\n{fault}"
    summary = summary_of(text, 100, policy=policy)
    game = summary["stuck_games"][0]
    assert game["reason"] == reason
    assert summary["stuck"] + summary["victory"] == pytest.approx(1)
    replayed = play(text, game["choose"], seed=game["seed"])
    assert replayed.paragraph == game["paragraph"]


@pytest.mark.parametrize(
    ("reason", "text"),
    [
        ("endless", "## 1\n@goto 2\n## 2\n@goto 1\n## 3\n@end"),
        ("trap", "## 1\n- [Again](#1)\n- [Out](#2) @if false\n## 2\n@end victory"),
        ("wandering", "## 1\n@set n += 1\n- [Again](#1)\n- [Out](#2) @if n > 3000\n## 2\n@end victory"),
    ],
)
def test_an_endless_game_is_stopped(reason, text):
    assert [game["reason"] for game in summary_of(text, 2)["stuck_games"]] == [reason]


def test_rolled_heroes_are_told_apart_by_type_and_kindred():
    summary = summary_of('---\nrules: tunnels-and-trolls\n---\n## 1\n@fight "Rat" MR 16\n\n@end victory', 120)
    assert set(summary["traits"]["type"]) == {"warrior", "wizard", "rogue"}
    assert set(summary["traits"]["kindred"]) == {"human", "elf", "dwarf", "hobbit"}
    assert sum(kind["runs"] for kind in summary["traits"]["type"].values()) == 120


def test_the_interval_is_wilsons():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert interval(20, 20)[1] == 1


@pytest.mark.parametrize(
    ("rules", "foes"),
    [
        ("two-dice", '"Rat" strength 0 health 1, "Ogre" strength 12 health 90 blow 9'),
        ("skill-stamina", '"Rat" SKILL 0 STAMINA 1, "Ogre" SKILL 30 STAMINA 90 with in turn'),
    ],
)
def test_a_death_in_a_fight_is_put_down_to_the_paragraph_and_the_foe(rules, foes):
    book = book_of(f"---\nrules: {rules}\n---\n## 1\nTurn to 2.\n## 2\n@fight {foes}\n@end victory")
    runner, tally = GameRunner(book), Tally()
    for seed in range(10):
        tally.record(runner.play(RandomPolicy(runner.defaults), "create", seed), ())
    assert tally.foes == {("2", "Ogre"): 10}


def test_a_playtest_stops_when_its_games_get_nowhere(monkeypatch):
    monkeypatch.setattr(tally, "MOST_WASTED", 10_000)
    text = """
        ---
        variables: {n: 0}
        ---
        ## 1
        @set n += 1
        - [Again](#1)
        - [Out](#2) @if n > 999999999
        ## 2
        @end victory
    """
    summary = summary_of(text, 2000)
    assert (summary["runs"], summary["stuck"]) == (3, 1)


def test_a_fight_of_endless_dice_is_refused_before_it_ends():
    text = """
        ---
        rules: skill-stamina
        heroes:
          ann: {skill: 100, stamina: 20, luck: 9}
        ---
        ## 1
        @fight "Host" skill 1 stamina 1000000000 x100
        @end victory
    """
    with pytest.raises(TooManyDiceError):
        summary_of(text, 2000)


def test_a_game_with_no_question_is_still_one_of_the_readers():
    begun = []
    runner = GameRunner(book_of("## 1\n@end victory\n"))
    game = runner.play(SimpleNamespace(begin=begun.append), "", 0)
    assert (game.ending, game.path, len(begun)) == ("victory", ["1"], 1)
