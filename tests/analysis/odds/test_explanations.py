"""Heroes as they arrive, what the winners rely on, and what if."""

import pytest

from tests.support.books import book_of, play
from turnto.analysis.odds.book import book_odds
from turnto.analysis.odds.rules import chance_sites, rule_odds
from turnto.analysis.odds.wording import table_rows, what_winners_did
from turnto.parsing.lowering.what_if import SuppositionError, supposing

FRONT = """---
rules: skill-stamina
heroes: {ann: {skill: 9, stamina: 4, luck: 1}}
variables: {gold: {value: 3, min: 0}, wins: 0, oath: "none"}
items:
  venom: {name: Spider venom, price: 1, when: fight, use: "@damage 2 to foe"}
  hat: {name: Hat, price: 0}
  ring: {name: Ring, bonus: {skill: 2}}
---
"""
LADDER = """
## 1
@fight "Gladiator" SKILL (20 * wins) STAMINA 1
- win: Turn to 2.
## 2
@set wins += 2
@if wins > 2
@end victory
@endif
Turn to 1.
"""
TROLL = """
## 1
@shop venom, hat x1
Turn to 2.
## 2
@fight "Troll" SKILL 30 STAMINA 6
@end victory
"""
DOOR = """
## 1
- [Leave](#2)
- [Swear](#2) @if sworn
@save skill
- success: Turn to 3.
## 2
@set sworn
@end
## 3
@end victory
"""


def test_a_ladder_is_rated_at_every_bout():
    book = book_of(FRONT + LADDER)
    (site,) = chance_sites(book)
    fresh, whole = rule_odds(book, site), book_odds(book, "ann", explained=True)
    assert fresh.outcomes["win"] > 0.999
    assert whole.why.on_arrival(site).odds.outcomes["win"] == pytest.approx(0.5, abs=0.02)
    assert table_rows(book, [fresh], whole)[1] == ["", "  on arrival", "win ~50%, lose ~50%"]


def test_a_rule_that_the_reader_walks_past_has_no_arrivals():
    book = book_of(FRONT + DOOR.replace("Turn to 3.", "Turn to 2.").replace("[Leave](#2)", "[Leave](#3)"))
    assert book_odds(book, "ann", explained=True).why.arrivals == []


def test_the_item_that_wins_is_named_and_the_one_that_does_not_is_not():
    book = book_of(FRONT + TROLL)
    whole = book_odds(book, "ann", explained=True)
    assert rule_odds(book, chance_sites(book)[0]).outcomes["win"] == 0
    assert whole.victory == pytest.approx(1)
    assert [str(line) for line in what_winners_did(book, whole)] == [
        "100% of the winners used Spider venom, 3.0 times a game, most often in paragraph 2. "
        "Kept from it, the reader wins 0% of 300 games instead of 100% (−100 ± 1 points).",
        "A person may find a better way round than this reader did, and lose less.",
        "Every possible victory passes through paragraphs 1 and 2.",
    ]


@pytest.mark.parametrize(
    ("settings", "gifts", "skill"),
    [([], [], 9), (["SKILL = 11"], [], 11), (["skill=4"], [], 4), (["skill=4"], ["Ring", "ring"], 6)],
)
def test_a_supposition_moves_the_odds(settings, gifts, skill):
    book = supposing(book_of(FRONT + DOOR), settings, gifts)
    chance = sum(first + second <= skill for first in range(1, 7) for second in range(1, 7)) / 36
    assert rule_odds(book, chance_sites(book)[0]).outcomes["success"] == pytest.approx(chance)
    assert book_odds(book, "ann").victory == pytest.approx(chance)


def test_variables_are_set_within_their_bounds_and_the_book_itself_is_left_alone():
    book = book_of(FRONT + DOOR)
    supposed = supposing(book, ["gold=-5", "oath=iron", "sworn=true"], ["venom", "venom"])
    slots = play(supposed, hero="ann").core.run.table.state.slots
    assert [slots[name] for name in ("gold", "oath", "sworn", "item:venom")] == [0, "iron", True, 2]
    assert play(book, hero="ann").core.run.table.state.slots["gold"] == 3


@pytest.mark.parametrize(
    ("settings", "gifts", "complaint"),
    [
        (["gold"], [], "gives no value"),
        (["glod=1"], [], "Did you mean `gold`?"),
        (["gold=lots"], [], "is a number"),
        (["gold=9999999999"], [], "is a number"),
        ([], ["venmo"], "Did you mean `venom`?"),
    ],
)
def test_a_bad_supposition_is_explained(settings, gifts, complaint):
    with pytest.raises(SuppositionError) as error:
        supposing(book_of(FRONT + DOOR), settings, gifts)
    assert complaint in str(error.value.args[0])
