"""Cuts a rulebook's text into its summary, its rules and its tables."""

import re
from collections.abc import Iterator

from turnto.messages import message, write
from turnto.parsing.diagnostics import BookError, Diagnostic, book_error, nearest, syntax_error
from turnto.parsing.ids import slug
from turnto.parsing.rulebook.hook_names import CREATE, HOOKS, ROUND
from turnto.parsing.rulebook.tables import read_table
from turnto.parsing.rulebook.tree import RULE_WORDS, Rule, Rulebook
from turnto.parsing.semantics.expressions import is_a_name
from turnto.parsing.semantics.scanner import folded
from turnto.parsing.source import Span
from turnto.parsing.syntax.comments import ScannedFile
from turnto.parsing.syntax.headings import find_headings
from turnto.parsing.syntax.lines import HIDDEN, Line, split_lines
from turnto.parsing.syntax.vocabulary import CHOICE_WORDS, DIRECTIVE, DIRECTIVES

REPLACEABLE = ("save", "test", "rest", "spell")
MOST_PARAMETERS = 12

_TABLE = re.compile(r"(?:table|tableau)\s*[:：]\s*(.+)", re.IGNORECASE)
_PART = re.compile(r"\{+[^{}]*\}+|[^\W_]+|\S")
_RESULT = re.compile(r"@result\b([^\n]*)", re.IGNORECASE)
_OR = re.compile(r"\s+o[ru]\s+")


def result_chain(typed: str) -> tuple[str, ...]:
    words = " ".join(folded(typed.replace(HIDDEN, " ")).strip(" .").split())
    return tuple(_OR.split(words))


def read_sections(scanned: ScannedFile, rulebook: Rulebook, diagnostics: list[Diagnostic]) -> None:
    """Adds to the rulebook, over what it has. The bodies of rules wait until every word is known."""
    summary: list[str] = []
    seen: dict[object, Span] = {}
    for heading, lines, text in _cut(scanned):
        try:
            title = heading and heading.after(len(heading.text) - len(heading.text.lstrip("#")))
            words = title.text.replace(HIDDEN, " ").strip(" #*`") if title else ""
            if title and words.startswith("@"):
                span = title.span(scanned.file)
                _add_rule(rulebook, _read_heading(words, span, text), seen)
            elif title and (table := _TABLE.fullmatch(words)):
                span, name = title.span(scanned.file), table_id(table[1])
                _refuse_twin(name, span, seen)
                rulebook.tables[name] = None
                rulebook.tables[name] = read_table(table[1], span, lines)
            else:
                _refuse_directives(lines, scanned)
                if heading and heading.text.startswith("# ") and not "".join(summary).strip():
                    rulebook.title, heading = rulebook.title or words, None
                if text.strip(HIDDEN + " \n"):
                    summary.append(f"{heading.text if heading else ''}\n{text}".replace(HIDDEN, "").strip())
        except BookError as error:
            diagnostics.append(error.diagnostic)
            rulebook.front.damaged = True
    rulebook.summary = "\n\n".join(filter(None, [rulebook.summary, *summary]))


def table_id(typed: str) -> str:
    return slug(typed).replace("_", "-")


def _cut(scanned: ScannedFile) -> Iterator[tuple[Line | None, list[Line], str]]:
    text = scanned.text
    headings = [it for it in find_headings(scanned) if text[it.start : it.end].lstrip().startswith("#")]
    above = text[: headings[0].start] if headings else text
    yield None, split_lines(above, 1), above
    for heading, end in zip(headings, [*(it.start for it in headings[1:]), len(text)], strict=False):
        below = text[heading.end + 1 : end]
        [line] = split_lines(text[heading.start : heading.end], heading.span.line)
        yield line, split_lines(below, line.number + 1), below


def _refuse_directives(lines: list[Line], scanned: ScannedFile) -> None:
    fenced = False
    for line in lines:
        fenced ^= line.text.startswith(("```", "~~~"))
        if not fenced and DIRECTIVE.match(line.text):
            raise syntax_error(line.span(scanned.file), message("rulebook.outside-a-rule"))


def _read_heading(words: str, span: Span, text: str) -> Rule:
    found = DIRECTIVE.match(words)
    if found is None:
        raise syntax_error(span, message("rulebook.no-word"), write("## @climb {height}"))
    word = found[1].lower()
    if word in (*DIRECTIVES, *CHOICE_WORDS, *RULE_WORDS) and word not in REPLACEABLE:
        raise syntax_error(span, message("rulebook.word-taken", word=word))
    parts = _PART.findall(folded(words[found.end() :]).rstrip(" ."))
    form = ["{" + part.strip("{} ") + "}" if part.startswith("{") else part for part in parts]
    results = list(dict.fromkeys(result_chain(it) for it in _RESULT.findall(text) if it.strip(HIDDEN + " .")))
    rule = Rule(word, form, span, text, results)
    names = rule.parameters
    are_sound = all(map(is_a_name, names)) and len(set(names)) == len(names) <= MOST_PARAMETERS
    if "}" in form or not are_sound:
        example = write("## @save {score} vs {target}")
        raise syntax_error(span, message("rulebook.parameters", most=MOST_PARAMETERS), example)
    return rule


def _add_rule(rulebook: Rulebook, rule: Rule, seen: dict[object, Span]) -> None:
    shape = _shape(rule)
    _refuse_twin(shape, rule.span, seen)
    if rule.word == "on":
        event = " ".join(rule.form)
        if event not in HOOKS:
            fix = message("names.choose", names=HOOKS)
            if meant := nearest(event, HOOKS):
                fix = message("common.did-you-mean", meant=f"@on {meant}")
            raise book_error("unknown-name", rule.span, message("rulebook.no-hook", event=event), fix)
        rulebook.hooks[event] = rule
    elif rule.word in (CREATE, ROUND):
        if rule.form:
            cause = message("syntax.words-after", word=rule.word)
            raise syntax_error(rule.span, cause, write(f"## @{rule.word}"))
        rulebook.hooks[rule.word] = rule
    else:
        rulebook.directives = [*(it for it in rulebook.directives if _shape(it) != shape), rule]


def _shape(rule: Rule) -> tuple[str, ...]:
    return rule.word, *("{}" if part.startswith("{") else part for part in rule.form)


def _refuse_twin(key: object, span: Span, seen: dict[object, Span]) -> None:
    if (first := seen.setdefault(key, span)) != span:
        raise book_error("duplicate-id", span, message("rulebook.twice", line=first.line))
