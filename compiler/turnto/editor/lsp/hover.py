"""What the pointer reveals: a paragraph's opening, what a name stands for, or a rule's odds."""

import re
import textwrap
from functools import lru_cache

from turnto.analysis.odds.rules import chance_sites, rule_odds
from turnto.analysis.odds.wording import in_words, sampling_notes
from turnto.analysis.playtest.games import heroes_of
from turnto.core.wording import word
from turnto.editor.lsp.books import Draft
from turnto.editor.lsp.rulebooks import forms_of, words_of
from turnto.editor.lsp.symbols import names_of
from turnto.messages import message, templates, translated
from turnto.parsing.book import Book, Mention, RuleSite
from turnto.parsing.footnotes import FOOTNOTE
from turnto.parsing.rulebook.tree import Rule
from turnto.parsing.source import Span
from turnto.parsing.syntax.vocabulary import DIRECTIVE
from turnto.parsing.tree import Prose, Section
from turnto.parsing.walking import walk
from turnto.publish.terminal.prose import plain

OPENING = 240
CAPTION = 60
HEROES = 4
WORK = 8000
SAMPLES = 200
"""Far less than `turnto odds` spends, since someone is waiting."""
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#]")


def describe(draft: Draft, cursor: Span) -> str:
    """Markdown, or nothing."""
    book = draft.book
    if symbol := draft.symbol_at(cursor):
        return _describe_symbol(book, symbol)
    for site in chance_sites(book):
        if (site.span.file, site.span.line) == (cursor.file, cursor.line):
            words = [_describe_rule(site.use.rule)] if site.use else []
            return "\n\n".join([*words, _odds(book, site)])
    for typed in DIRECTIVE.finditer(draft.line(cursor.file, cursor.line)):
        if typed.start() < cursor.column <= typed.end() + 1:
            own = "\n\n".join(map(_describe_rule, forms_of(book, typed[1].lower())))
            return own or templates("directive-help").get(typed[1].lower(), "")
    return ""


def _describe_rule(rule: Rule) -> str:
    return f"**{_as_text(rule.heading)}**\n\n{_as_text(words_of(rule))}".strip()


def caption(section: Section) -> str:
    return section.title or opening(section, CAPTION)


def opening(section: Section, width: int = OPENING) -> str:
    passages = (node for node in walk(section.body) if isinstance(node, Prose))
    texts = (_shortened(it.html, tuple(value.text for value in it.values), width) for it in passages)
    return next(filter(None, texts), "")


@lru_cache(maxsize=8192)
def _shortened(html: str, values: tuple[str, ...], width: int) -> str:
    """Remembered, since the outline asks for every paragraph's at each edit."""
    all_wordings = FOOTNOTE.sub("", html).replace("</variant><variant", " / <variant")
    text = plain(all_wordings, [f"{{{{ {value} }}}}" for value in values])
    return textwrap.shorten(text[: 2 * width], width, placeholder="…")


def _describe_symbol(book: Book, symbol: Mention) -> str:
    names = names_of(book, symbol.kind)
    if symbol.name not in names:
        return ""
    title = f"**{_as_text(names[symbol.name])}**, " if names[symbol.name] else ""
    blocks = [f"{title}{translated(symbol.kind)} `{symbol.name}`", *map(_as_text, _details(book, symbol))]
    return "\n\n".join(filter(None, blocks))


def _details(book: Book, symbol: Mention) -> list[str]:
    name = symbol.name
    match symbol.kind:
        case "paragraph":
            sources = dict.fromkeys(it.source for it in book.source_map.links if it.target == name)
            reached = ", ".join(filter(None, sources))
            return [
                opening(book.manuscript.sections[name]),
                reached and str(message("editor.reached-from", reached=reached)),
            ]
        case "item":
            return [book.story.items[name].description]
        case "monster":
            return [word(book.words, figures) for figures in book.setup.monsters[name].stat_block]
        case "hero":
            return [word(book.words, book.setup.heroes[name].summary)]
        case "spell":
            return [book.words.get(f"trait.{name}.description", "")]
        case _:
            return []


def _odds(book: Book, site: RuleSite) -> str:
    if book.manuscript.front.damaged or any(
        fault.severity == "error" and fault.paragraph is None for fault in book.diagnostics
    ):
        return str(message("editor.odds-wait"))
    odds = {hero: rule_odds(book, site, hero, WORK, SAMPLES) for hero in heroes_of(book)[:HEROES]}
    if len({in_words(each) for each in odds.values()}) == 1:
        rows = [_as_text(in_words(next(iter(odds.values()))))]
    else:
        rows = [
            f"- {_as_text(book.story.heroes[hero])}: {_as_text(in_words(it))}" for hero, it in odds.items()
        ]
    return "\n\n".join(
        [str(message("editor.odds")), "\n".join(rows), *map(_as_text, sampling_notes(odds.values()))]
    )


def _as_text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
