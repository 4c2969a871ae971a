"""The prose of an imported book states its rules, so print adds no sentence for them."""

import re

import pytest

from tests.support.stock_rules import ELK, imported
from turnto.publish.paper.compose import compose

WAYS = "If you are Lucky, turn to 2. If you are Unlucky, turn to 3."
KEY = "\n\n5\n\nIf you have a brass key, turn to 2. If not, turn to 3."


def added_in_print(text, folder, preface=""):
    result = imported(text, folder, preface)
    assert re.search(r"(?m)^@", result.markdown.split("## 1\n")[1].split("\n## ")[0])
    return re.findall('<p class="do">(.*?)</p>', compose(result.book)[0].passages[0].html)


@pytest.mark.parametrize(
    "text",
    [
        f"Test your Luck. If you are wet, add 2 to the roll. {WAYS}",
        "Test your Luck twice. If you are Lucky both times, turn to 2. If not, turn to 3.",
        "Roll two dice. If the total is less than your FAITH, turn to 2. Otherwise, turn to 3.",
        f"{ELK}If it wins two Attack Rounds in a row, turn to 3. If you win, turn to 2.",
        f"{ELK}If you win in three Attack Rounds or less, turn to 2. Otherwise, turn to 3.",
        f"You put a brass key in your pack. Turn to 5.{KEY}",
        f"You find a brass key, which you may keep. Turn to 5.{KEY}",
    ],
)
def test_a_rule_of_several_directives_is_said_once(text, tmp_path):
    assert not added_in_print(text, tmp_path)


def test_the_equipment_of_the_preface_is_said_once(tmp_path):
    preface = "A Book\n\nYou carry a brass key, as your Adventure Sheet shows.\n\n"
    assert not added_in_print(f"Turn to 5.{KEY}", tmp_path, preface)


def test_the_reader_is_told_to_note_a_gift_if_the_prose_does_not(tmp_path):
    (added,) = added_in_print(f"She hands you a brass key. Turn to 5.{KEY}", tmp_path)
    assert "to your pack" in added
