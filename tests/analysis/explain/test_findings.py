"""What every victory passes through, health along the way, and what an author is told to look at."""

from random import Random

import networkx
import pytest

from tests.support.books import book_of
from turnto.analysis.explain.findings import every_victory_sentences
from turnto.analysis.explain.unavoidable import unavoidable
from turnto.analysis.playtest.session import Plan, playtest
from turnto.analysis.playtest.summary import summarise

HEROES = """---
rules: skill-stamina
heroes:
  ann: {name: Ann, skill: 12, stamina: 20, luck: 7}
  bo: {name: Bo, skill: 4, stamina: 10, luck: 7}
---
"""
LEDGE = "## 1\n[On](#2)\n## 2\n@damage 5\n@save skill\n- success: @end victory\n- failure: @end death\n"


def played(text, runs=200, **plan):
    book = book_of(text)
    return summarise(book, playtest(book, Plan(runs, **plan)))


@pytest.mark.parametrize("seed", range(40))
def test_the_unavoidable_paragraphs_are_those_whose_loss_cuts_victory_off(seed):
    rng = Random(seed)
    links = [(at, min(12, max(1, at + rng.randint(-2, 3)))) for at in range(1, 12) for _ in range(2)]
    links += [(at, at + 1) for at in range(1, 12) if rng.random() < 0.9]
    text = "".join(
        f"## {at}\n" + " ".join(f"[Go](#{to})" for source, to in links if source == at) + "\n"
        for at in range(1, 12)
    )
    graph = networkx.DiGraph([(0, 1), *links, (12, 13)])
    cuts = {str(at) for at in range(1, 13) if not networkx.has_path(graph.subgraph({*graph} - {at}), 0, 13)}
    expected = cuts if networkx.has_path(graph, 0, 13) else set()
    assert unavoidable(book_of(text + "## 12\n@end victory\n").story) == expected


@pytest.mark.parametrize(
    "front",
    [
        'items: {ring: {use: "@goto 3"}}',
        "variables: {oil: {value: 1, min: 0, at_min: 3}}",
        "rules: skill-stamina\ndeath: 3",
    ],
)
def test_a_way_round_by_an_item_or_a_rule_counts(front):
    harm = "@set oil -= 1d2 - 1" if "oil" in front else "@damage 4d6" if "death" in front else "@give ring"
    book = book_of(f"---\n{front}\n---\n## 1\n{harm}\n[On](#2)\n## 2\n[On](#3)\n## 3\n@end victory\n")
    assert book.readable
    assert unavoidable(book.story) - {"1"} == {"3"}


def test_what_is_only_true_of_the_games_played_is_said_so():
    text = "## 1\n[A](#2) [B](#3)\n## 2\n@give key\n[On](#3)\n## 3\n@if has(key)\n@end victory\n@endif\n@end"
    sure, seen = map(str, every_victory_sentences(played(text)["every_victory"]))
    assert sure == "Every possible victory passes through paragraphs 1 and 3."
    assert "played also passed through 2. That is true of these games" in seen


def test_health_is_followed_along_the_way():
    ann, bo = (why["health"] for why in played(HEROES + LEDGE, why=True)["why"])
    assert [(stop["paragraph"], stop["health"]) for stop in ann["stops"]] == [("1", 1), ("2", 0.75)]
    assert (bo["of"], bo["stops"][-1]["worst_tenth"]) == ("stamina", 0.5)


def test_the_advice_names_the_hero_and_the_place():
    (hard,), (easy,), (uneven,) = (
        [it for it in played(HEROES + LEDGE, policy="best", hero=hero)["advice"] if it["kind"] != "killer"]
        for hero in ("bo", "ann", None)
    )
    assert (hard["kind"], hard["paragraph"], hard["line"]) == ("too-hard", "2", 9)
    assert "100% with Ann" in easy["text"]
    assert uneven["text"].startswith("The heroes are far apart: Ann wins 100% of games, and Bo only")
    assert [it["kind"] for it in played(HEROES + LEDGE, hero="bo")["advice"]] == ["killer"]


def test_too_few_games_give_no_advice():
    assert played(HEROES + LEDGE, runs=2, policy="best")["advice"] == []
