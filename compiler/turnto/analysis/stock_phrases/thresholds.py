"""Conditions on a score: "If your SKILL is 10 or more"."""

from turnto.analysis.stock_phrases.findings import Finding, Vocabulary
from turnto.analysis.stock_phrases.needs import last_way, need, up_to_exit
from turnto.analysis.stock_phrases.sentences import Sentence
from turnto.analysis.stock_phrases.totals import WIDEST, totals_in


def threshold_in(text: str, above: str, words: Vocabulary) -> str | None:
    """`above` names the score for "If it is 9 or lower"."""
    found = words.phrases.opens("if_score_is", text)
    scores = words.scores_in(text) or words.scores_in(above) if found else []
    fitting = totals_in(found["totals"], words) if found else set()
    if not scores or (WIDEST[0] in fitting) == (WIDEST[-1] in fitting):
        return None
    return f"{scores[0]} <= {max(fitting)}" if WIDEST[0] in fitting else f"{scores[0]} >= {min(fitting)}"


def ways_by_score(sentences: list[Sentence], words: Vocabulary) -> list[Finding]:
    """The two choices that they open with, if every hero has one. A book's own scores may be ill kept."""
    phrases, text = words.phrases, sentences[0].folded
    first = threshold_in(phrases.clause(text), "", words) if phrases.opens("however", text) else None
    if first is None or first.split()[0] in words.spelling.unbounded:
        return []
    choice = up_to_exit(sentences, 1, words)
    rest = sentences[len(choice) :]
    other = last_way(rest, "however", words) or last_way(rest, "otherwise", words) if choice else []
    if not other or any(phrases.find("wish", it.folded) for it in choice):
        return []
    score, sign, figure = first.split()
    second = f"{score} >= {int(figure) + 1}" if sign == "<=" else f"{score} <= {int(figure) - 1}"
    told = phrases.clause(other[0].folded)
    is_the_rest = phrases.opens("otherwise", other[0].folded) or threshold_in(told, text, words) == second
    return [need(first, choice), need(f"not ({first})", other)] if is_the_rest else []
