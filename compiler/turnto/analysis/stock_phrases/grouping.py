"""The sentences below a throw, shared out among its outcomes."""

from dataclasses import dataclass, field
from itertools import islice

from turnto.analysis.stock_phrases.findings import Vocabulary
from turnto.analysis.stock_phrases.foes import unread_figures
from turnto.analysis.stock_phrases.sentences import Sentence
from turnto.analysis.stock_phrases.throws import Throw, throw_in
from turnto.analysis.stock_phrases.ways import leaves, opens_a_way, tells_a_death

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


def grouped(throw: Throw, sentences: list[Sentence], words: Vocabulary) -> list[Outcome]:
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


def is_unworded_outcome(sentence: Sentence, words: Vocabulary) -> bool:
    """A condition that is no choice of the reader's, and asks for nothing that they have or did."""
    phrases, text = words.phrases, sentence.folded
    clause = phrases.clause(text)
    return opens_a_way(sentence, words) and not any(
        phrases.find(name, clause) for name in ("other_matter", "stake")
    )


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
        told = phrases.without("answer", phrases.without("harmless", last.told))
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
    if is_paired and len(unknown) == 1 and is_unworded_outcome(sentences[unknown[0]], words):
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
