"""Finding the rules in a paragraph's sentences.

A wrong directive is worse than none. So a rule is sure only if nothing in its sentence, or in those above it,
makes it depend on something else, and only if its outcomes account for every result.
"""

from dataclasses import replace
from itertools import takewhile

from turnto.analysis.stock_phrases.bonuses import Bonus
from turnto.analysis.stock_phrases.effects import effects, without_hunting
from turnto.analysis.stock_phrases.events import Event
from turnto.analysis.stock_phrases.fights import by_duration, is_for_one_result, read_fight, win_without_foe
from turnto.analysis.stock_phrases.findings import (
    UNKNOWN_FIGHT,
    Finding,
    Step,
    Vocabulary,
    findings_in,
    sentences_in,
)
from turnto.analysis.stock_phrases.foes import Foe, FoeReader
from turnto.analysis.stock_phrases.needs import needs, needs_above_fight
from turnto.analysis.stock_phrases.outcomes import Outcomes, read_outcomes
from turnto.analysis.stock_phrases.qualifiers import is_qualified
from turnto.analysis.stock_phrases.rolled import add_margin_lost, rolled_amount
from turnto.analysis.stock_phrases.rounds import is_of_the_fight, may_be_the_wound, move_into_rounds
from turnto.analysis.stock_phrases.sentences import Sentence
from turnto.analysis.stock_phrases.throws import Throw, throw_in
from turnto.analysis.stock_phrases.ways import death_in

_LONGEST_PARAGRAPH = 400
"""In sentences. Each rule looks at all those below it, so the cost of a paragraph must have a bound."""
_DEEPEST = 8
_NO_STREAK = "@set streak = 0"
_ADD_TO_STREAK = "@set streak += 1\n@set struck"
_BREAK_A_STREAK = f"@if not struck\n{_NO_STREAK}\n@endif\n@set struck = false"
_NO_FAILURE, _A_FAILURE = "@set failures = 0", "@set failures += 1"
_COUNT_A_FAILURE = ("- failure:", f"  {_A_FAILURE}")
_BY_FAILURES = {"success": "@if failures == 0", "failure": "@if failures > 0"}


def recognise(sentences: list[Sentence], words: Vocabulary) -> list[Step]:
    """Every sentence, each followed by the rules that it states, or moved under the outcome that it tells."""
    if len(sentences) > _LONGEST_PARAGRAPH:
        return list(sentences)
    reader, foes = FoeReader(), {}
    for sentence in sentences if words.spelling.foe else ():
        found = reader.foes(sentence.text) if sentence.text else []
        if found and ("rating" in found[0]) == ("{rating}" in words.spelling.foe):
            foes[sentence] = found
    steps = _Reading(sentences, words, foes).steps()
    if words.spelling.foe and not foes and (win := win_without_foe(sentences, words)):
        steps.append(Finding("fight", win, UNKNOWN_FIGHT, sure=False))
    return steps


class _Reading:
    """One run of sentences: a paragraph, or an outcome in it."""

    def __init__(
        self,
        sentences: list[Sentence],
        words: Vocabulary,
        foes: dict[Sentence, list[Foe]],
        label_length: int = 0,
        depth: int = 0,
        is_in_a_round: bool = False,
    ) -> None:
        self._sentences, self._words, self._foes, self._depth = sentences, words, foes, depth
        self._phrases = words.phrases
        self._label_length, self._is_in_a_round = label_length, is_in_a_round
        self._steps: list[Step] = []
        self._index = 0
        self._exit_above = False
        self._has_left = False
        """Every reader has been sent on, so a rule below belongs to a paragraph whose number was lost."""
        self._hedge: Sentence | None = None
        """The latest sentence that set a condition and did not end it with an exit."""
        self._unplayed_throw = self._unplayed_fight = False
        self._test: tuple[Throw, Finding] | None = None
        """The latest test, if all its results read on."""

    def steps(self) -> list[Step]:
        while self._index < len(self._sentences):
            if self._is_story(sentence := self._sentences[self._index]):
                self._steps.append(sentence)
                self._index += 1
                continue
            _, *below = rest = self._sentences[self._index :]
            text = sentence.folded[0 if self._index else self._label_length :]
            text = self._phrases.without("if_alive", text)
            if self._is_in_a_round and not self._index:
                text = self._phrases.without("every_time", text)
            is_beyond_exit = self._exit_above and not self._leaves_in_one_sentence()
            is_hedged = self._is_hedged(sentence) and not self._phrases.find("for_everyone", text)
            sentence.certain = not (is_beyond_exit or self._unplayed_throw or is_hedged)
            if (
                self._depth < _DEEPEST
                and sentence in self._foes
                and not (self._unplayed_fight or self._has_left)
                and self._fight(rest)
            ):
                break
            if self._retold(rest):
                continue
            throw = throw_in(text, below, self._words) if self._depth < _DEEPEST else None
            if throw and (self._throw(throw, text, rest) or self._rolled_amount(throw, text, rest)):
                continue
            if self._words.conditions and (
                choices := needs(rest, self._sentences[: self._index], self._words)
            ):
                self._steps += choices
                self._index += len(sentences_in([*choices]))
                self._exit_above = True
                continue
            self._plain(sentence, text, throw)
        return [*self._steps, *death_in(self._sentences, self._depth > 0, self._words)]

    def _is_story(self, sentence: Sentence) -> bool:
        may_be_a_rule = sentence.exits or sentence in self._foes or "?" in sentence.folded
        return not (may_be_a_rule or self._phrases.find("cue", sentence.folded))

    def _leaves_in_one_sentence(self) -> bool:
        """With no condition, so that what stands below it is still for every reader."""
        only, *others = (it for it in self._sentences if it.exits)
        if len(only.exits) > 1:
            is_free = self._phrases.find("wish", only.folded) and not self._phrases.find(
                "condition", only.folded
            )
            return bool(is_free) and not others
        return not (others or self._phrases.find("doubt", only.folded))

    def _is_hedged(self, sentence: Sentence) -> bool:
        """A hedge holds over the next sentence and, if it opens its own, to the end of its block."""
        if self._hedge is None:
            return False
        above = [it for it in self._sentences[: self._index] if it.markdown][-1:]
        is_lasting = self._hedge.block is sentence.block and self._phrases.find(
            "opening_hedge", self._hedge.folded
        )
        return bool(is_lasting or above == [self._hedge])

    def _plain(self, sentence: Sentence, text: str, throw: Throw | None) -> None:
        found = effects(sentence, text, self._words)
        below = self._sentences[self._index + 1 :][:3] if found else []
        for finding in found:
            has_fight = any(it in self._foes for it in self._sentences[self._index :])
            finding.sure &= not is_qualified(
                finding, self._just_above(sentence), below, has_fight, self._words
            )
        for meal in (it for it in found if it.kind == "meal"):
            if any(self._phrases.find("no_hunting", it.folded) for it in [sentence, *below[:1]]):
                without_hunting(meal, self._words)
        if throw:
            found.insert(0, Finding(throw.kind, sentence, throw.directive, sure=False))
            self._unplayed_throw = True
        self._steps += [sentence, *found]
        self._index += 1
        if sentence.exits:
            self._has_left |= sentence.certain and self._sends_everyone_on(text)
            self._exit_above, self._hedge = True, None
        elif self._exit_above and self._phrases.opens("if_not", text):
            self._hedge = None
        elif self._phrases.find("hedge", text) and self._phrases.find(
            "hedge", self._phrases.without("harmless", text)
        ):
            self._hedge = sentence

    def _sends_everyone_on(self, text: str) -> bool:
        """Of the sentence that was just read."""
        phrases, above = self._phrases, self._sentences[: self._index - 1][-3:]
        below = self._sentences[self._index :][:1]
        is_one_way = any(phrases.find("fork", it.folded) for it in above if it is not self._sentences[0])
        is_one_way |= any(
            phrases.opens(name, it.folded) for it in below for name in ("however", "otherwise", "or_else")
        )
        return bool(phrases.opens("sends_on", text)) and not (is_one_way or phrases.find("fork", text))

    def _just_above(self, sentence: Sentence) -> list[str]:
        """The last two sentences of its block that lead nowhere and were not moved under an outcome."""
        first, near = self._sentences[0], self._sentences[: self._index][-2:]
        kept = (it for it in near if it.block is sentence.block and not it.exits and it in self._steps)
        return [it.folded[self._label_length if it is first else 0 :] for it in kept]

    def _inner(self, sentences: list[Sentence], label_length: int) -> list[Step]:
        return _Reading(sentences, self._words, self._foes, label_length, self._depth + 1).steps()

    def _round(self, sentences: list[Sentence]) -> list[Step]:
        return _Reading(sentences, self._words, {}, 0, self._depth + 1, is_in_a_round=True).steps()

    def _fight(self, rest: list[Sentence]) -> bool:
        phrases, above = self._phrases, self._sentences[: self._index]
        footnotes = [it for it in rest if it.block.markdown.startswith("†")]
        fight = read_fight(above, [it for it in rest if it not in footnotes], self._foes, self._words)
        hedge = self._hedge.folded if self._hedge and self._is_hedged(rest[0]) else ""
        is_conditional = phrases.find("if_fought", hedge) and not phrases.find("special", hedge)
        is_avoidable = (
            is_conditional
            and not self._exit_above
            and sum(bool(it.exits) for it in rest if it not in fight.before) > len(fight.outcomes)
        )
        if not fight.finding.sure or is_avoidable or is_for_one_result(self._steps, self._words):
            fight.finding.sure = False
            self._steps.append(fight.finding)
            self._unplayed_throw = self._unplayed_fight = True
            return False
        for label, (event, sentences) in fight.outcomes.items():
            fight.finding.outcomes.append((label, self._event(event, sentences)))
            if event.in_a_row:
                fight.finding.directive = f"{_NO_STREAK}\n{fight.finding.directive}"
                fight.finding.outcomes.append(("each round", [Finding("guard", rest[0], _BREAK_A_STREAK)]))
        move_into_rounds(fight, self._round, self._words)
        self._steps = [
            it for it in self._steps if isinstance(it, Sentence) or it.sure or it.sentence not in fight.spent
        ]
        self._steps += [*needs_above_fight(fight.before, self._words), *footnotes, fight.finding]
        return True

    def _event(self, event: Event, sentences: list[Sentence]) -> list[Step]:
        timed = by_duration(sentences, self._words) if event.label == "win" else None
        condition, other = timed or (event.condition, len(sentences))
        terms = self._phrases.clause(sentences[0].folded)[event.length :]
        is_one_win = event.label == "win" and not timed and self._phrases.find("win_terms", terms)
        steps, count = self._inner(sentences[:other], 0 if is_one_win else event.length), ""
        for finding in findings_in(steps) if event.label.startswith("wounded") else ():
            finding.sure &= not may_be_the_wound(finding, self._words)
        if event.in_a_row:
            count, condition = _ADD_TO_STREAK, f"streak >= {event.in_a_row}"
        if not condition:
            return steps
        arms = [(f"@if {condition}", steps), ("@else", self._inner(sentences[other:], 0))]
        return [Finding("guard", sentences[0], count, outcomes=arms[: 1 + bool(timed)])]

    def _throw(self, throw: Throw, text: str, rest: list[Sentence]) -> bool:
        phrases, sentence, above = self._phrases, rest[0], self._sentences[: self._index]
        lead = text[: throw.words.start()]
        if throw.is_in_passing:
            return self._in_passing(throw, rest)
        if self._has_left or phrases.find("each", lead) or any(it in self._foes for it in above):
            return False
        terms = phrases.without("if_not", lead) if self._exit_above else lead
        is_doubtful = phrases.find("doubt", phrases.without("harmless", terms))
        is_optional = (
            bool(is_doubtful or sentence.exits or text.endswith("?"))
            or self._is_hedged(sentence)
            or self._is_offered()
        )
        is_near = is_doubtful or self._hedge in above[-2:]
        has_other_way = is_near and (self._unplayed_throw or any(it in self._foes for it in rest))
        if has_other_way and not (self._exit_above or sentence.exits):
            return False
        read = read_outcomes(throw, rest, self._words, is_optional, self._is_in_a_round)
        is_one_of_many = self._unplayed_throw or any(
            phrases.find("several_throws", it.folded) for it in above[-1:]
        )
        if read is None or (is_one_of_many and not read.all_leave):
            return False
        if not self._is_in_a_round and is_of_the_fight(above, rest, read.length, self._foes, self._words):
            return False
        lines = [*throw.bonus.preparation, throw.directive]
        if throw.further:
            counted = (it for test in lines[-1:] + throw.further for it in (test, *_COUNT_A_FAILURE))
            lines[-1:] = [_NO_FAILURE, *counted]
        finding = Finding(throw.kind, sentence, "\n".join(lines))
        self._steps += [sentence, *effects(sentence, lead, self._words)]
        self._share_out(read, finding, is_counted=bool(throw.further))
        stays = not any(it.exits for it in rest[: read.length])
        self._test = (throw, finding) if stays and "failure" in dict(finding.outcomes) else None
        return True

    def _in_passing(self, throw: Throw, rest: list[Sentence]) -> bool:
        is_in_a_fight = any(it in self._foes for it in self._sentences[: self._index])
        if self._has_left or self._unplayed_throw or is_in_a_fight or not rest[0].certain:
            return False
        read = self._outcomes_from(throw, Sentence(rest[0].block, ""), rest)
        if read is None or not read.all_leave:
            return False
        self._share_out(read, Finding("test", rest[0], throw.directive), is_counted=False)
        return True

    def _outcomes_from(self, throw: Throw, call: Sentence, rest: list[Sentence]) -> Outcomes | None:
        """For outcomes that start at the present sentence, with their call elsewhere."""
        read = read_outcomes(throw, [call, *rest], self._words, is_optional=False, is_in_a_round=False)
        return read and read._replace(length=read.length - 1)

    def _is_offered(self) -> bool:
        """Whether the reader was asked, however far above, if they want to play or to bargain."""
        above = takewhile(lambda it: not it.exits, reversed(self._sentences[: self._index]))
        return any(self._phrases.find("offer_to_throw", it.folded) for it in above)

    def _share_out(self, read: Outcomes, finding: Finding, is_counted: bool) -> None:
        for outcome in read.outcomes:
            steps = self._inner(outcome.sentences, outcome.length)
            if outcome.label == "failure" and not (is_counted or outcome.inner):
                add_margin_lost(steps, outcome.length, self._words)
            if outcome.is_fatal:
                steps.append(Finding("ending", outcome.sentences[-1], "@end death"))
            arm = "@else" if finding.outcomes else _BY_FAILURES.get(outcome.label, "")
            finding.outcomes.append((arm if is_counted else outcome.label, steps))
        self._steps += [*read.above, finding]
        self._exit_above = any(it.exits for it in self._sentences[self._index :][: read.length])
        self._index += read.length

    def _retold(self, rest: list[Sentence]) -> bool:
        """For "If you were Lucky", below a test whose results both read on. That test then keeps count."""
        if self._test is None or self._exit_above or not self._phrases.opens("retold", rest[0].folded):
            return False
        (throw, test), self._test = self._test, None
        read = self._outcomes_from(replace(throw, bonus=Bonus("")), test.sentence, rest)
        if read is None or self._unplayed_throw:
            return False
        test.directive = f"{_NO_FAILURE}\n{test.directive}"
        dict(test.outcomes)["failure"].append(Finding("guard", test.sentence, _A_FAILURE))
        self._share_out(read, Finding("guard", rest[0], ""), is_counted=True)
        return True

    def _rolled_amount(self, throw: Throw, text: str, rest: list[Sentence]) -> bool:
        lead = text[: throw.words.start()]
        if (rolled := rolled_amount(throw, rest, self._words)) is None:
            return False
        found, length = rolled
        for finding in found:
            finding.sure &= not self._phrases.find("governs", self._phrases.without("harmless", lead))
        self._steps += [rest[0], *effects(rest[0], lead, self._words), *rest[1:length], *found]
        self._index += length
        self._exit_above |= any(it.exits for it in rest[:length])
        self._hedge = self._hedge if found[0].sure else rest[length - 1]
        return True
