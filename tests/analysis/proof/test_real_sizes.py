"""Books with too many things to follow at once. How long they take is for `benchmarks/proof.py`."""

import pytest

from benchmarks.ruled import invent_ruled
from tests.support.books import book_of
from tests.support.replays import assert_shows, replayed
from turnto.analysis.check import check
from turnto.analysis.solve import solve

WIN = "\n## 999\n@end victory\n"
BANK = """---
variables:
  gold: {value: 50, min: 0, max: 1000}
  bank: {value: 0, min: 0, max: 1000}
---
## 1
- [Deposit](#2) @needs gold > 0
- [Withdraw](#3) @needs bank > 0
- [Buy a ship](#999) @needs gold >= %d
## 2
@ask "How much?" into n from 1 to gold
@set gold -= n
@set bank += n
Turn to 1.
## 3
@ask "How much?" into n from 1 to bank
@set bank -= n
@set gold += n
Turn to 1.
"""


def verdict(text):
    book = book_of(text)
    report = check(book)
    for fault in report.errors:
        if fault.replay:
            assert_shows(book, fault)
    return report.proof, [(fault.code, fault.paragraph) for fault in report.errors]


def hoard(things, limit, door):
    finds = "".join(f"## {n}\n@offer thing{n}\nTurn to {n + 1}.\n" for n in range(1, things + 1))
    return f"---\ncarry: {limit}\n---\n{finds}## {things + 1}\n{door}{WIN}"


@pytest.mark.parametrize(("shape", "carry"), [("forward", 12), ("hubs", None), ("open", 12)])
def test_a_book_of_many_things_is_proved_and_won(shape, carry):
    book = book_of(invent_ruled(shape, paragraphs=160, things=64, carry=carry).text)
    report = check(book)
    assert (report.proof, report.diagnostics) == ("complete", [])
    assert replayed(book, solve(book).replay).ending == "victory"


def test_a_rare_soft_lock_is_found_among_many_things():
    invention = invent_ruled("hubs", paragraphs=160, things=64, carry=12, plant=True)
    assert verdict(invention.text) == ("complete", [("soft-lock", str(invention.soft_lock))])


def test_a_circular_quest_is_named():
    report = check(book_of(invent_ruled("open", paragraphs=160, things=64, cycle=True).text))
    (fault,) = (fault for fault in report.errors if fault.code == "unwinnable")
    assert report.proof == "complete"
    assert fault.message.count("but needs") == 4


def test_a_circle_is_told_step_by_step():
    scenes = "## 2\n@give key\n[Back](#1)\n## 3\n@set asked\n[Back](#1)\n## 4\n@end death"
    choices = "- [A](#2) @if asked\n- [B](#3) @if has(key)\n- [C](#4)\n- [In](#999) @if has(key)\n"
    (fault,) = check(book_of(f"## 1\n{choices}{scenes}{WIN}")).errors
    assert fault.message.endswith(
        "paragraph 2 gives `key` but needs `asked` and paragraph 3 gives `asked` but needs `key`."
    )


def test_money_is_neither_made_nor_lost_between_purse_and_bank():
    assert verdict(BANK % 50 + WIN) == ("complete", [])
    assert ("unwinnable", "999") in verdict(BANK % 51 + WIN)[1]


def test_no_more_can_be_held_than_the_limit():
    needs = " and ".join(f"has(thing{n})" for n in (1, 7, 13, 20))
    door = f"- [In](#999) @if {needs}\n- [Away](#998)\n## 998\n@end"
    assert verdict(hoard(20, 4, door)) == ("complete", [])
    assert verdict(hoard(20, 3, door)) == ("complete", [("unwinnable", "999")])


@pytest.mark.parametrize(("limit", "errors"), [(20, [("soft-lock", "21")]), (21, [])])
def test_a_key_can_be_dropped_only_by_a_reader_with_too_much(limit, errors):
    text = hoard(20, limit, "- [In](#999) @if has(key)").replace("## 1\n", "## 1\n@give key\n")
    assert verdict(text) == ("complete", errors)


def test_progress_is_told_and_can_stop_the_proof():
    book, told = book_of(invent_ruled("open", paragraphs=160, things=64).text), []

    def observe(progress):
        told.append(progress)
        if len(told) == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        check(book, observer=observe)
    assert 0 < told[0] < told[1] < 1
