"""`--rules`: the stock phrases of a whole book, turned into directives."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from turnto.analysis.stock_phrases.blocks import Block
from turnto.analysis.stock_phrases.findings import PICKS, SPELLINGS, Finding, Spelling, Vocabulary
from turnto.analysis.stock_phrases.phrases import Phrases, phrases_for
from turnto.analysis.stock_phrases.rewrite import rewrite
from turnto.analysis.stock_phrases.sentences import fold, sentences_of
from turnto.importers.asks import cut_into_choices
from turnto.importers.body import FIGHT, Note, NoteBlock
from turnto.importers.draft import Draft, Paragraph, Setting
from turnto.importers.endings import mark_endings
from turnto.importers.items import read_with
from turnto.importers.own_scores import OwnScores
from turnto.importers.picks.manuscript import rulebook_of
from turnto.importers.plain.references import ends_with_reference
from turnto.importers.refusal import CannotImport
from turnto.importers.resumed_fights import keep_wounds
from turnto.importers.routes import Routes
from turnto.importers.source import Source
from turnto.importers.sources import items_of
from turnto.importers.starting_scores import StartingScores
from turnto.messages import message
from turnto.parsing.syntax.references import ReferenceFinder

_SAMPLE = 200_000
"""How many characters are searched for a sign of a system."""
_ENDINGS = (Block("directive", "@end"), Block("directive", "@end death"))
_TABLE_SHAPE = "-3/-2  -1/0  +1/+2\n1  1/5  2/4  3/3\n2  2/5  3/4  K/0\n…"


def play_usual_rules(draft: Draft, source: Source) -> None:
    """For `--rules auto`. A book that fights by a table gets a rulebook beside it."""
    if draft.combat_table and (phrases := _phrases(draft)):
        draft.rulebook = rulebook_of(draft, phrases)
    if draft.rulebook:
        name = source.companion("rules.md")
        play_rules(draft, name)
        source.files[name] = draft.rulebook.markdown.encode()
        return
    system = guess_system(draft)
    if system == "none":
        draft.introduction.note(message("import.no-combat-table"), _TABLE_SHAPE)
        draft.introduction.end_line()
    play_rules(draft, system or "none")


def guess_system(draft: Draft) -> str | None:
    """The system whose foes, tests or losses the book's paragraphs state."""
    phrases = _phrases(draft)
    if phrases is None or not draft.states_rules_in_prose:
        return None
    text = fold(" ".join(it.markdown for each in draft.paragraphs for it in each.body.blocks)[:_SAMPLE])
    if phrases.names["pick_table"] in text:
        return "none"  # Its foes look like those of skill-stamina, and would be hopeless under it.
    foes = Counter("rating" in foe for paragraph in draft.paragraphs for foe in paragraph.body.foes)
    if foes:
        return "tunnels-and-trolls" if foes[True] > foes[False] else "skill-stamina"
    if phrases.find("saving_roll", text):
        return "tunnels-and-trolls"
    scores = {phrases.meaning("score", it["score"]) for it in phrases.each("names_system", text)}
    return "skill-stamina" if scores.intersection(SPELLINGS["skill-stamina"].scores) else None


def play_rules(draft: Draft, system: str) -> None:
    phrases = _phrases(draft)
    if phrases is None:
        raise CannotImport(message("import.rules-language"))
    draft.front["rules"] = "" if system == "none" else system
    if draft.states_rules_in_prose:
        draft.front["by_hand"] = True
    words = Vocabulary(phrases, SPELLINGS.get(system, Spelling()))
    rulebook = draft.rulebook if system.endswith(".md") else None
    if rulebook:
        words = Vocabulary(phrases, PICKS, rulebook.conditions | {"meal": "has(meal)"})
        draft.introduction.note(message("import.rulebook"), system)
        for line in rulebook.guesses:
            draft.introduction.note(message("import.guessed-figure"), line)
        draft.introduction.end_line()
    references = None if draft.front.get("references") is False else ReferenceFinder()
    # A paragraph that has conditions of its own came from a tool that played its rules.
    paragraphs = [it for it in draft.paragraphs if not any("@endif" in b.markdown for b in it.body.blocks)]
    parts = {it.id: _own_and_run_on(it) for it in paragraphs}
    sentences = {id: sentences_of(own, references) for id, (own, _) in parts.items()}
    if references:
        sentences = {id: cut_into_choices(each, references, phrases) for id, each in sentences.items()}
    bodies = (draft.introduction, *dict(draft.pages).values())
    preface = [it.markdown for body in bodies for it in body.blocks if it.kind != "comment"]
    preface = rulebook.outfit if rulebook else preface
    told_first = fold(" ".join(preface))
    start = str(draft.front.get("start") or "1")
    routes = Routes(sentences)
    starts = StartingScores(" ".join(preface).replace("*", ""), words)
    own = OwnScores((it for each in sentences.values() for it in each if start in sentences), starts, words)
    words = own.vocabulary()
    items = items_of(sentences, routes, preface, start, words, rulebook)
    provisions = _provisions(told_first, words) if start in sentences and not rulebook else None
    hunger = phrases.find("hunger", told_first)
    conditions = {**words.conditions, "meal": "has(meal)"} if provisions else words.conditions
    words = replace(words, conditions=conditions, hunger=hunger["number"] if hunger else "")
    if system == "skill-stamina" and (flight := phrases.find("flight_wound", told_first)):
        words = replace(words, flight=words.number(flight["number"]))
    steps, inventory = read_with(items, sentences, words)
    declared: dict[str, Setting] = {**inventory.labels}
    opening = [*own.opening(), *inventory.opening()]
    if system == "skill-stamina":
        opening[:0] = starts.corrections()
        starts.note_the_rest(draft.introduction)
    if rulebook:
        draft.rulebook = rulebook.with_past(inventory.past())
    else:
        opening += inventory.past()
    if provisions:
        opening.insert(0, f"@give meal x{provisions[0]}")
        declared["meal"] = provisions[1]
    if opening and routes.entries[start]:
        opening = [f"@if not visited({start})", *opening, "@endif"]
    for paragraph in paragraphs:
        keep_wounds(paragraph.id, steps[paragraph.id], routes)
        paragraph.body.blocks = [*rewrite(steps[paragraph.id], _suggestion), *parts[paragraph.id][1]]
        if paragraph.id == start:
            paragraph.body.blocks[:0] = [Block("directive", line) for line in opening]
        if paragraph.body.blocks and paragraph.body.blocks[-1] in _ENDINGS:
            paragraph.ending = paragraph.body.blocks.pop().markdown
    for key, settings in (("variables", own.variables()), ("items", declared)):
        if settings and not draft.front.get(key):
            draft.front[key] = settings
    mark_endings(paragraphs, sentences, {*routes.behind({start: 0})}, phrases)


def _phrases(draft: Draft) -> Phrases | None:
    return phrases_for(str(draft.front.get("language", "")))


def _own_and_run_on(paragraph: Paragraph) -> tuple[list[Block], list[Block]]:
    """Its blocks up to a stray number that repeats its own or the next, and those of that other paragraph."""
    blocks = paragraph.body.blocks
    blocks = [it for it in blocks if not (isinstance(it, NoteBlock) and it.note.reason == FIGHT)]
    numbers = (paragraph.id, str(int(paragraph.id) + 1)) if paragraph.id.isdecimal() else ()
    for index, (above, block) in enumerate(pairwise(blocks), 1):
        is_number = isinstance(block, NoteBlock) and block.note.source in numbers
        if is_number and ends_with_reference(above.markdown):
            return blocks[:index], blocks[index:]
    return blocks, []


def _suggestion(finding: Finding) -> list[Block]:
    if finding.kind == "special":
        return [NoteBlock.of(Note(message("import.special-rule"), finding.sentence.markdown.strip(), None))]
    reason = message("import.ungiven-item") if finding.kind == "need" else message("import.doubtful-rule")
    return [NoteBlock.of(Note(reason, finding.directive, None))]


def _provisions(preface: str, words: Vocabulary) -> tuple[str, Setting] | None:
    """The meals that the preface gives the hero: how many, and the item."""
    food, heals = words.phrases.find("starting_food", preface), words.phrases.find("food_heals", preface)
    if not (food and words.spelling.health and int(words.number(food["number"]))):
        return None
    use: dict[str, Setting] = {"use": f"@heal {words.number(heals['number'])}"} if heals else {}
    return words.number(food["number"]), {"name": words.phrases.names["meal"], **use}
