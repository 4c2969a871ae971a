"""The steps under each outcome of a fight or a throw, with the counts that some of them need."""

from collections.abc import Callable
from typing import TypeAlias

from turnto.analysis.stock_phrases.events import Event
from turnto.analysis.stock_phrases.fights import Fight, by_duration
from turnto.analysis.stock_phrases.findings import Finding, Step, Vocabulary, findings_in
from turnto.analysis.stock_phrases.grouping import Outcome
from turnto.analysis.stock_phrases.rolled import add_thrown_loss
from turnto.analysis.stock_phrases.rounds import may_be_the_wound
from turnto.analysis.stock_phrases.sentences import Sentence
from turnto.analysis.stock_phrases.throws import Throw

Reader: TypeAlias = Callable[[list[Sentence], int], list[Step]]
"""Finds the rules in an outcome's sentences. The number is the length of the words that name it."""

_NO_STREAK = "@set streak = 0"
_ADD_TO_STREAK = "@set streak += 1\n@set struck"
_BREAK_A_STREAK = f"@if not struck\n{_NO_STREAK}\n@endif\n@set struck = false"
_NO_FAILURE, _A_FAILURE = "@set failures = 0", "@set failures += 1"
_BY_FAILURES = {"success": "@if failures == 0", "failure": "@if failures > 0"}


def branch_fight(fight: Fight, read: Reader, words: Vocabulary) -> None:
    finding = fight.finding
    for label, (event, sentences) in fight.outcomes.items():
        finding.outcomes.append((label, _event(event, sentences, read, words)))
        if event.in_a_row:
            finding.directive = f"{_NO_STREAK}\n{finding.directive}"
            finding.outcomes.append(("each round", [Finding("guard", finding.sentence, _BREAK_A_STREAK)]))


def _event(event: Event, sentences: list[Sentence], read: Reader, words: Vocabulary) -> list[Step]:
    timed = by_duration(sentences, words) if event.label == "win" else None
    condition, other = timed or (event.condition, len(sentences))
    terms = words.phrases.clause(sentences[0].folded)[event.length :]
    is_one_win = event.label == "win" and not timed and words.phrases.find("win_terms", terms)
    steps, count = read(sentences[:other], 0 if is_one_win else event.length), ""
    for finding in findings_in(steps) if event.label.startswith("wounded") else ():
        finding.sure &= not may_be_the_wound(finding, words)
    if event.label.startswith("flee") and words.flight:
        _charge_flight(steps, sentences, words)
    if event.in_a_row:
        count, condition = _ADD_TO_STREAK, f"streak >= {event.in_a_row}"
    if not condition:
        return steps
    arms = [(f"@if {condition}", steps), ("@else", read(sentences[other:], 0))]
    return [Finding("guard", sentences[0], count, outcomes=arms[: 1 + bool(timed)])]


def _charge_flight(steps: list[Step], sentences: list[Sentence], words: Vocabulary) -> None:
    """The preface's wound, unless the paragraph has terms of its own. It may also repeat that one."""
    wound, told = f"@damage {words.flight}", " ".join(it.folded for it in sentences)
    losses = [it for it in findings_in(steps) if it.subject == words.spelling.health]
    if [it.directive for it in losses] == [wound]:
        losses[0].sure = True
    elif not (losses or words.phrases.find("terms_of_flight", told)):
        steps.append(Finding("change", sentences[-1], wound))


def directives_of(throw: Throw, outcomes: list[Outcome], words: Vocabulary) -> str:
    """Where several tests must be passed, each counts its failure."""
    if not throw.further:
        return "\n".join([*throw.bonus.preparation, throw.directive])
    first, *further = (f"{test}\n- failure:\n  {_A_FAILURE}" for test in (throw.directive, *throw.further))
    if any(words.phrases.opens("at_the_first", it.sentences[0].folded) for it in outcomes):
        further = [f"{_BY_FAILURES['success']}\n{test}\n@endif" for test in further]
    return "\n".join([*throw.bonus.preparation, _NO_FAILURE, first, *further])


def keep_count(test: Finding) -> None:
    """For a test whose result is asked for further down."""
    test.directive = f"{_NO_FAILURE}\n{test.directive}"
    dict(test.outcomes)["failure"].append(Finding("guard", test.sentence, _A_FAILURE))


def branch_throw(
    finding: Finding, outcomes: list[Outcome], is_counted: bool, read: Reader, words: Vocabulary
) -> None:
    """`is_counted` if the count of failures decides, in place of one throw."""
    for outcome in outcomes:
        steps = read(outcome.sentences, outcome.length)
        amount = "roll" if finding.kind == "roll" else "missed_by" if outcome.label == "failure" else ""
        if amount and words.spelling.health and not (is_counted or outcome.inner):
            add_thrown_loss(steps, outcome.length, amount, words)
        if outcome.is_fatal:
            steps.append(Finding("ending", outcome.sentences[-1], "@end death"))
        arm = "@else" if finding.outcomes else _BY_FAILURES.get(outcome.label, "")
        finding.outcomes.append((arm if is_counted else outcome.label, steps))
