"""The `@if`, `@needs` and `@once` at the end of a choice."""

import re
from typing import NamedTuple

from turnto.messages import message
from turnto.parsing.source import Snippet, Span
from turnto.parsing.syntax.context import Context
from turnto.parsing.syntax.items import choice_words
from turnto.parsing.syntax.lines import Line
from turnto.parsing.syntax.vocabulary import DIRECTIVES, choice_word

_DIRECTIVE_AFTER = re.compile(rf"(?:^|\s)(@(?:{'|'.join(DIRECTIVES)}))\b", re.IGNORECASE)


class Terms(NamedTuple):
    """On what terms a choice is offered."""

    span: Span | None = None
    """Of the first word, if there is one."""
    condition: Snippet | None = None
    greyed: bool = False
    once: bool = False


_NONE = Terms()


def split_terms(text: list[Line], context: Context) -> tuple[list[Line], Terms]:
    """The lines of an item's label, which ends where its terms begin, and those terms."""
    for index, line in enumerate(text):
        if context.playable and (words := choice_words(line)):
            label = [*text[:index], line.before(words[0].start())]
            return label, _read_terms(line, words, context)
    return text, _NONE


def _read_terms(line: Line, words: list[re.Match[str]], context: Context) -> Terms:
    condition, greyed, once = None, False, False
    for match, end in zip(words, [*(word.start() for word in words[1:]), None], strict=True):
        word, span = match["word"].lower(), line.span(context.file, *match.span())
        argument = line.snippet(context.file, match.end(), end)
        if (meant := choice_word(word)) != word:
            cause = message("syntax.misspelt-term", word=word, meant=meant)
            context.error(span, cause, message("common.write", text=f"@{meant}"), f"@{meant}")
        elif extra := _DIRECTIVE_AFTER.search(argument.text):
            cause = message("syntax.directive-in-choice", typed=extra[1])
            context.error(argument.part(*extra.span(1)).span, cause)
        elif word == "once":
            once = True
            if argument.text.strip("."):
                context.error(argument.span, message("syntax.after-once"))
        elif condition:
            context.error(span, message("syntax.two-conditions"))
        elif not argument.text:
            context.error(span, message("syntax.no-condition", word=word))
        else:
            condition, greyed = argument, word == "needs"
    return Terms(line.span(context.file, *words[0].span()), condition, greyed, once)
