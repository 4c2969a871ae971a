"""What `--rules` makes of a paragraph with no exit."""

import pytest

from tests.support.imports import bring_in_text
from tests.support.stock_rules import imported, rules_of


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("The bog has you, and you drown.", "@end death"),
        ("You have failed in your quest.", "@end death"),
        ("You grow old among your hives.", "@end"),
        ("They lock you in a cell. Your adventure ends here.", "@end"),
        ("Will you take the left door, or the right?", None),
        ("The dead lie all about. You may now continue east.", None),
        ("Wait at this paragraph until your partner calls.", None),
        ("You run for the gate and rum to 71.", None),
        ("You lift the lid, and inside there is a", None),
        ("The elk charges.\n\nELK SKILL 6 STAMINA 9", None),
    ],
)
def test_only_what_reads_as_an_ending_is_marked(text, ending, tmp_path):
    book = f"1\n\nTurn to 2 or turn to 3.\n\n2\n\n{text}\n\n3\n\nYour adventure ends here.\n"
    markdown = bring_in_text(book, tmp_path, rules="skill-stamina").markdown
    lines = markdown.partition("## 2")[2].partition("## 3")[0].splitlines()
    assert next((it for it in lines if it.startswith("@end")), None) == ending


def test_an_outcome_that_breaks_off_is_no_death(tmp_path):
    text = "Test your Luck. If you are Lucky, turn to 2. If you are Unlucky, you"
    assert rules_of(imported(text, tmp_path)) == []
