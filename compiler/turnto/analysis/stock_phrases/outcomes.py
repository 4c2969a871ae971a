"""The sentences below a throw, shared out among its outcomes."""

from dataclasses import dataclass, field
from itertools import islice, takewhile
from typing import NamedTuple

from turnto.analysis.stock_phrases.findings import Vocabulary
from turnto.analysis.stock_phrases.foes import unread_figures
from turnto.analysis.stock_phrases.sentences import Sentence, has_figure
from turnto.analysis.stock_phrases.throws import Throw, throw_in
from turnto.analysis.stock_phrases.ways import is_deadly, leaves, opens_a_way, tells_a_death, ways_beyond

_FARTHEST_OUTCOME = 6
_LONGEST_OUTCOME = 4


@dataclass(eq=False)
class Outcome:
    label: str
    length: int
    """Of the words that name it."""
    sentences: list[Sentence]
    is_fatal: bool = False
    """It tells of a death, without the stock phrase for one."""
    inner: set[str] = field(default_factory=set)
    """The kinds of throw that it calls for in its turn."""

    @property
    def told(self) -> str:
        """Without the words that name it."""
        return " ".join(it.folded for it in self.sentences)[self.length :]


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
    outcomes = _grouped(throw, rest[start:], words) if start else []
    labels = throw.labels(throw.stretched([it.label for it in outcomes])) if outcomes else None
    end = start + sum(len(it.sentences) for it in outcomes)
    if labels is None or (len(outcomes) == 1 and _may_hide_another(outcomes[0], rest[start + 1 :], words)):
        return None
    is_optional |= bool(phrases.find("if_wished", throw.bonus.unread)) or any(
        phrases.find("or_if", phrases.clause(it.sentences[0].folded)) for it in outcomes
    )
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
    if not all_leave and _fails_for_nothing(outcomes, rest[end:], words):
        return None
    if not all_leave and (is_open or _may_go_on_below(outcomes, rest[end:], words)):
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
    is_idle = not (
        leaves(last.sentences, words) or last.is_fatal or last.inner or phrases.find("stake", last.told)
    )
    story = [*takewhile(lambda it: not (it.exits or unread_figures(it.text, [])), below)]
    is_joined = any(phrases.opens(name, it.folded) for it in below[:1] for name in ("either_way", "if_alive"))
    others_stay = any(not leaves(it.sentences, words) and not it.is_fatal for it in outcomes[:-1])
    return last.label == "failure" and is_idle and others_stay and bool(story) and not is_joined


def _fails_for_nothing(outcomes: list[Outcome], below: list[Sentence], words: Vocabulary) -> bool:
    """A failure that costs nothing, and goes on as the success does, is more likely an untold death."""
    phrases, labels = words.phrases, [it.label for it in outcomes]
    staying = [it for it in outcomes if not (it.is_fatal or leaves(it.sentences, words))]
    failed = [it for it in staying if _is_failure(it.label, labels)]
    if len(staying) < 2 or not failed or failed[0].inner or has_figure(failed[0].told):
        return False
    is_taken_up = any(phrases.opens("however", it.folded) or unread_figures(it.text, []) for it in below[:1])
    return not (
        is_taken_up
        or any(phrases.find(it, failed[0].told) for it in ("stake", "call_to_fight", "nothing_happens"))
    )


def _is_failure(label: str, labels: list[str]) -> bool:
    """Against a score, as in a test, it is the high throw."""
    return label == "failure" or label.startswith(">") or (label == "else" and labels[0].startswith("<"))


def _is_grim(outcome: Outcome, outcomes: list[Outcome], below: list[Sentence], words: Vocabulary) -> bool:
    """It speaks of death and of no loss, and the story goes on from the other outcome."""
    phrases, is_told_first = words.phrases, len(outcomes) == 2 and outcome is outcomes[0]
    is_survived = any(phrases.opens("if_alive", it.folded) for it in below)
    is_costly = phrases.find("stake", outcome.told) or outcome.inner
    return is_told_first and bool(phrases.find("deathly", outcome.told)) and not (is_survived or is_costly)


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
    first = 1 + throw.bonus.sentences
    for place, sentence in enumerate(rest[first : first + _FARTHEST_OUTCOME], first):
        if throw.labeller(sentence.folded) or _is_unworded_outcome(sentence, words):
            return place
        text = phrases.without("harmless", phrases.without("aside_on_dice", sentence.folded))
        if sentence.exits or phrases.find("altered_throw", text):
            break
    return 0


def _is_unworded_outcome(sentence: Sentence, words: Vocabulary) -> bool:
    """A condition that is no choice of the reader's, and asks for nothing that they have or did."""
    phrases, text = words.phrases, sentence.folded
    clause = phrases.clause(text)
    return opens_a_way(sentence, words) and not any(
        phrases.find(name, clause) for name in ("other_matter", "stake")
    )


def _grouped(throw: Throw, sentences: list[Sentence], words: Vocabulary) -> list[Outcome]:
    """The first of the sentences opens an outcome."""
    openings = [throw.labeller(it.folded) for it in sentences]
    _name_the_other_way(openings, sentences, words)
    outcomes: list[Outcome] = []
    for sentence, opening in zip(sentences, openings, strict=True):
        if _is_retold(outcomes, sentence, throw, words):
            if leaves(outcomes[-1].sentences, words):
                return outcomes
            break
        is_closed = opening and len(outcomes) > 1 and throw.labels([it.label for it in outcomes])
        if outcomes and (
            not opening or _goes_on(outcomes, sentence, opening[0], bool(is_closed), throw, words)
        ):
            outcomes[-1].sentences.append(sentence)
        elif opening and (not is_closed or opening[0] == "=="):
            outcomes.append(Outcome(*opening, [sentence]))
        else:
            return []
        is_its_call = throw.is_in_passing and sentence is sentences[0]
        if not is_its_call and (inner := throw_in(sentence.folded, [], words)):
            outcomes[-1].inner.add(inner.kind)
        elif words.phrases.find("test_again", sentence.folded):
            outcomes[-1].inner.add("test")
    others_leave = all(leaves(it.sentences, words) or tells_a_death(it.told, words) for it in outcomes[:-1])
    if len(outcomes) == 1 or not others_leave:
        _end_last_outcome(outcomes[-1].sentences, words)
    return outcomes


def _is_retold(outcomes: list[Outcome], sentence: Sentence, throw: Throw, words: Vocabulary) -> bool:
    """Both results are told, and then "If you were Lucky" takes one up again."""
    if len(outcomes) != 2 or throw.further or any(it.inner for it in outcomes):
        return False
    return bool(words.phrases.opens("retold", sentence.folded)) and not leaves(outcomes[0].sentences, words)


def _goes_on(
    outcomes: list[Outcome], sentence: Sentence, label: str, is_closed: bool, throw: Throw, words: Vocabulary
) -> bool:
    """Whether a sentence that reads like a new outcome answers something within the last one, or is story."""
    phrases, last = words.phrases, outcomes[-1]
    if throw.kind in last.inner or (last.inner and label == "else"):
        answers = (it for it in last.sentences[1:] if phrases.opens("if_result", it.folded))
        if len(outcomes) > 1 or throw.kind != "test" or len([*islice(answers, 2)]) < 2:
            return True
    if label == "else":
        told = phrases.without("harmless", last.told)
        return is_closed or bool(
            phrases.opens("otherwise", sentence.folded) and phrases.find("condition", told)
        )
    if label == last.label and throw.kind == "test" and not (throw.further or leaves(last.sentences, words)):
        return True
    is_one_too_many = (is_closed or label == last.label) and label != "=="
    return is_one_too_many and throw.kind == "test" and not phrases.opens("if_test_result", sentence.folded)


def _name_the_other_way(
    openings: list[tuple[str, int] | None], sentences: list[Sentence], words: Vocabulary
) -> None:
    """Where each condition has its one exit, and just one is in unknown words, that is the other result."""
    ways = [index for index, it in enumerate(sentences) if openings[index] or opens_a_way(it, words)]
    unknown = [index for index in ways if openings[index] is None]
    exits = [index for index, it in enumerate(sentences) for _ in it.exits]
    if len(exits) == len(ways) - 1 and unknown == ways[-1:]:
        exits.append(unknown[0])  # A last way with no exit is a death, if it is anything.
    is_paired = len(exits) == len(ways) > 1 and all(
        way <= exit < below for way, exit, below in zip(ways, exits, [*ways[1:], len(sentences)], strict=True)
    )
    if is_paired and len(unknown) == 1 and _is_unworded_outcome(sentences[unknown[0]], words):
        openings[unknown[0]] = "else", len(words.phrases.clause(sentences[unknown[0]].folded))


def _end_last_outcome(sentences: list[Sentence], words: Vocabulary) -> None:
    """Where another outcome reads on below, the last one holds only its own rules, or its own exit."""
    phrases = words.phrases
    length = 2 if phrases.opens("row", sentences[0].folded) else 1
    joins = (index for index, it in enumerate(sentences) if index and phrases.opens("either_way", it.folded))
    for count, sentence in enumerate(sentences[1:_LONGEST_OUTCOME], 2):
        if leaves(sentences[:1], words) or sentence.block is not sentences[0].block or sentence.exits:
            break
        if any(phrases.opens(it, sentence.folded) for it in ("if_alive", "takes_back")):
            break
        if phrases.find("each", sentence.folded):
            break
        has_rule = all(phrases.find(it, sentence.folded) for it in ("stake", "change"))
        goes_on = count == length + 1 and phrases.opens("refers_back", sentence.folded)
        if ((has_rule or goes_on) and not unread_figures(sentence.text, [])) or leaves([sentence], words):
            length = count
    del sentences[next(joins, length) :]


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
