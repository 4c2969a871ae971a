"""What a rulebook does without being asked by a paragraph: making a hero, traits, packs and hooks."""

import re
from collections.abc import Iterator
from dataclasses import replace

from turnto.analysis.liveness import names_read
from turnto.core.events import Phrase
from turnto.core.expressions import Constant, Stat
from turnto.messages import message
from turnto.parsing import statements
from turnto.parsing.ids import slug
from turnto.parsing.rulebook.hook_names import CREATE, HOOKS, ROUND
from turnto.parsing.rulebook.statements import Array, NameQuestion, RuleUse, Sharing, TraitPick
from turnto.parsing.rulebook.tree import Rulebook
from turnto.parsing.tree import Directive, Node
from turnto.publish.paper import markup
from turnto.publish.paper.cases import case
from turnto.publish.paper.edition import Edition
from turnto.publish.paper.expressions import amount, caption, figure, place_name, spell_name
from turnto.systems.rulebook.hero import RulebookRules
from turnto.systems.rulebook.program import FIGHT, FOE

_PLAIN = (statements.Set, statements.Harm, statements.Transfer, statements.Move, statements.Ending)
_TABLE_OR_GEAR = re.compile(r"\b(?:lookup|best|total)\s*\(", re.IGNORECASE)
"""These are written out term by term, which no reader could follow."""
_QUESTIONS = (TraitPick, Sharing, Array, NameQuestion)


def told(edition: Edition, key: str, **facts: int | str) -> str:
    """One of the sentences that all rulebooks share. The facts are numbers or XHTML."""
    plain = {name: markup.plain(it) if isinstance(it, str) else it for name, it in facts.items()}
    return edition.say.told(Phrase(f"paper.rulebook.{key}", {**plain}))


def standing_rules(edition: Edition, rulebook: Rulebook) -> str:
    """They follow the author's summary and tables."""
    hooks = edition.book.meanings.hooks
    making = [markup.paragraph(it) for it in _scores(edition, rulebook)]
    making += _in_words(edition, hooks[CREATE]) if CREATE in hooks else []
    parts = [(told(edition, "hero"), making)]
    parts += [
        (edition.say.text(it), _traits(edition, rulebook, name)) for name, it in rulebook.groups.items()
    ]
    parts.append((told(edition, "throughout"), list(_hooks(edition, rulebook))))
    return "".join(markup.element("h3", title) + "".join(blocks) for title, blocks in parts if blocks)


def _scores(edition: Edition, rulebook: Rulebook) -> Iterator[str]:
    say, meanings, rules = edition.say, edition.book.meanings, edition.book.setup.rules
    formulas = rules.formulas if isinstance(rules, RulebookRules) else {}
    for name, score in rulebook.scores.items():
        label = markup.element("strong", place_name(edition, Stat(name)))
        if score.formula and _TABLE_OR_GEAR.search(score.formula.text):
            clauses = [told(edition, "worked-out")]
        elif name in formulas:
            clauses = [told(edition, "formula", amount=amount(edition, formulas[name]))]
        elif isinstance(score.start, bool):
            clauses = [told(edition, "ticked" if score.start else "unticked")]
        else:
            start = meanings.rolled_scores[name].initial if score.rolled else Constant(score.start)
            clauses = [say("guide.starts", amount=amount(edition, start))]
        if score.min is not None:
            clauses.append(say("guide.low", low=amount(edition, Constant(score.min))))
        if score.max is not None:
            clauses.append(
                say("guide.high.start") if score.max == "start" else say("guide.high", high=score.max)
            )
        sentence = say("guide.score", name=label, clauses=say.listed(clauses))
        if name in meanings.floors:
            low, paragraph = meanings.floors[name]
            sentence += " " + say("guide.floor", low=low, number=edition.reference(paragraph))
        yield sentence


def _traits(edition: Edition, rulebook: Rulebook, group: str) -> list[str]:
    say = edition.say
    traits = {spell_name(edition, id_): it for id_, it in rulebook.traits.items() if it.group == group}
    if not any(trait.description for trait in traits.values()):
        return [markup.paragraph(" · ".join(traits))]
    return [
        markup.paragraph(
            say("labelled", label=name, text=say.text(it.description)) if it.description else name
        )
        for name, it in traits.items()
    ]


def _hooks(edition: Edition, rulebook: Rulebook) -> Iterator[str]:
    for name in (ROUND, *HOOKS):
        use = edition.book.meanings.hooks.get(name)
        if use is None or (name == ROUND and not use.words and rulebook.summary):
            continue
        if blocks := _in_words(edition, use):
            yield case(edition, told(edition, f"on.{name}"), blocks)


def _in_words(edition: Edition, use: RuleUse) -> list[str]:
    """Its quotation or else, if it is as plain as a paragraph, what it does."""
    if use.words:
        return (
            [markup.paragraph(caption(edition, use.words))]
            if _is_on_the_sheet(use.words)
            else _lost(edition, use)
        )
    meanings = use.meanings
    plain = [
        it
        for node, it in meanings.statements.items()
        if not (node in use.rule.body and isinstance(it, _QUESTIONS))
    ]
    read = [*plain, *meanings.expressions.values()]
    if use.settings or not all(isinstance(it, _PLAIN) for it in plain) or not _is_on_the_sheet(read):
        return _lost(edition, use)
    own = replace(edition.book.meanings, statements=meanings.statements, expressions=meanings.expressions)
    inner = replace(edition, book=replace(edition.book, meanings=own))
    return markup.run_together(block for node in use.rule.body for block in _step(inner, node))


def _is_on_the_sheet(subject: object) -> bool:
    return not any(name.startswith((FOE, FIGHT)) for name in names_read(subject))


def _lost(edition: Edition, use: RuleUse) -> list[str]:
    edition.warn(use.rule.span, message("rulebook.not-printed", rule=use.rule.heading))
    return []


def _step(edition: Edition, node: Node) -> list[str]:
    def scores(names: list[str]) -> str:
        return edition.say.listed([place_name(edition, Stat(name)) for name in names])

    match edition.book.meanings.statements[node] if isinstance(node, Directive) else None:
        case TraitPick(count, group):
            sentence = told(
                edition, "pick", count=figure(edition, count), group=edition.say.rule(f"traits.{group}")
            )
        case Sharing(points, names):
            sentence = told(edition, "share", points=figure(edition, points), scores=scores(names))
        case Array(values, names):
            numbers = edition.say.listed([amount(edition, value) for value in values])
            sentence = told(edition, "assign", values=numbers, scores=scores(names))
        case NameQuestion():
            sentence = told(edition, "name")
        case _:
            return edition.narrate([node])
    return [markup.instruction(sentence)]


def item_figures(edition: Edition, item: str) -> str:
    """Its `gear` fields, and its pack where there are several."""
    manuscript = edition.book.manuscript
    if manuscript.rulebook is None:
        return ""
    fields = next((it.extra for key, it in manuscript.front.items.items() if slug(key) == item), {})
    gear, packs = manuscript.rulebook.gear, manuscript.rulebook.packs
    figures = [
        edition.say.text(f"{it.label} {fields[name]}") for name, it in gear.items() if fields.get(name)
    ]
    if len(packs) > 1 and (pack := packs.get(edition.book.meanings.items[item].pack)):
        figures.append(told(edition, "under", pack=edition.say.text(pack.label)))
    return edition.say("separator").join(figures)


def pack_limits(edition: Edition, rulebook: Rulebook) -> list[str]:
    return [
        told(edition, "limit", pack=edition.say.text(pack.label), limit=pack.limit)
        for pack in rulebook.packs.values()
        if pack.limit is not None
    ]
