"""A throw that is made again and again in a fight: "Each time it wounds you, roll one die"."""

from collections.abc import Callable, Container

from turnto.analysis.stock_phrases.fights import Fight, win_without_foe
from turnto.analysis.stock_phrases.findings import Finding, Step, Vocabulary, findings_in, sentences_in
from turnto.analysis.stock_phrases.sentences import Sentence

_LONGEST = 12
"""In sentences, with its outcomes."""
_LABELS = {"every_wound": "wounded", "every_hit": "hit", "every_round": "each round"}


def is_of_the_fight(
    above: list[Sentence], rest: list[Sentence], length: int, foes: Container[Sentence], words: Vocabulary
) -> bool:
    """Whether a throw may be made during a fight rather than before it. It takes `length` of `rest`."""
    phrases = words.phrases
    first_foe = next((index for index, it in enumerate(rest) if it in foes), None)
    if first_foe is None:
        win = win_without_foe([*above, *rest], words)
        has_begun = any(phrases.find("call_to_fight", it.folded) for it in above)
        is_a_round = length < len(rest) and any(
            phrases.find(name, it.folded) for it in rest[:length] for name in ("foe_loses", "fights_on")
        )
        return is_a_round or win in rest[0 if has_begun else length :]
    call = " ".join(it.folded for it in [*above[-1:], rest[0]])
    fights_on = (phrases.find("fights_on", it.folded) for it in rest[1 : min(length, first_foe)])
    return bool(phrases.find("in_the_fight", call)) or any(fights_on)


def move_into_rounds(fight: Fight, read: Callable[[list[Sentence]], list[Step]], words: Vocabulary) -> None:
    """Makes it an event, if directives play all that its outcomes say. `read` finds the rules in a round."""
    is_one_fight = fight.finding.directive.count("@fight") == 1
    told = [it for it in fight.before if isinstance(it, Sentence) and is_one_fight]
    for index, sentence in enumerate(told):
        label = next((it for name, it in _LABELS.items() if words.phrases.find(name, sentence.folded)), "")
        if not label or any(other.endswith(label) for other, _ in fight.finding.outcomes):
            continue
        steps = read(told[index : index + _LONGEST])
        throw = next((it for it in steps[:3] if isinstance(it, Finding)), None)
        if throw and throw.outcomes and _is_wholly_played(throw, label, words):
            moved = sentences_in([throw])
            fight.before = [it for it in fight.before if not _is_about(it, moved, throw.sentence, sentence)]
            fight.finding.outcomes.insert(0, (label, [throw]))
            return


def may_be_the_wound(loss: Finding, words: Vocabulary) -> bool:
    """After a wound, "lose 3 STAMINA" may count the wound itself, so only a loss said to be extra is sure."""
    return loss.subject == words.spelling.health and not words.phrases.find("extra", loss.sentence.folded)


def _is_about(step: Step, moved: list[Sentence], *calls: Sentence) -> bool:
    return step in moved if isinstance(step, Sentence) else step.sentence in (*moved, *calls)


def _is_wholly_played(throw: Finding, label: str, words: Vocabulary) -> bool:
    phrases, findings = words.phrases, findings_in([throw])
    changed = {it.sentence for it in findings if it.kind == "change"}
    if not all(it.sure for it in findings) or not any(changed or it.exits for it in sentences_in([throw])):
        return False
    if label == "wounded" and any(may_be_the_wound(it, words) for it in findings):
        return False
    texts = (phrases.without("as_usual", it.folded) for it in sentences_in([throw]) if it not in changed)
    return not any(
        phrases.find("special", it) or phrases.find("to_the_fight", it) for it in map(_told, texts)
    )


def _told(text: str) -> str:
    """Without the condition that names the outcome."""
    return text.partition(",")[2] or text
