"""Exits that need an item or a trait."""

from dataclasses import replace
from itertools import takewhile

from turnto.analysis.stock_phrases.demands import Demand, demand_in, entry_in, opposite
from turnto.analysis.stock_phrases.findings import Finding, Step, Vocabulary
from turnto.analysis.stock_phrases.phrases import Phrases
from turnto.analysis.stock_phrases.sentences import Sentence

_LONGEST_CHOICE = 3
_LONGEST_TALE = 5
"""In sentences, of a choice that tells what follows from it, and ends with a bare "Turn to 2"."""
_LONGEST_ENTRY = 80
_LONGEST_LIST = 24


def demand_of(sentences: list[Sentence], index: int, phrases: Phrases) -> Demand | None:
    """What one of them asks for, in its own words or as a line of a list of things to use."""
    text = sentences[index].folded
    if demand := demand_in(text, phrases):
        # "Use the key" may mean one that lies here, but "Use the Moon Key" is for a hero who has it.
        return demand if demand.form != "use" or _is_named(demand, sentences[index]) else None
    if len(text) > _LONGEST_ENTRY or not ("@" in text or text.endswith("?")):
        return None
    entry, above = entry_in(text, phrases), sentences[max(index - _LONGEST_LIST, 0) : index]
    if entry and _is_named(entry, sentences[index]) and _goes_on_with_use(above, phrases):
        return replace(entry, form="use")
    is_asked = entry and (
        ("(" not in text and all(it.kind == "trait" for it in entry.group.things()))
        or any(phrases.find("asks_which", it.folded) for it in above if not it.exits)
    )
    return entry if is_asked else None


def _is_named(demand: Demand, sentence: Sentence) -> bool:
    return all(sentence.text[it.start].isupper() for it in demand.group.things())


def _goes_on_with_use(above: list[Sentence], phrases: Phrases) -> bool:
    """As "Use the Rope (turn to 2), the Hook (turn to 3)" does, once it is cut into choices."""
    pieces = takewhile(lambda it: it.exits and it.folded.endswith((")", ",")), reversed(above))
    return any((demand := demand_in(it.folded, phrases)) and demand.form == "use" for it in pieces)


def condition_in(text: str, words: Vocabulary) -> str | None:
    """What the words ask of the reader, if it is only to have things that a reader can get."""
    demand = demand_in(text, words.phrases)
    is_plain = (
        demand
        and demand.form != "use"
        and not demand.is_a_lack
        and not words.phrases.find("if_you_have_one", text)
    )
    return demand.condition(words.conditions) if demand and is_plain else None


def needs(sentences: list[Sentence], above: list[Sentence], words: Vocabulary) -> list[Finding]:
    """The choice that the first sentence opens and, if it is the only other way, the choice of "If not"."""
    phrases, first = words.phrases, sentences[0]
    demand = demand_of([*above, first], len(above), phrases)
    condition = demand and demand.condition(words.conditions)
    if not (demand and condition) or _goes_on_from(above, words):
        held = _held_by_the_rest([*above[-_LONGEST_LIST:], first], words) if len(first.exits) == 1 else None
        return [need(held, [first])] if held and up_to_exit([first], 1, words) else []
    is_question = demand.form == "question" and not first.exits
    answer = sentences[1].folded if is_question and sentences[1:] else ""
    is_denied = bool(phrases.opens("if_not", answer))
    if is_question and not (is_denied or phrases.opens("if_so", answer)):
        return []
    choice = up_to_exit(sentences, 1 + is_question, words)
    if not choice:
        return []
    rest = sentences[len(choice) :]
    if demand.is_a_lack or is_denied:
        lack = condition if demand.is_a_lack else opposite(condition)
        return _lack_first(demand, lack, choice, rest, words)
    found = [need(condition, choice)]
    if not any(sentence.exits for sentence in [*above, *rest]):
        if not _tells_of_death(rest, words):
            return []  # The others' fate is in words that are not known, so the only way on stays open.
        fate: list[Step] = [*rest, Finding("ending", rest[-1], "@end death")]
        return [*found, Finding("guard", rest[0], "", outcomes=[(f"@if {opposite(condition)}", fate)])]
    other = last_way(rest, "if_not", words)
    if other and _is_forced(demand, [*choice, other[0]], words) and "not " not in condition:
        instead = _asked_above(above, words)
        if instead == [] or (instead and phrases.opens("if_none", other[0].folded)):
            either = " or ".join(dict.fromkeys([*instead, condition]))
            found.append(need(opposite(either), other))
    return found


def _held_by_the_rest(sentences: list[Sentence], words: Vocabulary) -> str | None:
    """What a reader of the last has, below "Have you a rope? If not, turn to 2. If you have"."""
    phrases = words.phrases
    for index in reversed(range(len(sentences) - 2)):
        question, denial, *_ = told = sentences[index:]
        demand = demand_in(question.folded, phrases) if "?" in question.folded else None
        if demand and not question.exits and phrases.opens("if_not", denial.folded):
            held = told[1 + len(up_to_exit(told[1:], 1, words)) :]
            is_parted = any(
                phrases.opens(name, it.folded) for it in held for name in ("if_not", "either_way")
            )
            is_theirs = held and not is_parted and _is_the_answer(held[0], question, phrases)
            return demand.condition(words.conditions) if is_theirs else None
    return None


def _is_the_answer(sentence: Sentence, question: Sentence, phrases: Phrases) -> bool:
    """As "If so" is to "Have you a brass key?", and "If you have the key" too."""
    demand = demand_in(sentence.folded, phrases)
    if demand is None:
        return all(phrases.opens(it, sentence.folded) for it in ("if_so", "condition"))
    return not demand.is_a_lack and all(it.name in question.folded for it in demand.group.things())


def needs_above_fight(steps: list[Step], words: Vocabulary) -> list[Step]:
    """The exits by which a hero who has something may leave before the fight begins."""

    def as_choice(sentence: Sentence) -> Step:
        condition = up_to_exit([sentence], 1, words) and condition_in(sentence.folded, words)
        return need(condition, [sentence]) if condition else sentence

    return [as_choice(it) if isinstance(it, Sentence) else it for it in steps]


def has_throw(text: str, phrases: Phrases) -> bool:
    """Of dice, and not of a knife."""
    return all(phrases.find(it, text) for it in ("throws", "any_rule"))


def need(condition: str, choice: list[Sentence]) -> Finding:
    return Finding("need", choice[0], f"@needs {condition}", choice=choice)


def _goes_on_from(above: list[Sentence], words: Vocabulary) -> bool:
    """Then the sentence above sets a part of the condition, as in "If you have a rope, you may climb"."""
    phrases, text = words.phrases, above[-1].folded if above else ""
    if "@" in text or not phrases.opens("if_you", text) or phrases.find("not_of_the_way", text):
        return False
    demand = demand_in(text, phrases)
    return demand is not None and not demand.is_a_lack


def _is_forced(demand: Demand, sentences: list[Sentence], words: Vocabulary) -> bool:
    """A hero who has the things must use them, and the book knows for sure whether they have."""
    is_sure = words.loosely_kept.isdisjoint(words.conditions[it.name] for it in demand.group.things())
    is_wished = any(words.phrases.find("wish", it.folded) for it in sentences)
    return is_sure and demand.form in ("condition", "question") and not is_wished


def _asked_above(above: list[Sentence], words: Vocabulary) -> list[str] | None:
    """The conditions of the exits that "Otherwise" also answers. None if one is unknown, or optional."""
    conditions = []
    for sentence in (it for it in above if it.exits or "?" in it.folded):
        if demand := demand_in(sentence.folded, words.phrases):
            condition = demand.condition(words.conditions)
            if not condition or demand.is_a_lack or not _is_forced(demand, [sentence], words):
                return None
            conditions.append(condition)
    return conditions


def _lack_first(
    demand: Demand, lack: str, choice: list[Sentence], rest: list[Sentence], words: Vocabulary
) -> list[Finding]:
    """For "If you have no rope, turn to 2. If you have one, turn to 3"."""
    other = last_way(rest, "if_so", words) or last_way(rest, "otherwise", words)
    is_wished = any(words.phrases.find("wish", it.folded) for it in choice)
    if not other or (is_wished and words.phrases.opens("otherwise", other[0].folded)):
        return []
    directive = f"@needs {lack}" if _is_forced(demand, [*choice, other[0]], words) else ""
    return [Finding("need", choice[0], directive, choice=choice), need(opposite(lack), other)]


def last_way(sentences: list[Sentence], opening: str, words: Vocabulary) -> list[Sentence]:
    """The choice that they open with these words, if no exit follows and it asks for nothing else."""
    if not (sentences and words.phrases.opens(opening, sentences[0].folded)):
        return []
    demand = demand_in(sentences[0].folded, words.phrases)
    choice = [] if demand and not demand.is_a_lack else up_to_exit(sentences, 1, words)
    return [] if any(it.exits for it in sentences[len(choice) :]) else choice


def _awaits_exit(line: Sentence) -> bool:
    """As a condition does in a list that sets each exit on a line of its own."""
    return not line.folded.endswith((".", "!", "?", ":", "…"))


def _tells_of_death(sentences: list[Sentence], words: Vocabulary) -> bool:
    told = " ".join(it.folded for it in sentences)
    has_one_case = len(list(words.phrases.each("condition", told))) <= 1
    return bool(has_one_case and words.phrases.opens("if_not", told) and words.phrases.find("death", told))


def up_to_exit(sentences: list[Sentence], opening: int, words: Vocabulary) -> list[Sentence]:
    """The sentences of one choice. Those after the opening ones may set no condition, and state no rule."""
    for count, sentence in enumerate(sentences[:_LONGEST_TALE], 1):
        text = sentence.folded
        is_further = count > opening
        if not sentence.markdown or has_throw(text, words.phrases) or words.phrases.find("foe_line", text):
            return []
        if is_further and (
            words.phrases.find("condition", text)
            or words.phrases.opens("otherwise", text)
            or (sentence.block is not sentences[count - 2].block and not _awaits_exit(sentences[count - 2]))
        ):
            return []
        if sentence.exits:
            is_its_own = count <= _LONGEST_CHOICE or words.phrases.opens("bare_exit", text)
            return sentences[:count] if is_its_own and len(sentence.exits) == 1 else []
    return []
