"""The sentences below a foe, shared out among the win, flight, defeat and the fight's events."""

from itertools import takewhile

from turnto.analysis.stock_phrases.events import Event, event_in, events_among, time_out, win_in
from turnto.analysis.stock_phrases.findings import Vocabulary
from turnto.analysis.stock_phrases.foes import Foe
from turnto.analysis.stock_phrases.sentences import Sentence
from turnto.analysis.stock_phrases.throws import throw_in
from turnto.analysis.stock_phrases.ways import ways_beyond

_AS_GOOD_AS_WON = ("foe", "hit", "after")


class FightOutcomes:
    def __init__(
        self, above: list[Sentence], below: list[Sentence], foes: dict[Sentence, list[Foe]], words: Vocabulary
    ) -> None:
        """`below` runs from the first foe's figures to the end of the paragraph."""
        self._above, self._foes, self._words, self._phrases = above, foes, words, words.phrases
        self.by_label: dict[str, tuple[Event, list[Sentence]]] = {}
        self.told: list[Sentence] = below
        """What is read before the first round."""
        self.won: list[Sentence] = []
        self.instead: list[Sentence] = []
        """The ways for a reader who would rather use magic than fight."""
        self.is_sure = True
        """False if an exit may stand under the wrong outcome, or if a result is left above the fight."""
        has_own_goal = any(self._phrases.find("long_enough", self._phrases.clause(it.folded)) for it in below)
        if not self._take_short_fight():
            self._take_other_means()
            self._take_events()
            self._take_win()
            self._close_win()
            self._lift_closing_note()
        self.is_sure &= not (has_own_goal or any(map(self._is_a_result, self.told)))

    def _end_at(self, start: int, event: Event) -> None:
        self.told, self.won = self.told[:start], self.told[start:]
        others = (it.label for it in events_among(self.won[0], self._words) if it.label not in self.by_label)
        label = ", ".join(dict.fromkeys([*event.label.split(", "), *others]))
        self.by_label[label] = event._replace(label=label), self.won

    def _take_short_fight(self) -> bool:
        """For "Fight for two rounds only": every way below is taken once those are fought."""
        phrases, told, above = self._phrases, self.told, self._above
        leaving = next((index for index, it in enumerate(told) if index and it.exits), 0)
        nearby = enumerate([*above[-2:], *told[: leaving + 1]], -len(above[-2:]))
        bounds = ((index, phrases.find("for_rounds", it.folded)) for index, it in nearby)
        place, limit = next((it for it in bounds if it[1]), (0, None))
        if limit is None or not leaving or any(phrases.find("may_flee", it.folded) for it in told):
            return False
        self.is_sure = not any(
            phrases.find("fights_on", it.folded) for it in told[max(place + 1, 0) : leaving]
        )
        ways = (index for index in range(max(place, 1), leaving) if phrases.opens("when", told[index].folded))
        start = next(ways, leaving)
        self._end_at(start, Event(f"win, after {self._words.number(limit['number'])} rounds"))
        return True

    def _take_other_means(self) -> None:
        """From "You may cast a spell instead" to the last exit of its list, unless that is for a winner."""
        phrases, told = self._phrases, self.told
        leads = (at for at, it in enumerate(told) if at and it.folded.endswith((":", "?")))
        start = next((at for at in leads if phrases.find("other_means", told[at].folded)), 0)
        if not start:
            return
        has_won = any(win_in(it, self._words) for it in told[: start + 1])
        if has_won and not (told[start - 1].exits or told[start].exits):
            return
        listed = takewhile(lambda it: it.block.kind == "item" or it.folded.endswith(":"), told[start + 1 :])
        end = start + 1 + len([*takewhile(lambda it: not phrases.opens("when", it.folded), listed)])
        if end > start + 1 and told[end - 1].exits:
            self.instead, self.told = told[start:end], told[:start] + told[end:]

    def _take_events(self) -> None:
        """Flight, defeat and interruptions. Those below a second line of foes are that fight's."""
        sentences = self.told
        rest: list[Sentence] = []
        index, win, is_left, is_astray = 0, None, False, False
        while index < len(sentences) and not (win is not None and sentences[index] in self._foes):
            sentence = sentences[index]
            wins = win_in(sentence, self._words)
            event = None if wins else self._new_event(sentence, rest)
            is_in_the_win = win is not None and not is_left
            if event and is_in_the_win and not event.label.startswith(("lose", "after")):
                event = None
            if event and win is not None and self._is_for_the_winner(event, rest[win:], sentence):
                event = None
            if event and (group := self._told_of(event, sentences[index:])):
                self.by_label[event.label] = event, group
                index += len(group)
                if self._phrases.opens("if_lost_or_worse", self._phrases.clause(sentence.folded)):
                    # "If it kills or stuns you" is also for a hero who is only stunned.
                    place = len(rest) if win is None else win
                    rest[place:place], win = group, None if win is None else win + len(group)
                continue
            if win is not None and is_left and not wins and (is_astray or self._is_mid_fight(sentence)):
                rest.insert(win, sentence)
                win, is_astray = win + 1, not sentence.exits
            else:
                win = len(rest) if wins and win is None else win
                rest.append(sentence)
            index += 1
            is_left = is_left or (win is not None and bool(sentence.exits))
        self.told = rest + sentences[index:]

    def _new_event(self, sentence: Sentence, above: list[Sentence]) -> Event | None:
        event = None if sentence in self._foes else event_in(sentence, above, self._words)
        event = event or time_out(sentence, above, self._words)
        if event is None or (event.in_a_row and sum(map(len, self._foes.values())) > 1):
            return None
        return None if any(it.split()[0] == event.label.split()[0] for it in self.by_label) else event

    def _is_for_the_winner(self, event: Event, won: list[Sentence], sentence: Sentence) -> bool:
        """As "If you are hurt" is after "If you win unhurt", and as a flight is among other choices."""
        phrases, last, text = self._phrases, won[-1], sentence.folded
        if event.label == "wounded":
            is_unhurt = win_in(last, self._words) and phrases.find("negation", phrases.clause(last.folded))
            return bool(is_unhurt) and not phrases.find("at_once", text)
        has_choices = last.exits and phrases.find("fork", last.folded) and not win_in(last, self._words)
        is_of_the_fight = any(phrases.find(it, text) for it in ("may_flee", "call_to_fight"))
        is_a_choice = (has_choices or phrases.opens("or_else", text)) and not is_of_the_fight
        return event.label.startswith("flee") and bool(is_a_choice)

    def _is_mid_fight(self, sentence: Sentence) -> bool:
        """An exit that is for the fight, in unknown words, stays above it, and is no way to win."""
        phrases, text = self._phrases, sentence.folded
        if phrases.opens("another_time", text) or phrases.opens("if_avoided", text):
            return True
        if not sentence.exits:
            return False
        if phrases.find("may_flee", text):
            return bool(phrases.find("of_fighting", phrases.without("flight", text)))
        return bool(phrases.opens("when", text) and phrases.find("mid_fight", phrases.clause(text)))

    def _told_of(self, event: Event, rest: list[Sentence]) -> list[Sentence]:
        """An event's sentences, up to its exit. One with no exit lets the fight go on, and stays prose."""
        phrases = self._phrases
        for count, sentence in enumerate(rest, 1):
            text = sentence.folded
            is_taken = event.label.startswith("flee") and phrases.opens("if_so_wished", text)
            if count > 1 and not is_taken and (phrases.opens("when", text) or sentence in self._foes):
                return rest if self._ends_the_fight(event, rest[count - 1 :]) else []
            if sentence.exits or phrases.find("death", text):
                terms = phrases.without("still_fighting", text[event.length if count == 1 else 0 :])
                if event.label.startswith("flee") or not phrases.find("condition", terms):
                    return rest[:count]
                # An event leaves no choice, so an exit on a second condition needs its "Otherwise".
                has_other = any(phrases.opens("otherwise", it.folded) for it in rest[count:][:1])
                return rest[: count + 1] if has_other else []
        return []

    def _ends_the_fight(self, event: Event, below: list[Sentence]) -> bool:
        """Whether the story goes on from an event, with a test or a choice, and leaves the fight behind."""
        phrases = self._phrases
        fighting = (it in self._foes or win_in(it, self._words) for it in below)
        if not event.label.startswith(_AS_GOOD_AS_WON) or any(fighting):
            return False
        ways = [phrases.clause(it.folded) for it in below if phrases.opens("when", it.folded)]
        return not phrases.find("of_fighting", " ".join(ways))

    def _take_win(self) -> None:
        """If the text has none, an event may stand for it."""
        phrases = self._phrases
        start, length = self._worded_win() or (self._unworded_win(), 0)
        if start:
            or_flight = phrases.find("or_flight", self.told[start].folded.partition("@")[0])
            is_flight_too = or_flight and not any("flee" in it for it in self.by_label)
            label = "win, flee" if is_flight_too else "win"
            goals = (phrases.find("fight_until", it.folded) for it in [*self._above[-3:], *self.told[:start]])
            if (goal := next(filter(None, goals), None)) and not any("foe" in it for it in self.by_label):
                label += f", foe down to {self._words.number(goal['number'])}"
            self._end_at(start, Event(label, length))
            return
        last = next((it for word in _AS_GOOD_AS_WON for it in self.by_label if it.startswith(word)), "")
        if last and all(phrases.find("wish", it.folded) for it in self.told if it.exits):
            self.by_label[f"win, {last}"] = self.by_label.pop(last)

    def _close_win(self) -> None:
        """Below a plain "If you win, turn to 2", an exit is no way to win unless it says so."""
        phrases, won = self._phrases, self.won
        ways = (phrases.clause(it.folded) for it in won)
        self.is_sure = not any(phrases.opens("if_unfought", it) for it in ways)
        self.is_sure &= not any(phrases.opens("or_spared", it.folded) for it in won[:1])
        length = win_in(won[0], self._words) if won else 0
        if not length or phrases.find("win_terms", phrases.clause(won[0].folded)):
            self.is_sure &= not (length and self._throws_instead(won))
            return
        beyond = ways_beyond(won, length, self._words)
        if not beyond or any(win_in(it, self._words) for it in beyond):
            return
        del won[-len(beyond) :]
        is_timed = any(phrases.find("in_a_round", it.folded) for it in [*self._above[-2:], *self.told])
        is_one_way = sum(len(it.exits) for it in beyond) == 1
        lost = phrases.opens("if_not_won", beyond[0].folded)
        if lost and len(beyond) == 1 and is_one_way and not is_timed and "lose" not in self.by_label:
            self.by_label["lose"] = Event("lose", lost.end()), beyond
        else:
            self.told = self.told + beyond
            cues = ("of_fighting", "foe_gone", "gives_up")
            is_mid_fight = is_one_way and any(phrases.find(it, beyond[0].folded) for it in cues)
            self.is_sure &= self._is_instead(beyond) or is_mid_fight

    def _lift_closing_note(self) -> None:
        """No winner reads on below the win's last exit, so a condition there is for every reader."""
        exits = [index for index, it in enumerate(self.won) if it.exits]
        note = self.won[exits[-1] + 1 :] if exits else []
        if (
            not note
            or not self._phrases.opens("when", note[0].folded)
            or any(it in self._foes for it in note)
        ):
            return
        last = self.won[exits[-1]]
        if not self._phrases.find("fork", last.folded[win_in(last, self._words) :]):
            del self.won[-len(note) :]
            self.told = self.told + note

    def _throws_instead(self, won: list[Sentence]) -> bool:
        """Below the exit of the only win, a throw may be another way to end the fight."""
        if not won[0].exits or any(win_in(it, self._words) for it in won[1:]):
            return False
        throws = (it.folded for it in won[1:3] if throw_in(it.folded, [], self._words))
        return any(not self._phrases.find("of_fighting", it) for it in throws)

    def _is_instead(self, beyond: list[Sentence]) -> bool:
        """For "If you would rather cast a spell", below a win that has no words but its exit."""
        phrases, win = self._phrases, self.won[0].folded
        is_bare = phrases.opens("bare_exit", win[len(phrases.clause(win)) :].lstrip(", "))
        is_a_wish = phrases.opens("if_declined", beyond[0].folded)
        return bool(is_bare and is_a_wish) and not any(
            phrases.find("after_the_win", it.folded) for it in beyond
        )

    def _is_a_result(self, sentence: Sentence) -> bool:
        """An exit for when someone has won, or is still standing, which could be taken without a fight."""
        phrases, text = self._phrases, sentence.folded
        if not sentence.exits or not phrases.opens("when", text) or phrases.opens("another_time", text):
            return False
        return bool(phrases.find("a_result", phrases.clause(text)))

    def _worded_win(self) -> tuple[int, int] | None:
        """Its place, and the length of the words that name it."""
        phrases, told = self._phrases, self.told
        has_test = any(phrases.find("test", it.folded) for it in told[:-1])
        for index, sentence in enumerate(told):
            if sentence in self._foes or (has_test and phrases.opens("if_test_result", sentence.folded)):
                continue
            if (length := win_in(sentence, self._words)) and not self._wins_a_round(told[index:]):
                return index, length
            is_between_foes = any(it in self._foes for it in told[index : index + 3]) and not sentence.exits
            if is_between_foes and (won := phrases.opens("if_first_beaten", sentence.folded)):
                return index, won.end()
        return None

    def _wins_a_round(self, sentences: list[Sentence]) -> bool:
        """Whether this "If you win" explains a round or a flight, with the fight's own win still to come."""
        if self._phrases.opens("if_alive", sentences[0].folded):
            return any(win_in(it, self._words) for it in sentences[1:2])
        staying = list(takewhile(lambda it: not it.exits, sentences))
        is_followed = any(win_in(it, self._words) for it in sentences[1 : len(staying) + 1])
        return is_followed and bool(self._phrases.find("about_rounds", sentences[0].folded))

    def _unworded_win(self) -> int:
        """Where the story goes on below named foes, if nothing from there on is about the fighting."""
        phrases, told = self._phrases, self.told
        start = 1 + max(index for index, it in enumerate(told) if it in self._foes)
        is_named = all(foe["name"] for foe in self._foes[told[start - 1]])
        while told[start:] and phrases.find("aside", told[start].folded) and not told[start].exits:
            start += 1
        leaving = next((index for index, it in enumerate(told) if it.exits and index >= start), start)
        for index, sentence in enumerate(told[start : leaving + 1], start):
            opening = sentence.folded.partition(",")[0]
            if phrases.opens("once_you", opening) and not phrases.find("wish", opening):
                start = index
        below = told[start:]
        doubtful = [*below[:1], *(it for it in below if it.exits or phrases.opens("condition", it.folded))]
        is_decided = not any(phrases.find("undecided", it.folded) for it in doubtful)
        is_decided &= not any(phrases.find("joins_the_hero", it.folded) for it in self._above[-2:])
        return start if is_named and is_decided and any(it.exits for it in below) else 0
