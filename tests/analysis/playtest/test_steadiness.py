"""`best` after edits that change nothing in play."""

import re
from functools import cache
from pathlib import Path
from random import Random

import pytest

from tests.support.books import book_of
from turnto.analysis.playtest import learned_policy
from turnto.analysis.playtest.session import Plan, playtest

STORY = Path(__file__).parents[3] / "stories" / "le-treizieme-coup" / "book.md"
TEXT = STORY.read_text(encoding="utf-8").replace("cover: art/cover.svg\n", "")
HEADING = re.compile(r"^(## \d+.*)$", re.MULTILINE)


def reworded(text):
    return HEADING.sub(r"\1\n\nIl pleut.\n\nIl pleut encore. <!-- À relire. -->", text).replace("Vous", "Tu")


def with_paragraphs_shuffled(text):
    front, first, *others = re.split(r"^(?=## )", text + "\n", flags=re.MULTILINE)
    Random(1).shuffle(others)
    return "".join([front, first, *others])


def renumbered(text):
    numbers = [0, 1, *Random(1).sample(range(2, 400), 30)]
    return re.sub(
        r"(^## |\(#|[Rr]endez-vous au )(\d+)",
        lambda it: f"{it[1]}{numbers[int(it[2])]}",
        text,
        flags=re.MULTILINE,
    )


def with_choices_reversed(text):
    choices = re.compile(r"(?:^- \[.*\n(?:  .*\n)*)+", re.MULTILINE)
    return choices.sub(lambda it: "".join(re.split(r"^(?=- )", it[0], flags=re.MULTILINE)[::-1]), text)


def with_unused_paragraphs(text):
    return text + "".join(f"\n## {number}\n\nRendez-vous au 1.\n" for number in range(90, 99))


@cache
def games_of(text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(learned_policy, "TRAINING_GAMES", 100)
        return playtest(book_of(text), Plan(100, "best", hero="maelle", solving=False)).total


@pytest.mark.parametrize(
    "edit", [reworded, with_paragraphs_shuffled, renumbered, with_choices_reversed, with_unused_paragraphs]
)
def test_best_plays_the_same_games(edit):
    assert edit(TEXT) != TEXT
    before, after = games_of(TEXT), games_of(edit(TEXT))
    assert 0 < before.count("victory") < before.runs
    assert (after.count("victory"), after.lengths) == (before.count("victory"), before.lengths)
