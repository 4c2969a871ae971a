"""What a manuscript says of such rules, in its preface and in its exits."""

import re
from collections import Counter
from dataclasses import replace
from itertools import takewhile

from turnto.analysis.stock_phrases.findings import PICKS, Vocabulary
from turnto.analysis.stock_phrases.phrases import Phrases
from turnto.analysis.stock_phrases.sentences import fold, usual_spellings
from turnto.importers.body import Body
from turnto.importers.draft import Draft, Names, Rulebook, item_from
from turnto.importers.picks.ranks import Ranks
from turnto.importers.picks.rulebook import PickRules, rulebook_for

_USUAL_ADDED = {"combat_skill": "10", "endurance": "20"}
_FEWEST_MENTIONS = 3
_TOO_OFTEN_FOR_A_SLIP = 10
_MOST_DISCIPLINES = 50
_LONGEST_NAME = 80
_LONGEST_LIST = 1000
_RANK = re.compile(r"\b([0-9]{1,2})\\?\.? ([A-ZÀ-Þ](?:[^\W\d]|[ '’-]){2,40})")


def rulebook_of(draft: Draft, phrases: Phrases) -> Rulebook:
    words, preface = Vocabulary(phrases, PICKS), _prose(draft.introduction)
    told_first = fold(" ".join(preface))
    added = {words.score(it["score"]): it["number"] for it in [*phrases.each("pick_plus", told_first)][::-1]}
    starts = {score: f"1d(0..9) + {words.number(added.get(score, it))}" for score, it in _USUAL_ADDED.items()}
    text = " ".join([*preface, *(line for it in draft.paragraphs for line in _prose(it.body))])
    ids = Names(reserved=frozenset({"meal"}))
    disciplines, other_names = _disciplines(text, preface, ids, phrases)
    count, meals = phrases.find("picks_traits", told_first), phrases.find("listed_food", told_first)
    rules = PickRules(
        draft.combat_table,
        starts["combat_skill"],
        starts["endurance"],
        disciplines,
        int(words.number(count["number"])) if count else 0,
        is_sequel=any(phrases.find(it, told_first) for it in ("earlier_books", "lists_ranks")),
        outfit=preface,
        other_names=other_names,
    )
    if disciplines:
        rules.ranks = _ranks("\n".join(preface), range(rules.count, rules.most + 1), ids, phrases)
    if meals:
        rules.offer = f"*{phrases.notices['chosen']}*\n@offer meal x{words.number(meals['number'])}\n"
    rulebook = rulebook_for(rules, str(draft.front.get("language", "")))
    guesses = [f"value: {start}" for score, start in starts.items() if score not in added]
    return replace(rulebook, guesses=[*guesses, *rulebook.guesses])


def _prose(body: Body) -> list[str]:
    return [" ".join(it.markdown.replace("*", "").split()) for it in body.blocks if it.kind != "comment"]


def _disciplines(
    text: str, preface: list[str], ids: Names, phrases: Phrases
) -> tuple[dict[str, str], dict[str, str]]:
    """The name of each by its id, and the id of each by every name that it is given."""
    folded, written = fold(text), Counter[str]()
    for call in phrases.each("named_discipline", folded):
        start = call.end() + folded.startswith(" ", call.end())
        called = phrases.opens("thing", folded[start : start + _LONGEST_NAME])
        if called and text[start].isupper():
            written[text[start : start + called.end()]] += 1
    labels = usual_spellings(written)
    names = [name for name, _ in Counter(map(fold, written.elements())).most_common(_MOST_DISCIPLINES)]
    listed = _listed(names, [fold(it) for it in preface], phrases)
    listed |= {fold(name) for name, count in written.items() if count >= _TOO_OFTEN_FOR_A_SLIP}
    disciplines, by_name = dict[str, str](), dict[str, str]()
    for name in names:
        # "Hunting" is the "Art of Hunting", but "Hunting allows" is no name.
        known = next((it for it in by_name if _ends_with(it, name) or _ends_with(name, it)), None)
        is_garbled = any(name.startswith(f"{it} ") or it.startswith(name) for it in by_name)
        if known:
            by_name[name] = by_name[known]
        elif name in listed and folded.count(name) >= _FEWEST_MENTIONS and not is_garbled:
            by_name[name] = ids.claim(item_from(name.replace("'", " ")))
            disciplines[by_name[name]] = labels[name]
    return dict(sorted(disciplines.items())), by_name


def _ends_with(name: str, last_words: str) -> bool:
    return name.endswith((f" {last_words}", f"'{last_words}"))


def _listed(names: list[str], preface: list[str], phrases: Phrases) -> set[str]:
    """Those that head an entry, if most do. The others are slips, or are from another book."""
    named = {name for name in names if any(name in it for it in preface)} or {*names}
    marked = ((name, it.replace(name, "^")) for name in named for it in preface if name in it)
    heads = {name for name, it in marked if phrases.find("lists_trait", it)}
    return heads if 2 * len(heads) > len(named) else named


def _ranks(preface: str, counts: range, ids: Names, phrases: Phrases) -> Ranks:
    """From a list that gives a title for each number of disciplines."""
    heading = phrases.find("lists_ranks", fold(preface))
    rows = _RANK.findall(preface[heading.end() :][:_LONGEST_LIST]) if heading else []
    titles = {int(count): title.strip() for count, title in reversed(rows)}
    listed = takewhile(titles.__contains__, counts)
    return Ranks({ids.claim(item_from(fold(titles[count]))): titles[count] for count in listed})
