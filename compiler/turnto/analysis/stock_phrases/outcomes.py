"""A throw's outcomes, if they account for every result and nothing around them changes the throw."""

from itertools import takewhile
from typing import NamedTuple

from turnto.analysis.stock_phrases.findings import Vocabulary
from turnto.analysis.stock_phrases.foes import unread_figures
from turnto.analysis.stock_phrases.grouping import Outcome, grouped, is_unworded_outcome
from turnto.analysis.stock_phrases.sentences import Sentence, has_figure
from turnto.analysis.stock_phrases.throws import Throw
from turnto.analysis.stock_phrases.ways import is_deadly, leaves, opens_a_way, tells_a_death, ways_beyond

_FARTHEST_OUTCOME = 6


class Outcomes(NamedTuple):
    above: list[Sentence]
    """What is read between the call for the throw and the throw."""
    outcomes: list[Outcome]
    length: int
    """How many sentences all this takes, with the call."""
    all_leave: bool


def read_outcomes(
    throw: Throw, rest: list[Sentence], words: Vocabulary, is_optional: bool, is_in_a_round: bool
) -> Outcomes | None:
    """`rest` runs from the call to the end of the paragraph, or of the outcome that it is in."""
    phrases, start = words.phrases, _first_outcome(throw, rest, words)
    outcomes = grouped(throw, rest[start:], words) if start else []
    labels = throw.labels(throw.stretched([it.label for it in outcomes])) if outcomes else None
    end = start + sum(len(it.sentences) for it in outcomes)
    if labels is None or (len(outcomes) == 1 and _may_hide_another(outcomes[0], rest[start + 1 :], words)):
        return None
    is_optional |= bool(phrases.find("if_wished", throw.bonus.unread)) or any(
        phrases.find("or_if", phrases.clause(it.sentences[0].folded)) for it in outcomes
    )
    if is_optional and any(phrases.find("in_that_case_or", it.told) for it in outcomes):
        return None  # Its exit is also for a reader who does not throw.
    goes_on = leaves(rest[end:], words) or (len(outcomes) > 1 and not any(it.exits for it in rest))
    goes_on = goes_on or is_in_a_round
    staying = [it for it in outcomes if not leaves(it.sentences, words)]
    is_last_word = len(outcomes) > 1 and len(staying) == 1 and not goes_on
    for outcome, label in zip(outcomes, labels, strict=True):
        outcome.label = label
        if not _means_its_label(outcome, throw, words):
            return None
        if outcome in staying:
            is_an_end = _is_failure(label, labels) and (
                is_last_word or _is_grim(outcome, outcomes, rest[end:], words)
            )
            outcome.is_fatal = tells_a_death(outcome.told, words, is_an_end)
            if not (outcome.is_fatal or _may_read_on(outcome, rest[end:], words)):
                return None
    counts = (
        phrases.find(name, it.sentences[0].folded) for it in outcomes for name in ("all_throws", "any_throw")
    )
    if throw.directive in throw.further and not any(counts):
        return None
    all_leave = len(outcomes) > 1 and all(it.is_fatal for it in staying)
    nearby = " ".join(it.folded for it in rest[start : end + 2])
    is_repeated = phrases.find("repeated", nearby) or (
        not is_in_a_round and phrases.find("once_more", nearby)
    )
    is_open = is_optional or is_repeated or not goes_on
    doubts = (_fails_for_nothing, _may_go_on_below)
    if not all_leave and (is_open or any(doubt(outcomes, rest[end:], words) for doubt in doubts)):
        return None
    may_be_altered = any(
        phrases.find("may_be_altered", it.folded) for it in rest[1 + throw.bonus.sentences : end]
    )
    if may_be_altered or any(_allows_another_try(it, words) for it in outcomes):
        return None
    closing = _take_closing_note(outcomes[-1], words) if all_leave else []
    instead = _take_instead(outcomes, words, is_optional)
    if instead is None or (instead and not all_leave):
        return None
    return Outcomes([*rest[1:start], *instead, *closing], outcomes, end, all_leave)


def _allows_another_try(outcome: Outcome, words: Vocabulary) -> bool:
    if outcome.inner:
        return bool(words.phrases.find("until_passed", outcome.told))
    told = (
        it.folded if place else it.folded.partition(",")[2] or it.folded
        for place, it in enumerate(outcome.sentences)
        if not (it.exits or outcome.is_fatal)
    )
    return any(words.phrases.find("repeated", it) and words.phrases.find("an_attempt", it) for it in told)


def _may_go_on_below(outcomes: list[Outcome], below: list[Sentence], words: Vocabulary) -> bool:
    """Whether the next sentences may lessen a loss, or tell the cost of a failure that has none yet."""
    phrases, last = words.phrases, outcomes[-1]
    if any(phrases.opens("takes_back", it.folded) for it in below[:1]):
        return True
    is_idle = not (leaves(last.sentences, words) or last.is_fatal or _tells_its_cost(last, words))
    story = [*takewhile(lambda it: not (it.exits or unread_figures(it.text, [])), below)]
    is_joined = any(phrases.opens(name, it.folded) for it in below[:1] for name in ("either_way", "if_alive"))
    others_stay = any(not leaves(it.sentences, words) and not it.is_fatal for it in outcomes[:-1])
    return last.label == "failure" and is_idle and others_stay and bool(story) and not is_joined


def _fails_for_nothing(outcomes: list[Outcome], below: list[Sentence], words: Vocabulary) -> bool:
    """A failure that costs nothing, and goes on as the success does, is more likely an untold death."""
    phrases, labels = words.phrases, [it.label for it in outcomes]
    staying = [it for it in outcomes if not (it.is_fatal or leaves(it.sentences, words))]
    failed = [it for it in staying if _is_failure(it.label, labels)]
    if len(staying) < 2 or not failed or _tells_its_cost(failed[0], words):
        return False
    is_taken_up = any(phrases.opens("however", it.folded) or unread_figures(it.text, []) for it in below[:1])
    return not (is_taken_up or any(phrases.find(it, failed[0].told) for it in ("call_to_fight", "not_done")))


def _tells_its_cost(failure: Outcome, words: Vocabulary) -> bool:
    is_said = any(words.phrases.find(it, failure.told) for it in ("stake", "nothing_lost"))
    return bool(failure.inner or is_said or has_figure(failure.told))


def _is_failure(label: str, labels: list[str]) -> bool:
    """Against a score, as in a test, it is the high throw."""
    return label == "failure" or label.startswith(">") or (label == "else" and labels[0].startswith("<"))


def _is_grim(outcome: Outcome, outcomes: list[Outcome], below: list[Sentence], words: Vocabulary) -> bool:
    """It speaks of death and of no loss, and the story goes on from the other outcome."""
    phrases, is_told_first = words.phrases, len(outcomes) == 2 and outcome is outcomes[0]
    retold = (it[0] for each in below if (it := phrases.opens("retold", each.folded)))
    results = [phrases.meaning("result", it[0]) for each in retold for it in phrases.each("result", each)]
    is_left_out = results == ["success"] and not any(phrases.opens("otherwise", it.folded) for it in below)
    is_survived = any(phrases.opens("if_alive", it.folded) for it in below)
    is_costly = phrases.find("stake", outcome.told) or outcome.inner
    is_deathly = phrases.find("deathly", outcome.told)
    return bool((is_told_first or is_left_out) and is_deathly) and not (is_survived or is_costly)


def _means_its_label(outcome: Outcome, throw: Throw, words: Vocabulary) -> bool:
    """Of several tests, one failure must be enough."""
    phrases, clause = words.phrases, words.phrases.clause(outcome.sentences[0].folded)
    is_all, is_any = phrases.find("all_throws", clause), phrases.find("any_throw", clause)
    if not throw.further:
        return not (phrases.find("all_throws", clause[outcome.length :]) and outcome.length)
    if any(phrases.find("result_count", it.folded) for it in outcome.sentences[1:]):
        return False  # Each number of failures has its own cost.
    return not is_any if outcome.label == "success" else bool(is_any or not is_all)


def _first_outcome(throw: Throw, rest: list[Sentence], words: Vocabulary) -> int:
    """Its place, or 0 if the words up to there may change the throw."""
    phrases = words.phrases
    after = phrases.without("if_wished", phrases.without("harmless", throw.bonus.unread))
    if phrases.find("altered_throw", after) or phrases.find("bare_total", after) or has_figure(after):
        return 0
    if throw.kind == "roll" and words.scores_in(after):
        return 0  # The total is an amount.
    first = 1 + throw.bonus.sentences
    for place, sentence in enumerate(rest[first : first + _FARTHEST_OUTCOME], first):
        if throw.labeller(sentence.folded) or is_unworded_outcome(sentence, words):
            return place
        text = phrases.without("harmless", phrases.without("aside_on_dice", sentence.folded))
        if sentence.exits or phrases.find("altered_throw", text):
            break
    return 0


def _take_closing_note(last: Outcome, words: Vocabulary) -> list[Sentence]:
    """What stands below the last outcome's exit and is for every reader goes above the throw."""
    sentences = last.sentences
    exits = [index for index, it in enumerate(sentences) if it.exits]
    for index in range(exits[0] + 1 if exits else len(sentences), len(sentences)):
        is_apart = index > exits[-1] and sentences[index].block is not sentences[exits[-1]].block
        is_next = sentences[index - 1].exits and not any(
            unread_figures(it.text, []) for it in sentences[:index]
        )
        if is_apart or (is_next and words.phrases.find("about_the_throw", sentences[index].folded)):
            last.sentences = sentences[:index]
            return sentences[index:]
    return []


def _take_instead(outcomes: list[Outcome], words: Vocabulary, is_optional: bool) -> list[Sentence] | None:
    """The ways for a reader who does not throw, which go above the throw. None if one is unclear."""
    phrases, instead = words.phrases, []
    if is_optional and _runs_into_another_case(outcomes[-1], words):
        return None
    for outcome in outcomes:
        first, *_ = sentences = outcome.sentences
        beyond = [] if outcome.inner else ways_beyond(sentences, outcome.length, words)
        if beyond and not phrases.opens("if_declined", beyond[0].folded) and not is_optional:
            return None
        if is_optional and outcome is outcomes[-1]:
            beyond = beyond or _from_next_condition(sentences, words)
        del sentences[len(sentences) - len(beyond) :]
        if is_optional and phrases.find("or_if", first.folded):
            # "If you are Unlucky, or do not try" is for both readers, so both are shown it.
            if len(sentences) > 1 or not first.exits or phrases.find("points_of", first.folded):
                return None
            instead.append(first)
        instead += beyond
    return instead


def _from_next_condition(sentences: list[Sentence], words: Vocabulary) -> list[Sentence]:
    conditions = (at for at, it in enumerate(sentences) if at and words.phrases.opens("condition", it.folded))
    start = next(conditions, 0)
    return sentences[start:] if start and sentences[start - 1].exits else []


def _runs_into_another_case(last: Outcome, words: Vocabulary) -> bool:
    """Whether the outcome's only exit hangs on a condition that may be for the reader who does not throw."""
    for index, sentence in enumerate(() if last.inner else last.sentences):
        if unread_figures(sentence.text, []):
            return False  # What follows is about the outcome's own fight.
        if index and words.phrases.opens("however", words.phrases.without("harmless", sentence.folded)):
            return True
        if sentence.exits:
            return False
    return False


def _may_hide_another(outcome: Outcome, below: list[Sentence], words: Vocabulary) -> bool:
    """Below a lone outcome, a condition or a figure may be the other one, in words that are not known."""
    below = below[: next((index + 2 for index, it in enumerate(below) if it.exits), None)]
    texts = [outcome.sentences[0].folded[outcome.length :], *(it.folded for it in below)]
    is_a_table = outcome.label[0].isdigit() and any(words.phrases.find("bare_total", it) for it in texts)
    is_idle = not any(it.exits or words.phrases.find("stake", it.folded) for it in outcome.sentences)
    is_an_aside = outcome.label[0].isdigit() and is_idle and outcome.sentences[0].markdown.startswith("(")
    return is_a_table or is_an_aside or any(opens_a_way(it, words) for it in below)


def _may_read_on(outcome: Outcome, below: list[Sentence], words: Vocabulary) -> bool:
    """Not if its exit was garbled, or if it costs nothing and may tell of a death."""
    phrases, told = words.phrases, outcome.told
    if any(phrases.find("garbled_exit", it.folded) for it in outcome.sentences):
        return False
    costs = phrases.find("amount", told) or any(words.score(it[0]) for it in phrases.each("score", told))
    if outcome.label == "success" or outcome.inner or costs:
        return True
    is_survived = any(phrases.opens("if_alive", it.folded) for it in below[:1])
    return not (is_deadly(told, phrases) or (is_survived and outcome.label == "failure"))
