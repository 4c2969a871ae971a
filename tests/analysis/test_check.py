"""What `check` says of particular books. Random books are in `proof/test_against_brute_force.py`."""

import pytest

from benchmarks.proof import chain, hub
from benchmarks.synthetic import as_markdown, invent
from tests.support.books import book_of
from tests.support.replays import assert_shows
from turnto.analysis.check import check
from turnto.analysis.proof.verdict import prove
from turnto.analysis.structure import Structure

TROLLS = "---\nrules: tunnels-and-trolls\n---\n"
WIN = "\n## 9\n@end victory\n"


def checked(text, **options):
    book = book_of(text)
    report = check(book, **options)
    for fault in report.diagnostics:
        if fault.replay:
            assert_shows(book, fault)
    return report


def found(text, **options):
    return [(fault.code, fault.paragraph) for fault in checked(text, **options).diagnostics]


def test_a_once_choice_locks_the_second_visit():
    report = checked("## 1\n- [Knock](#2) @once\n- [Leave](#3) @if false\n## 2\n[Back](#1)\n## 3\n@end")
    assert [(fault.code, fault.replay.route) for fault in report.errors] == [("soft-lock", ["1", "2", "1"])]


def test_a_soft_lock_says_what_is_missing_and_where_it_lies():
    (fault,) = checked(
        "## 1\n[A](#2) [B](#3)\n## 2\n@give key\n[On](#3)\n## 3\n- [In](#9) @if has(key)" + WIN
    ).errors
    assert fault.message.endswith("arriving by 1 → 3 without `key`, which only paragraph 2 gives.")


def test_a_reference_that_gave_way_to_a_choice_is_pointed_out():
    body = "@set coins = 1d6\n- [Pay](#9) @if coins > 3\n\nOr else turn to 9."
    (fault,) = checked(f"## 1\n{body}{WIN}").errors
    assert fault.code == "soft-lock"
    assert f"The reference on line {body.count(chr(10)) + 2} is only text" in fault.fix
    assert not checked(f"## 1\n{body.replace('urn to 9', 'urn to [9](#9)')}{WIN}").errors


@pytest.mark.parametrize(
    ("body", "blamed"), [("[On](#9)", False), ("@call 2\n[On](#9)\n## 2\n@return", True)]
)
def test_calls_are_blamed_for_an_unproved_book_only_if_it_has_some(body, blamed):
    (doubt,) = prove(Structure(book_of(f"## 1\n{body}{WIN}")), work=1).doubts
    assert ("`@call`" in doubt.fix) == blamed


@pytest.mark.parametrize("prove", [True, False])
def test_a_loop_of_gotos_is_one_trap(prove):
    assert found("## 1\n[A](#2) [B](#9)\n## 2\n@goto 3\n## 3\n@goto 2" + WIN, prove=prove) == [("trap", "2")]


def test_two_loops_are_two_traps():
    text = "## 1\n[A](#2) [B](#3) [C](#9)\n## 2\n[Again](#2)\n## 3\n[Again](#3)" + WIN
    assert found(text) == [("trap", "2"), ("trap", "3")]


def test_dying_in_a_loop_is_no_way_out():
    text = '## 1\n[A](#2) [B](#9)\n## 2\n@fight "Troll" MR 10\n- win: [Again](#2)'
    assert found(TROLLS + text + WIN) == [("trap", "2")]


@pytest.mark.parametrize(
    ("body", "way"),
    [
        ("@save LK level 1\n- success: Turn to 9.", "`failure`"),
        ('@fight "Ogre" MR 20\n- win: Turn to 9.\n- flee: You run.', "`flee`"),
        ('@fight "Ogre" MR 40\n- win: Turn to 9.\n- lose: You lie there.', "`lose`"),
        ("@set n = 1d20\n@if n < 20\nTurn to 9.\n@endif", "`n < 20` is false"),
    ],
)
def test_a_dead_end_names_its_way(body, way):
    (fault,) = checked(f"{TROLLS}## 1\n{body}{WIN}").errors
    assert fault.code == "dead-end"
    assert way in fault.message
    assert "exits above" not in fault.fix


@pytest.mark.parametrize("rule", ["@offer rope", "@shop rope at 2", '@fight "Rat" MR 2'])
def test_a_dead_end_below_a_rule_says_that_the_exits_above_it_are_gone(rule):
    (fault,) = checked(f"{TROLLS}## 1\nTurn to 9.\n\n{rule}\n{WIN}").errors
    assert f"exits above the `{rule.split()[0]}` on line 7" in fault.fix


@pytest.mark.parametrize(
    "body",
    [
        "- [A](#9) @if STR >= 12\n- [B](#9) @if STR < 12",
        "- [A](#9) @if STR > DEX\n- [B](#9) @if DEX >= STR",
        "- [A](#9) @if STR + CON >= 20\n- [B](#9) @if CON + STR < 30",
        '- [A](#9) @if type == "wizard"\n- [B](#9) @if type != "wizard"',
        "@set gold += 10\n- [Pay](#9) @if gold >= 10",
        "@set gold += 900\n@set gold -= 300\n- [Pay](#9) @if gold >= 600",
        "@if CON < 10\n@goto 9\n@endif\n@heal 2\n- [Run](#9) @if CON >= 10",
        "@set n += 1\n- [Again](#1)\n- [Out](#9) @if n >= 1000",
        "@set n += 1\n- [Even](#1) @if n % 2 == 0\n- [Odd](#9) @if n % 2 == 1\n- [Again](#1) @once",
        "- [Go](#9)\n\n@rest 3",
    ],
)
def test_no_false_alarm(body):
    report = checked(f"{TROLLS}## 1\n{body}{WIN}")
    assert (report.proof, report.diagnostics) == ("complete", [])


def test_a_lock_that_hangs_on_a_comparison_of_two_variables_is_shown():
    asks = "".join(f'@ask "Which?"\n- "a":\n  @set {name} = 1\n- else:\n  @set {name} = 2\n' for name in "xy")
    assert found(f"## 1\n{asks}\nSo.\n\n- [On](#9) @if x == y{WIN}") == [("soft-lock", "1")]


def test_a_weak_hero_is_rolled_to_show_a_lock():
    (fault,) = checked(f"{TROLLS}## 1\n- [Lift](#9) @if STR >= 8{WIN}").errors
    assert fault.replay.hero["STR"] < 8


def test_a_fault_that_cannot_be_played_is_no_error():
    report = checked(f"{TROLLS}## 1\n- [Squeeze](#9) @if level < 50{WIN}")
    assert (report.proof, [fault.code for fault in report.diagnostics]) == ("partial", ["proof-partial"])


def test_using_an_item_can_open_a_door_or_only_put_off_the_lock():
    text = (
        "---\nitems:\n  oil: {use: '@set %s'}\n---\n## 1\n@give oil x2\n@set shut\n- [Open](#9) @if not shut"
        + WIN
    )
    assert found(text % "shut = false") == []
    assert ("soft-lock", "1") in found(text % "slick")


def test_a_count_too_large_to_follow_is_owned_up_to():
    assert checked("## 1\n@set n += 2\n- [Again](#1)\n- [Out](#9) @if n == 999999" + WIN).proof == "partial"


def test_a_return_needs_a_call():
    text = "## 1\n@call 2\n[A](#2) [B](#9)\n## 2\n@return" + WIN
    assert found(text) == [("syntax", "2")]
    assert found(text.replace("@call 2", ""), prove=False) == [("syntax", "2")]


@pytest.mark.parametrize("detour", ["@call 2\n@return", "[Flee](#1)"])
def test_a_call_may_not_lead_back_to_itself(detour):
    assert [fault.code for fault in checked(f"## 1\n@call 2\n[On](#9)\n## 2\n{detour}{WIN}").errors] == [
        "syntax"
    ]


def test_a_draft_lists_every_fault_once():
    report = checked(
        "## 1\n[A](#2) [B](#3) [C](#9)\n## 2\n[Lost](#77)\n## 3\n@roll 1d2\n- 1: Turn to 9.\n- 2: Oh." + WIN
    )
    assert report.proof == "skipped"
    assert [(fault.code, fault.paragraph) for fault in report.diagnostics] == [
        ("broken-link", "2"),
        ("dead-end", "3"),
    ]


def test_a_book_for_paper_gets_warnings():
    report = checked("## 1\nTurn to 2, or turn to 3.\n## 2\nYou die.\n## 3\nTurn to 3.")
    assert [(fault.code, fault.severity) for fault in report.diagnostics] == [
        ("dead-end", "warning"),
        ("trap", "warning"),
    ]


def test_allow_silences_warnings_alone():
    assert found("## 1\n@end\n## 2\n<!-- turnto: allow unreachable, dead-end -->\nText.") == [
        ("dead-end", "2")
    ]


HOARD = f"---\ncarry: 3\n---\n## 1\n@offer {', '.join(f'gem-{n}' for n in range(15))}\n\nTurn to 9.{WIN}"


@pytest.mark.parametrize("text", [hub(30), chain(1500), HOARD], ids=["hub", "chain", "hoard"])
def test_large_sound_books_are_proved(text):
    report = checked(text)
    assert (report.proof, report.diagnostics) == ("complete", [])


def test_a_rare_soft_lock_is_found_even_by_a_partial_proof():
    invention = invent(400, 40, plant=True)
    book = book_of(as_markdown(invention))
    report, starved = check(book), prove(Structure(book), work=150_000)
    assert (report.proof, [fault.paragraph for fault in report.errors]) == (
        "complete",
        [str(invention.soft_lock)],
    )
    assert "too many states" in starved.doubts[0].message
    for fault in (*report.errors, *starved.shown):
        assert_shows(book, fault)
    assert starved.shown


@pytest.mark.parametrize("prove", [True, False])
def test_a_fights_outcome_is_a_link(prove):
    report = check(book_of(f'{TROLLS}## 1\n@fight "Rat" MR 4\n- win: Turn to 9.{WIN}'), prove=prove)
    assert (report.links, report.diagnostics) == (1, [])
