import json
import random
from pathlib import Path

import pytest

import turnto
from tests.support.books import book_of, play
from turnto.core.dice import Dice
from turnto.core.game import load_game
from turnto.core.saves import VERSION

FIXTURES = Path(__file__).with_name("fixtures")
MINE = (FIXTURES / "mine.md").read_text(encoding="utf-8")
ROUTE = ["2", "3", "roll"]


def facts(game):
    return game.paragraph, game.variables, game.items, game.hero, game.options, game.core.events


def reloaded(game, text=None):
    return turnto.Game.restore(book_of(text) if text else game.book, game.save())


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_save_of_every_version_opens_whole(version):
    game = turnto.Game.restore(book_of(MINE), (FIXTURES / f"save-{version}.json").read_bytes())
    assert game.core.notice is None
    assert facts(game) == facts(play(MINE, ROUTE, seed=7))
    assert game.path == ["1", "2", "9", "3"]


@pytest.mark.parametrize("seed", range(10))
def test_a_game_goes_on_alike_after_a_save_and_after_an_undo(seed):
    chooser, game = random.Random(seed), turnto.Game(book_of(MINE), seed)
    while game.options:
        before, copy = facts(reloaded(game)), reloaded(game)
        assert before == facts(game)
        key = chooser.choice(game.options).key
        game.choose(key)
        copy.choose(key)
        assert facts(copy) == facts(game)
        copy.undo()
        assert facts(copy) == before


def test_a_save_outlives_new_paragraphs_choices_and_variables():
    edited = MINE.replace("## 1\n", "## 0\n@end\n## 1\n@set fresh = 0\n").replace(
        "## 2\n", "## 2\n- [New](#0)\n"
    )
    game = play(MINE, ROUTE, seed=7)
    loaded = reloaded(game, edited)
    assert (loaded.core.notice, loaded.paragraph, loaded.hero) == (None, game.paragraph, game.hero)


def test_a_page_that_no_longer_fits_starts_again():
    loaded = reloaded(play(MINE, ROUTE, seed=7), MINE.replace("@set gold += 3d6", "@set gold += 4d6"))
    assert (loaded.core.notice.key, [option.key for option in loaded.options]) == (
        "save.page-again",
        ["roll"],
    )


def test_a_deleted_paragraph_sends_the_reader_back_a_step():
    loaded = reloaded(play(MINE, ROUTE, seed=7), MINE.replace("## 3", "## 30").replace("(#3)", "(#30)"))
    assert (loaded.core.notice.key, loaded.paragraph) == ("save.went-back", "9")


@pytest.mark.parametrize("loop", ["@goto 1", "Turn to 1."])
def test_a_long_game_has_a_small_save(loop):
    game = turnto.Game(book_of(f"## 1\n@roll 1d6\n@set total += roll + 9d6\n{loop}")).core
    for _ in range(7000):
        game.answer(game.ask.options[0].key)
    save = game.save()
    assert len(json.dumps(save)) < 100_000
    assert len(save["content"]["pages"][-1]["answers"]) <= 100
    assert load_game(game.story, save).state.slots["total"] == game.state.slots["total"]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda save: save[:-9], "save.damaged"),
        (lambda save: save.replace('"gold", ', '"gold", 9'), "save.damaged"),
        (lambda save: save.replace('"version": 2', '"version": 3'), "save.newer"),
        (lambda _: "[1, 2]", "save.foreign"),
        (lambda _: "[" * 100_000, "save.damaged"),
        (lambda _: play("## 1\n@end").save(), "save.other-book"),
    ],
)
def test_a_spoilt_save_is_refused_with_its_reason(spoil, reason):
    with pytest.raises(turnto.SaveError, match=reason):
        turnto.Game.restore(book_of(MINE), spoil(play(MINE, ROUTE).save()))


def test_a_book_may_forbid_undo():
    game = play("---\nundo: false\n---\n## 1\nTurn to 2.\n## 2\n@end", ["2"])
    with pytest.raises(turnto.NotOnOfferError):
        reloaded(game).undo()


def test_the_generator_is_sfc32():
    dice, (a, b, c, counter) = Dice(1, 2, 3, 4, []), (1, 2, 3, 4)
    for _ in range(1000):
        number = (a + b + counter) % 2**32
        rotated = int(f"{c:032b}"[21:] + f"{c:032b}"[:21], 2)
        a, b, c, counter = b ^ b // 512, c * 9 % 2**32, (rotated + number) % 2**32, counter + 1
        assert dice.below(2**32) == number
