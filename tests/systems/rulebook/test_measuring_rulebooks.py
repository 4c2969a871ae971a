import pytest

import turnto
from tests.support.rulebooks import GAMES, book_with
from turnto.analysis.check import check
from turnto.analysis.odds.rules import chance_sites, rule_odds
from turnto.analysis.playtest.session import Plan, playtest
from turnto.editor.serve.controls import controls_of
from turnto.publish.map.chart import chart_of

ROUND = "## @round\n@throw blow = 1d6 + might\n@if blow > foe.might\n@damage 1 to foe\n@endif"


def test_any_directive_that_throws_is_a_test_with_exact_odds():
    book = turnto.load(GAMES / "pools")
    odds = rule_odds(book, chance_sites(book)[0])
    assert odds.exact
    assert odds.outcomes == pytest.approx({"strong hit": 6 / 36, "weak hit": 15 / 36, "miss": 15 / 36})
    assert chart_of(book).places["2"].kinds == ["test"]
    forcible = [{it.outcome for it in outcomes} for outcomes in controls_of(book).forcibles.values()]
    assert set(odds.outcomes) in forcible


def test_an_outcome_that_the_book_does_not_list_is_not_taken_for_a_success():
    rules = "## @save\n@throw die = 1d6\n@if die > 4\n@result hit\n@endif\n@result miss"
    book = book_with(rules, "@save\n- hit: @heal 1\n\n@end", front="heroes: {ida: {}}")
    assert rule_odds(book, chance_sites(book)[0]).outcomes == pytest.approx({"hit": 1 / 3, "miss": 2 / 3})


@pytest.mark.parametrize("front", ["", "heroes: {ida: {}}"])
@pytest.mark.parametrize(
    ("might", "outcomes", "codes"),
    [
        (11, "", ["hopeless-fight"]),
        (11, "- flee: @end", []),
        (11, "- after 2 rounds: Turn to 3.", []),
        (8, "", []),
    ],
)
def test_a_fight_in_which_nobody_can_fall_is_reported_even_off_the_way_to_victory(
    front, might, outcomes, codes
):
    fight = f'@fight "Wall" might {might} vigour 3\n{outcomes}'
    body = f"Turn to 2 or turn to 3.\n## 2\n{fight}\n\nTurn to 3.\n## 3\n@end victory"
    assert [it.code for it in check(book_with(ROUND, body, front=front)).diagnostics] == codes


def test_the_proof_sees_through_a_worked_out_score():
    scores = "scores: {wit: 1d3+2, poise: {is: wit + 2}}"
    rules = "## @dare {n}\n@throw total = 1d6 + poise\n@if total >= n\n@result made\n@endif\n@result missed"
    body = "@dare {}\n- missed: Turn to 1.\n\n@end victory"
    easy, hard = (check(book_with(rules, body.format(target), scores)) for target in (11, 12))
    assert (easy.proof, easy.diagnostics) == ("complete", [])
    assert [it.severity for it in hard.diagnostics] == ["error"]


def test_a_playtest_spends_what_would_save_the_heros_life():
    rules = "## @round\n@choose\n- Bear it\n  @damage 10\n- Duck\n  @damage 1 to foe"
    book = book_with(rules, '@fight "Ogre" vigour 2\n\n@end victory', front="heroes: {ida: {}}")
    assert playtest(book, Plan(10)).total.count("victory") == 10
