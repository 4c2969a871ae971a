"""What tuning may move, in which order it keeps foes, and how it rewrites the files."""

import errno
from itertools import permutations
from pathlib import Path
from random import Random

import pytest

import turnto
from tests.support.books import book_of
from turnto.analysis.tuning.editions import Editions
from turnto.analysis.tuning.order import FoeOrder
from turnto.analysis.tuning.repeats import repeats
from turnto.analysis.tuning.tunables import tunables_of

STORIES = Path(__file__).parents[3] / "stories"
MAIN = """---
rules: skill-stamina
monsters:
  rat: {name: Rat 🐀, skill: 5,   stamina: 4}  # the first
  cat: {skill: 9, stamina: 9}
---
## 1
@fight rat with ally cat
Turn to 2.
"""
MORE = """## 2
TOAD   SKILL 7 STAMINA 6
@fight <!-- é --> "Toad" SKILL 7 STAMINA 6
@save luck
- success: Turn to 7.
- failure: @save skill +1
## 7
@fight "Toad" SKILL 7 STAMINA 6
@end victory
"""


def editions_of(path):
    book = turnto.load(path)
    assert book.readable, book.diagnostics
    return Editions(path, book.manuscript.root, book.manuscript.sources, tunables_of(book))


def listed(text, pinned=False):
    found = tunables_of(book_of(text)).each
    return [f"{it.owner} {it.name}".strip() for it in found if it.pinned == pinned]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "book.md").write_text(MAIN, "utf-8")
    (tmp_path / "more.md").write_text(MORE, "utf-8")
    return tmp_path


def raised(editions):
    return editions.changes(tuple(value + 1 for value in editions.tunables.written))


@pytest.mark.parametrize("story", sorted(STORIES.iterdir()), ids=lambda story: story.name)
def test_every_system_has_foes_and_tests_that_read_back_as_written(story):
    editions = editions_of(story)
    each = editions.tunables.each
    assert {bool(it.name) for it in each} == {True, False}
    values = tuple(it.stepped(it.value, -1) for it in each)
    book = editions.book(values)
    assert book.readable
    assert tunables_of(book).written == values != editions.tunables.written


def test_allies_formulas_and_dice_stay():
    text = MAIN + '## 2\n@fight "Ogre" SKILL (luck) STAMINA 2d6\n@save skill +luck\n@save (skill * 2)\n'
    assert listed(text) == ["Rat 🐀 skill", "Rat 🐀 stamina"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("# the first", "# turnto: keep"),
        ("  rat:", "  # Turnto : garder\n  rat:"),
        (
            "{name: Rat 🐀, skill: 5,   stamina: 4}",
            "\n    name: Rat 🐀 #turnto: keep\n    skill: 5\n    stamina: 4",
        ),
        ("## 1", "## 1 <!-- turnto: keep -->"),
        ("Turn to 2.\n", "Turn to 2.\n\n<!– turnto: keep –>\n\n"),
    ],
)
def test_a_pin_is_a_comment(old, new):
    text = MAIN.replace(old, new) + MORE
    assert listed(text, pinned=True) == ["Rat 🐀 skill", "Rat 🐀 stamina"]
    assert book_of(text).diagnostics == book_of(MAIN + MORE).diagnostics == []


def test_a_pin_in_a_heading_leaves_the_paragraph_above_free():
    assert "Rat 🐀 skill" in listed(MAIN + MORE.replace("## 2", "## 2 <!-- turnto: keep -->"))


def test_a_rulebooks_own_monsters_are_pinned(tmp_path):
    (tmp_path / "rules.md").write_text(
        "---\nextends: two-dice\nmonsters:\n  rat: {strength: 4, health: 3}\n---\n"
    )
    (tmp_path / "book.md").write_text("---\nrules: rules.md\n---\n## 1\n@fight rat health 9\n@end victory\n")
    found = editions_of(tmp_path).tunables.each
    assert [(it.name, it.pinned) for it in found] == [("strength", True), ("health", False)]


def test_foes_keep_their_order_through_any_moves():
    rng = Random(0)
    fights = (f'@fight "F{it}" SKILL {rng.randint(4, 10)} STAMINA {rng.randint(2, 14)}\n' for it in range(8))
    tunables = tunables_of(book_of("---\nrules: skill-stamina\n---\n## 1\n" + "".join(fights)))
    tunables.each[5].pinned = True
    order, values, refused = FoeOrder(tunables), tunables.written, 0
    for _ in range(400):
        moved = order.moved(values, rng.randrange(len(values)), rng.randint(1, 16))
        values, refused = moved or values, refused + (moved is None)
        assert values[5] == tunables.written[5]
        for one, other in permutations(tunables.foes, 2):
            was, now = (
                [[it[at] for at in foe.values()] for foe in (one, other)] for it in (tunables.written, values)
            )
            if was[0] > was[1]:
                assert now[0] > now[1]
                assert all(a >= b for a, b, c, d in zip(*now, *was, strict=True) if c >= d)
    assert 0 < refused < 300


@pytest.mark.parametrize(("bom", "end"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_writing_changes_those_characters_alone(folder, bom, end):
    def saved(text):
        return (bom + text.replace("\n", end)).encode()

    for name, text in (("book.md", MAIN), ("more.md", MORE)):
        (folder / name).write_bytes(saved(text))
    (folder / "more.md").chmod(0o640)
    editions = editions_of(folder)
    editions.write(raised(editions))
    more = (
        MORE.replace('" SKILL 7 STAMINA 6', '" SKILL 8 STAMINA 7')
        .replace("luck", "luck -1")
        .replace(" +1", "")
    )
    assert {file.name: file.read_bytes() for file in folder.iterdir()} == {
        "book.md": saved(MAIN.replace("5,   stamina: 4", "6,   stamina: 5")),
        "more.md": saved(more),
    }
    assert (folder / "more.md").stat().st_mode & 0o777 == 0o640


def test_nothing_is_written_over_a_newer_text(folder):
    editions = editions_of(folder)
    (folder / "more.md").write_text(MORE + "More.\n", "utf-8")
    with pytest.raises(turnto.TuningError, match=r"more\.md has changed"):
        editions.write(raised(editions))
    assert (folder / "book.md").read_text("utf-8") == MAIN


@pytest.mark.parametrize("mishap", [KeyboardInterrupt(), OSError(errno.EACCES, "Permission denied")])
def test_a_mishap_at_the_second_file_puts_back_the_first(folder, monkeypatch, mishap):
    def replace(draft, file, usual=Path.replace):
        if file.name == "more.md" and draft.suffix == ".tmp":
            raise mishap
        return usual(draft, file)

    editions = editions_of(folder)
    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(type(mishap)):
        editions.write(raised(editions))
    assert {it.name: it.read_text("utf-8") for it in folder.iterdir()} == {"book.md": MAIN, "more.md": MORE}


def test_prose_that_repeats_a_figure_is_found_but_not_a_link(folder):
    book = turnto.load(folder)
    tunables = tunables_of(book)
    values = tuple(it.value - (it.name == "skill") for it in tunables.each)
    found = [(str(it.span), it.text, it.after) for it in repeats(book, tunables, values)]
    assert found == [("more.md:2", "TOAD   SKILL 7 STAMINA 6", "6")]
