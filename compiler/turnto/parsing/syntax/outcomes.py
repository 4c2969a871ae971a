"""Tells a rule's outcomes from the choices and the text that may follow them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from turnto.messages import message
from turnto.parsing.ids import slug
from turnto.parsing.source import Snippet
from turnto.parsing.syntax import labels
from turnto.parsing.syntax.context import Context
from turnto.parsing.syntax.items import Item, is_text, item_at, next_filled
from turnto.parsing.syntax.label_words import is_unmistakable
from turnto.parsing.syntax.labels import Labels
from turnto.parsing.syntax.lines import Line
from turnto.parsing.tree import Directive, Label

_ODD_TOTAL = re.compile(r"[-+–0-9\s/]+(?:(?:or|ou|and|et)\s[0-9]+)?|(?i:odd|even|(?:im)?pair)")


class Labelled(NamedTuple):
    labels: list[Label]
    """Empty if they could not be read."""
    item: Item
    body: list[Line]


def find_outcomes(
    directive: Directive, lines: list[Line], index: int, context: Context
) -> Iterator[Labelled]:
    word = "any spell" if directive.word == "spell" and not directive.argument.text else directive.word
    rule = context.conventions.labels.get(word)
    if rule is None:
        return
    unlabelled: list[Item] = []
    while item := _item_at(lines, next_filled(lines, index), rule, context):
        index = item.end
        labelled = _labelled(item, rule, context)
        if labelled is None:
            unlabelled.append(item)
            continue
        yield from (_among_outcomes(stray, rule, context) for stray in unlabelled)
        unlabelled = []
        yield labelled


def _among_outcomes(item: Item, rule: Labels, context: Context) -> Labelled:
    """An item with no label, above one that has. Only here can "Take That:" be told from "Run away:"."""
    first, *others = item.lines
    if rule.word == "any spell" and (head := labels.read_head(first, context.file)):
        return Labelled(
            [Label(slug(part.text), part.span) for part in head.parts], item, [head.rest, *others]
        )
    fix = message("syntax.among-outcomes-fix", examples=rule.examples)
    context.error(first.span(context.file), message("syntax.among-outcomes"), fix)
    return Labelled([], item, [])


def orphan_body(item: Item, rule_above: str, context: Context) -> list[Line] | None:
    """Reports an item that is plainly an outcome, and gives the lines after its label.

    `rule_above` is an earlier rule that has no outcome, if there is one.
    """
    first, *others = item.lines
    head = labels.read_head(first, context.file) if context.playable else None
    if head is None:
        return None
    label = head.parts[0]
    rule = context.conventions.labels.get(rule_above)
    fits_the_rule = rule and labels.read_label(label, rule, head.quoted)
    # A book for paper leaves the dice to its reader: "- Success: turn to 12" is a choice there.
    is_for_paper = not context.conventions.has_directives and not label.text.islower()
    if not fits_the_rule and (is_for_paper or not is_unmistakable(label.text)):
        return [head.rest, *others] if context.outcomes_are_excused and head.rest.text[:1] == "@" else None
    if not context.outcomes_are_excused:
        context.error(label.span, message("syntax.stray-outcome", label=label.text))
    context.outcomes_are_excused = True
    return [head.rest, *others]


def _item_at(lines: list[Line], index: int, rule: Labels, context: Context) -> Item | None:
    """A list item, or an outcome whose hyphen is missing or has no space after it."""
    if item := item_at(lines, index, context):
        return item
    if index == len(lines) or not is_text(line := lines[index]):
        return None
    marker = re.match("[-–—]?", line.text)
    content = line.after(marker.end() if marker else 0)
    head = labels.read_head(content, context.file)
    label = head and labels.read_label(head.parts[0], rule, head.quoted)
    if not label or (rule.word == "any spell" and content.text == line.text and label.name not in rule.names):
        return None
    if content.text == line.text:
        context.error(
            label.span, message("syntax.no-hyphen"), message("syntax.no-hyphen-fix", line=line.text[:40])
        )
    end = index + 1
    while end < len(lines) and lines[end].indent > line.indent:
        end += 1
    return Item("-", line, [content, *lines[index + 1 : end]], end)


def _labelled(item: Item, rule: Labels, context: Context) -> Labelled | None:
    first, *others = item.lines
    head = labels.read_head(first, context.file)
    if head is not None:
        read = [labels.read_label(part, rule, head.quoted) for part in head.parts]
        found = [label for label in read if label]
        if len(found) == len(read):
            return Labelled(found, item, [head.rest, *others])
        wrong = head.parts[read.index(None)]
        is_a_list_of_labels = bool(found) and rule.word != "any spell" and " " not in wrong.text
        if _report_wrong_label(wrong, rule, is_a_list_of_labels, context):
            return Labelled([], item, [head.rest, *others])
    if word := labels.label_without_colon(first, rule, context.file):
        cause = message("syntax.no-colon", label=word.text)
        context.error(word.span, cause, message("common.write", text=f"{word.text}:"))
        return Labelled([], item, item.lines)
    return None


def _report_wrong_label(typed: Snippet, rule: Labels, surely_a_label: bool, context: Context) -> bool:
    """False if these are more likely the first words of a choice."""
    word = rule.word.removeprefix("any ")
    if meant := labels.intended_label(typed.text, rule):
        cause = message("syntax.misspelt-outcome", label=typed.text, word=word, meant=meant)
        context.error(typed.span, cause, message("common.write", text=meant), meant)
        return True
    is_unquoted_answer = rule.word == "ask" and (typed.text.islower() or typed.text.isdigit())
    is_odd_total = rule.word == "roll" and _ODD_TOTAL.fullmatch(typed.text)
    is_near = is_unmistakable(typed.text) or labels.looks_like_a_label(typed.text, rule)
    if surely_a_label or is_unquoted_answer or is_odd_total or is_near:
        cause = message("syntax.unknown-outcome", label=typed.text, word=word)
        context.error(typed.span, cause, message("syntax.unknown-outcome-fix", examples=rule.examples))
        return True
    return False
