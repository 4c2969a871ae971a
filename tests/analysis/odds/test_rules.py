"""Each rule's odds, against icepool."""

from dataclasses import replace

import pytest
from icepool import Again, Die, Vector, d, d6
from icepool import map as map_dice

from tests.support.books import book_of
from turnto.analysis.odds.rules import chance_sites, every_rules_odds, rule_odds
from turnto.analysis.odds.wording import in_words, sampling_notes

HEROES = """---
rules: tunnels-and-trolls
heroes:
  ann:
    name: Ann
    kindred: human
    type: warrior
    attributes: {STR: 13, CON: %(con)s, DEX: 14, SPD: 12, IQ: 10, WIZ: 10, LK: 8, CHR: 10}
    equipment: [%(gear)s]
  eli:
    name: Eli
    kindred: elf
    type: rogue
    attributes: {STR: 10, CON: 8, DEX: 14, SPD: 12, IQ: 10, WIZ: 10, LK: 8, CHR: 10}
---
"""


def book_with(rule, con=12, gear="trident, madu"):
    book = book_of(HEROES % {"con": con, "gear": gear} + f"## 1\n{rule}\n\n@end victory\n## 2\n@end\n")
    assert book.readable, book.diagnostics
    return book


def odds_of(book, hero=None, **limits):
    return rule_odds(book, chance_sites(book)[0], hero, **limits)


def one_attempt(needed):
    """The chances of passing and of fumbling."""
    pairs = [(first, second) for first in range(1, 7) for second in range(1, 7)]
    later = Die([a + b + Again if a == b else a + b for a, b in pairs], again_depth=14)
    total = Die([0 if a + b == 3 else a + b + later if a == b else a + b for a, b in pairs])
    return float(total.probability(">=", max(needed, 1))), float(total.probability(0))


@pytest.mark.parametrize("level", [1, 2, 4, 9])
@pytest.mark.parametrize(("hero", "retries"), [("ann", True), ("eli", False)])
def test_a_saving_roll_with_doubles_and_the_human_retry(hero, retries, level):
    passing, fumbling = one_attempt(15 + 5 * level - 14 - 1)
    expected = passing + retries * (1 - passing - fumbling) * passing
    odds = odds_of(book_with(f"@save DEX level {level}\n- failure: Turn to 2."), hero)
    assert odds.exact
    assert odds.outcomes == pytest.approx({"success": expected, "failure": 1 - expected}, abs=1e-9)


def test_a_listed_fumble_is_told_apart():
    odds = odds_of(book_with("@save DEX level 1\n- fumble: Turn to 2."), "eli")
    assert odds.outcomes["fumble"] == pytest.approx(2 / 36)
    assert sum(odds.outcomes.values()) == pytest.approx(1)


def chance_to_win(con, rating, dice, adds, protection):
    sum_and_sixes = d6.map(lambda face: Vector((face, int(face == 6))))
    ours, theirs = dice @ sum_and_sixes, (rating // 10 + 1) @ sum_and_sixes
    clash = map_dice(lambda us, them: (us[0] - them[0], us[1], them[1]), ours, theirs)

    def one_round(con, left):
        def wounds(lead, our_spite, their_spite):
            lead += adds - (left + 1) // 2
            taken, dealt = max(-lead - protection, 0) + their_spite, max(lead, 0) + our_spite
            return max(con - taken, 0), max(left - dealt, 0)

        return clash.map(wounds, star=True) if con and left else (con, left)

    end = Die([(con, rating)]).map(one_round, star=True, repeat="inf")
    return float(end.marginals[0].probability(">", 0))


@pytest.mark.parametrize(
    ("con", "gear", "rating", "figures"),
    [(4, "cudgel, iron-hat", 10, (2, 3, 2)), (3, "cudgel", 9, (2, 3, 0))],
)
def test_a_fight_with_spite(con, gear, rating, figures):
    odds = odds_of(book_with(f'@fight "Rat" MR {rating}', con, gear))
    expected = chance_to_win(con, rating, *figures)
    assert odds.exact
    assert 0.05 < expected < 0.95
    assert odds.outcomes == pytest.approx({"win": expected, "lose": 1 - expected}, abs=1e-9)


@pytest.mark.parametrize(
    "fight",
    [
        '@fight "Rat" MR 6 with attack -9\n- wounded: @damage 1\n- after 3 rounds: Turn to 2.',
        '@fight "Rat" MR 3 x2 with in turn, unarmed\n- hit: @heal 1',
    ],
)
def test_the_shortcut_changes_nothing(fight):
    book = book_with(fight, con=4, gear="cudgel")
    replayed = odds_of(replace(book, setup=replace(book.setup, shortcut=None)))
    assert book.setup.shortcut is not None
    assert replayed.exact
    assert odds_of(book).outcomes == pytest.approx(replayed.outcomes, abs=1e-12)
    assert sum(replayed.outcomes.values()) == pytest.approx(1)


def test_a_roll_on_a_table_with_a_rolled_variable():
    book = book_of("""
        ---
        variables: {luck: {value: 1d6+6}}
        ---
        ## 1
        @roll 2d6 + 1d4
        - 3-4: Rare.
        - <= luck: Lucky.
        - else: Not so.

        @end
    """)
    total = 2 @ d6 + d(4)
    rare, lucky = float(total.probability("<=", 4)), float((total <= d6 + 6).probability(True))
    assert odds_of(book).outcomes == pytest.approx({"3-4": rare, "<= luck": lucky - rare, "else": 1 - lucky})


def test_past_the_budget_it_samples_and_says_why():
    book = book_with('@fight "Rat" MR 24', con=4)
    exact, sampled = odds_of(book), odds_of(book, work=20, samples=400)
    low, high = sampled.intervals["win"]
    assert low < exact.outcomes["win"] < high
    assert "fight in paragraph 1" in sampling_notes([sampled])[0]
    assert "~" in in_words(sampled)
    assert "~" not in in_words(exact)


def test_a_huge_roll_is_sampled():
    odds = odds_of(book_of("## 1\n@roll 300d300\n- 45150+: High.\n- else: Low.\n\n@end"), samples=20)
    assert "300d300" in odds.beyond_budget


def test_a_rolled_hero_is_sampled_only_where_the_hero_matters():
    book = book_with("@roll 1d6\n- 1: One.\n- else: More.\n\n@save LK level 1")
    table, save = (rule_odds(book, site, "create", samples=20) for site in chance_sites(book))
    assert table.exact
    assert not save.exact


def test_a_difficulty_set_above_the_rule_counts():
    above = "@damage 50\n@if visited(2)\n@set hard = 1\n@else\n@set hard = 2\n@endif\n@if false\n"
    odds = odds_of(book_with(above + "@save DEX level hard\n@endif"))
    assert odds.outcomes == pytest.approx(odds_of(book_with("@save DEX level 2")).outcomes)


def test_saves_share_their_odds_only_when_they_are_the_same():
    saves = ["DEX level 1", "DEX level 1", "DEX level 2", "LK level 1", "DEX level 1\n- fumble: Oops.\n"]
    book = book_with("\n".join(f"@save {save}" for save in saves))
    assert list(every_rules_odds(book, "eli")) == [
        rule_odds(book, site, "eli") for site in chance_sites(book)
    ]


def duel(fight):
    front = "---\nrules: skill-stamina\nheroes: {a: {skill: 9, stamina: 18, luck: 10}}\n---\n"
    return odds_of(book_of(f"{front}## 1\n{fight}\n- win: Turn to 2.\n## 2\n@end victory\n## 3\n@end\n"))


def test_an_event_counts_only_when_it_leaves_the_fight():
    odds = duel(
        '@fight "Ghoul" SKILL 8 STAMINA 7\n- wounded:\n  @set w += 1\n  @if w >= 3\n  @goto 3\n  @endif'
    )
    lead = 2 @ d6 + 1 - 2 @ d6
    hit = float(lead.probability(">", 0) / (1 - lead.probability(0)))
    four_hits_first = hit**4 * (1 + 4 * (1 - hit) + 10 * (1 - hit) ** 2)
    assert odds.outcomes == pytest.approx({"win": four_hits_first, "lose": 0, "wounded": 1 - four_hits_first})


def test_death_by_an_event_is_not_the_listed_defeat():
    fight = '@fight "Fiend" SKILL 9 STAMINA 12\n- wounded: @damage 4'
    win = pytest.approx(37 / 256)
    death = pytest.approx(219 / 256)
    assert duel(fight + "\n- lose: Turn to 3.").outcomes == {"win": win, "lose": 0, "death": death}
    assert duel(fight).outcomes == {"win": win, "lose": death}


def test_a_fight_that_never_ends_is_stuck():
    assert duel('@fight "Imp" SKILL 30 STAMINA 2\n- wounded: @heal 2').outcomes == {
        "win": 0,
        "lose": 0,
        "stuck": 1,
    }


def test_fights_that_look_alike_are_told_apart_by_their_events_and_outcomes():
    book = book_of("""
        ---
        rules: skill-stamina
        heroes:
          ann: {skill: 7, stamina: 6, luck: 7}
        ---
        ## 1
        @fight "Rat" skill 7 stamina 4

        @fight "Rat" skill 7 stamina 4

        @fight "Rat" skill 7 stamina 4
        - wounded: @damage 2

        @fight "Rat" skill 7 stamina 4
        - wounded: @damage 4

        @fight "Rat" skill 8 stamina 4

        @end victory
    """)
    together = [odds.outcomes for odds in every_rules_odds(book, "ann")]
    assert together == [rule_odds(book, site).outcomes for site in chance_sites(book)]
    assert len({odds["win"] for odds in together}) == 4
