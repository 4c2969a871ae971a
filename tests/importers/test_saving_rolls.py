"""The many ways to call for a saving roll in Tunnels & Trolls. The sentences are made up."""

import pytest

from tests.support.stock_rules import FRENCH, imported, rules_of

WAYS = "If you make it, turn to 2. If you miss, turn to 3."
TEST = ["success:", "failure:"]


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (f"Make a second level Luck saving roll (25 - LK). {WAYS}", ["@save LK level 2", *TEST]),
        (
            f"Make a saving roll at your own level on Dexterity. {WAYS}",
            ["@save DEX level (level)", *TEST],
        ),
        (f"Make an L1-SR on Luck or Dexterity. {WAYS}", ["@save LK or DEX level 1", *TEST]),
        (
            f"Make an L3-SR on the average of Strength and Luck. {WAYS}",
            ["@save (STR + LK) / 2 level 3", *TEST],
        ),
        (f"Make an L1-SR on Strength and Luck. {WAYS}", []),
        (
            "If you make a first level saving roll on Luck, turn to 2. If not, turn to 3.",
            ["@save LK level 1", *TEST],
        ),
        (
            "If you miss a first level saving roll on Luck, turn to 2. Otherwise turn to 3.",
            ["@save LK level 1", "failure:", "success:"],
        ),
        (
            "Make an L1-SR on Luck. If you make it, turn to 2. "
            "If you miss, take the amount you missed by in hits and turn to 3.",
            ["@save LK level 1", *TEST, "@damage missed_by"],
        ),
        (
            "Make an L1-SR on Luck. If you make it, turn to 2. "
            "If you miss, take the amount you missed by in hits, multiplied by ten, and turn to 3.",
            ["@save LK level 1", *TEST],
        ),
        ("Make an L1-SR on Luck. If you make it, see 2. If you miss, see 3.", ["@save LK level 1", *TEST]),
    ],
)
def test_a_saving_roll_is_played_as_it_is_worded(text, rules, tmp_path):
    assert rules_of(imported(text, tmp_path, rules="tunnels-and-trolls")) == rules


def test_and_in_french(tmp_path):
    text = "Si vous ratez un jet de niveau 2 sur votre Chance, rendez-vous au 2. Sinon, rendez-vous au 3."
    result = imported(text, tmp_path, FRENCH, "tunnels-and-trolls")
    assert rules_of(result) == ["@save LK level 2", "failure:", "success:"]
