"""What the sentences above a rule mean for it: whether every reader comes to it, and must obey it."""

from itertools import takewhile

from turnto.analysis.stock_phrases.phrases import Phrases
from turnto.analysis.stock_phrases.sentences import Sentence


class Context:
    """A place in one run of sentences: a paragraph, or an outcome in it."""

    def __init__(self, sentences: list[Sentence], phrases: Phrases) -> None:
        self._sentences, self._phrases = sentences, phrases
        self.index = 0
        self.exit_above = False
        self.has_left = False
        """Every reader has been sent on, so a rule below belongs to a paragraph whose number was lost."""
        self.hedge: Sentence | None = None
        """The latest sentence that set a condition and did not end it with an exit."""
        self.unplayed_throw = self.unplayed_fight = False

    @property
    def above(self) -> list[Sentence]:
        return self._sentences[: self.index]

    @property
    def rest(self) -> list[Sentence]:
        return self._sentences[self.index :]

    def is_certain(self, sentence: Sentence, text: str) -> bool:
        is_beyond_exit = self.exit_above and not self._leaves_in_one_sentence()
        is_only_way = sentence.exits and sum(len(it.exits) for it in self._sentences) == 1
        is_hedged = self.is_hedged(sentence) and not (is_only_way or self._phrases.find("for_everyone", text))
        return not (is_beyond_exit or self.unplayed_throw or is_hedged)

    def is_hedged(self, sentence: Sentence) -> bool:
        """A hedge holds over the next sentence and, if it opens its own, to the end of its block."""
        if self.hedge is None:
            return False
        above = [it for it in self.above if it.markdown][-1:]
        is_lasting = self.hedge.block is sentence.block and self._phrases.find(
            "opening_hedge", self.hedge.folded
        )
        return bool(is_lasting or above == [self.hedge])

    def is_offered(self) -> bool:
        """Whether the reader was asked, however far above, if they want to play or to bargain."""
        above = takewhile(lambda it: not it.exits, reversed(self.above))
        return any(self._phrases.find("offer_to_throw", it.folded) for it in above)

    def pass_rule(self, length: int) -> None:
        """Moves below the sentences that a directive plays."""
        self.exit_above |= any(it.exits for it in self.rest[:length])
        self.index += length

    def pass_prose(self, sentence: Sentence, text: str) -> None:
        phrases = self._phrases
        if sentence.exits:
            self.has_left |= sentence.certain and self._sends_everyone_on(text)
            self.exit_above, self.hedge = True, None
        elif self.exit_above and phrases.opens("if_not", text):
            self.hedge = None
        elif phrases.find("hedge", text) and phrases.find("hedge", phrases.without("harmless", text)):
            self.hedge = sentence
        self.index += 1

    def _leaves_in_one_sentence(self) -> bool:
        """With no condition, so that what stands below it is still for every reader."""
        phrases = self._phrases
        only, *others = (it for it in self._sentences if it.exits)
        if len(only.exits) > 1:
            is_free = phrases.find("wish", only.folded) and not phrases.find("condition", only.folded)
            return bool(is_free) and not others
        return not (others or phrases.find("doubt", only.folded))

    def _sends_everyone_on(self, text: str) -> bool:
        phrases = self._phrases
        if not phrases.opens("sends_on", text) or phrases.find("fork", text):
            return False
        is_one_way = any(phrases.find("fork", it.folded) for it in self.above[1:][-3:])
        below = (it.folded for it in self.rest[1:2])
        return not is_one_way and not any(
            phrases.opens(name, it) for it in below for name in ("however", "otherwise", "or_else")
        )
