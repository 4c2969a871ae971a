"""Finding the rules in a paragraph's sentences.

A wrong directive is worse than none. So a rule is sure only if nothing in its sentence, or in those above it,
makes it depend on something else, and only if its outcomes account for every result.
"""

from dataclasses import replace

from turnto.analysis.stock_phrases.bonuses import Bonus
from turnto.analysis.stock_phrases.branches import branch_fight, branch_throw, directives_of, keep_count
from turnto.analysis.stock_phrases.context import Context
from turnto.analysis.stock_phrases.effects import effects, without_hunting
from turnto.analysis.stock_phrases.fights import is_for_one_result, read_fight, win_without_foe
from turnto.analysis.stock_phrases.findings import UNKNOWN_FIGHT, Finding, Step, Vocabulary, sentences_in
from turnto.analysis.stock_phrases.foes import Foe, FoeReader
from turnto.analysis.stock_phrases.needs import needs, needs_above_fight
from turnto.analysis.stock_phrases.outcomes import Outcomes, read_outcomes
from turnto.analysis.stock_phrases.qualifiers import is_qualified
from turnto.analysis.stock_phrases.rolled import rolled_amount
from turnto.analysis.stock_phrases.rounds import is_of_the_fight, move_into_rounds
from turnto.analysis.stock_phrases.sentences import Sentence
from turnto.analysis.stock_phrases.thresholds import ways_by_score
from turnto.analysis.stock_phrases.throws import Throw, throw_in
from turnto.analysis.stock_phrases.ways import death_in

_LONGEST_PARAGRAPH = 400
"""In sentences. Each rule looks at all those below it, so the cost of a paragraph must have a bound."""
_DEEPEST = 8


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
        self._phrases, self._context = words.phrases, Context(sentences, words.phrases)
        self._label_length, self._is_in_a_round = label_length, is_in_a_round
        self._steps: list[Step] = []
        self._test: tuple[Throw, Finding] | None = None
        """The latest test, if all its results read on."""

    def steps(self) -> list[Step]:
        context = self._context
        while context.index < len(self._sentences):
            if self._is_story(sentence := self._sentences[context.index]):
                self._steps.append(sentence)
                context.index += 1
            else:
                self._read(context.rest)
        return [*self._steps, *death_in(self._sentences, self._depth > 0, self._words)]

    def _is_story(self, sentence: Sentence) -> bool:
        may_be_a_rule = sentence.exits or sentence in self._foes or "?" in sentence.folded
        return not (may_be_a_rule or self._phrases.find("cue", sentence.folded))

    def _read(self, rest: list[Sentence]) -> None:
        """The rule that the first sentence opens, or else that sentence alone."""
        context, sentence, may_branch = self._context, rest[0], self._depth < _DEEPEST
        text = self._phrases.without(
            "if_alive", sentence.folded[0 if context.index else self._label_length :]
        )
        if self._is_in_a_round and not context.index:
            text = self._phrases.without("every_time", text)
        sentence.certain = context.is_certain(sentence, text)
        if (may_branch and sentence in self._foes and self._fight(rest)) or self._retold(rest):
            return
        throw = throw_in(text, rest[1:], self._words) if may_branch else None
        if throw and (self._throw(throw, text, rest) or self._rolled_amount(throw, text, rest)):
            return
        choices = needs(rest, context.above, self._words) if self._words.conditions else []
        if not (choices or context.unplayed_throw or self._has_foe(context.above)):
            choices = ways_by_score(rest, self._words)
        if choices:
            self._steps += choices
            context.pass_rule(len(sentences_in([*choices])))
        else:
            self._plain(rest, text, throw)

    def _plain(self, rest: list[Sentence], text: str, throw: Throw | None) -> None:
        sentence, below = rest[0], rest[1:4]
        found = effects(sentence, text, self._words)
        for finding in found:
            above, has_fight = self._just_above(sentence), self._has_foe(rest)
            finding.sure &= not is_qualified(finding, above, below, has_fight, self._words)
        for meal in (it for it in found if it.kind == "meal"):
            if any(self._phrases.find("no_hunting", it.folded) for it in rest[:2]):
                without_hunting(meal, self._words)
        if throw:
            found.insert(0, Finding(throw.kind, sentence, throw.directive, sure=False))
            self._context.unplayed_throw = True
        self._steps += [sentence, *found]
        self._context.pass_prose(sentence, text)

    def _has_foe(self, sentences: list[Sentence]) -> bool:
        return any(it in self._foes for it in sentences)

    def _just_above(self, sentence: Sentence) -> list[str]:
        """The last two sentences of its block that lead nowhere and were not moved under an outcome."""
        first, near = self._sentences[0], self._context.above[-2:]
        kept = (it for it in near if it.block is sentence.block and not it.exits and it in self._steps)
        return [it.folded[self._label_length if it is first else 0 :] for it in kept]

    def _inner(self, sentences: list[Sentence], label_length: int) -> list[Step]:
        return _Reading(sentences, self._words, self._foes, label_length, self._depth + 1).steps()

    def _round(self, sentences: list[Sentence]) -> list[Step]:
        return _Reading(sentences, self._words, {}, 0, self._depth + 1, is_in_a_round=True).steps()

    def _fight(self, rest: list[Sentence]) -> bool:
        phrases, context = self._phrases, self._context
        if context.unplayed_fight or context.has_left:
            return False
        footnotes = [it for it in rest if it.block.markdown.startswith("†")]
        fight = read_fight(context.above, [it for it in rest if it not in footnotes], self._foes, self._words)
        hedge = context.hedge.folded if context.hedge and context.is_hedged(rest[0]) else ""
        is_conditional = phrases.find("if_fought", hedge) and not phrases.find("special", hedge)
        is_avoidable = (
            is_conditional
            and not context.exit_above
            and sum(bool(it.exits) for it in rest if it not in fight.before) > len(fight.outcomes)
        )
        if not fight.finding.sure or is_avoidable or is_for_one_result(self._steps, self._words):
            fight.finding.sure = False
            self._steps.append(fight.finding)
            context.unplayed_throw = context.unplayed_fight = True
            return False
        branch_fight(fight, self._inner, self._words)
        move_into_rounds(fight, self._round, self._words)
        self._steps = [
            it for it in self._steps if isinstance(it, Sentence) or it.sure or it.sentence not in fight.spent
        ]
        self._steps += [*needs_above_fight(fight.before, self._words), *footnotes, fight.finding]
        context.pass_rule(len(rest))
        return True

    def _throw(self, throw: Throw, text: str, rest: list[Sentence]) -> bool:
        phrases, context, sentence, above = self._phrases, self._context, rest[0], self._context.above
        lead = text[: throw.words.start()]
        if context.has_left or self._has_foe(above):
            return False
        if throw.is_in_passing:
            return self._in_passing(throw, rest)
        if phrases.find("each", lead):
            return False
        terms = phrases.without("if_not", lead) if context.exit_above else lead
        is_doubtful = phrases.find("doubt", phrases.without("harmless", terms))
        is_optional = bool(is_doubtful or sentence.exits or text.endswith("?"))
        is_optional = is_optional or context.is_hedged(sentence) or context.is_offered()
        is_near = is_doubtful or context.hedge in above[-2:]
        has_other_way = is_near and (context.unplayed_throw or self._has_foe(rest))
        if has_other_way and not (context.exit_above or sentence.exits):
            return False
        read = read_outcomes(throw, rest, self._words, is_optional, self._is_in_a_round)
        is_one_of_many = context.unplayed_throw or any(
            phrases.find("several_throws", it.folded) for it in above[-1:]
        )
        if read is None or (is_one_of_many and not read.all_leave):
            return False
        if not self._is_in_a_round and is_of_the_fight(above, rest, read.length, self._foes, self._words):
            return False
        finding = Finding(throw.kind, sentence, directives_of(throw, read.outcomes, self._words))
        self._steps += [sentence, *effects(sentence, lead, self._words)]
        self._share_out(read, finding, is_counted=bool(throw.further))
        reads_on = any(it.label == "failure" and not it.is_fatal for it in read.outcomes)
        self._test = (throw, finding) if reads_on and not (context.exit_above or throw.further) else None
        return True

    def _in_passing(self, throw: Throw, rest: list[Sentence]) -> bool:
        if self._context.unplayed_throw or not rest[0].certain:
            return False
        read = self._outcomes_from(throw, Sentence(rest[0].block, ""), rest)
        if read is None or not read.all_leave:
            return False
        self._share_out(read, Finding("test", rest[0], throw.directive), is_counted=False)
        return True

    def _retold(self, rest: list[Sentence]) -> bool:
        """For "If you were Lucky", below a test whose results both read on."""
        if (
            self._test is None
            or self._context.exit_above
            or not self._phrases.opens("retold", rest[0].folded)
        ):
            return False
        (throw, test), self._test = self._test, None
        read = self._outcomes_from(replace(throw, bonus=Bonus("")), test.sentence, rest)
        if read is None or self._context.unplayed_throw:
            return False
        keep_count(test)
        self._share_out(read, Finding("guard", rest[0], ""), is_counted=True)
        return True

    def _outcomes_from(self, throw: Throw, call: Sentence, rest: list[Sentence]) -> Outcomes | None:
        """For outcomes that start at the present sentence, with their call elsewhere."""
        read = read_outcomes(throw, [call, *rest], self._words, is_optional=False, is_in_a_round=False)
        return read and read._replace(length=read.length - 1)

    def _share_out(self, read: Outcomes, finding: Finding, is_counted: bool) -> None:
        branch_throw(finding, read.outcomes, is_counted, self._inner, self._words)
        self._steps += [*read.above, finding]
        self._context.exit_above = False  # Whoever took an earlier exit did not throw.
        self._context.pass_rule(read.length)

    def _rolled_amount(self, throw: Throw, text: str, rest: list[Sentence]) -> bool:
        lead = text[: throw.words.start()]
        if (rolled := rolled_amount(throw, rest, self._words)) is None:
            return False
        found, length = rolled
        for finding in found:
            finding.sure &= not self._phrases.find("governs", self._phrases.without("harmless", lead))
        self._steps += [rest[0], *effects(rest[0], lead, self._words), *rest[1:length], *found]
        self._context.pass_rule(length)
        if not found[0].sure:
            self._context.hedge = rest[length - 1]
        return True
