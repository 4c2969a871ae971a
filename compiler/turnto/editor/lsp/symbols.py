"""Every name of a book, at each place where it is typed, with a span that covers the name alone."""

import re
from collections.abc import Iterator, Mapping

from turnto.parsing.book import Book, Mention
from turnto.parsing.ids import paragraph_id, slug
from turnto.parsing.source import Snippet, Span
from turnto.parsing.syntax.links import numbers_named
from turnto.parsing.syntax.references import ReferenceFinder
from turnto.parsing.tree import Choice, Link, Prose
from turnto.parsing.walking import walk

Lines = Mapping[str, list[str]]

NAMING_FIELDS = {
    "equipment": "item",
    "items": "item",
    "ammunition": "item",
    "spells": "spell",
    "bearer": "hero",
    "bonds": "hero",
}
"""The fields of a hero, a monster or an item that hold ids. Only the rule system reads them."""
IN_PROSE = "prose"
"""The role of a paragraph's number where readers see it."""
LINES_OF_A_LINK = 4
_BARE = re.compile(r"""[\s"'“”‘’«»#§]*(.*?)(?:\s+[x×]\s*\d+)?[\s"'“”‘’«»]*""", re.IGNORECASE)
_WORDS = r"\[([^\[\]]*)\]"
_LINK_WORDS = re.compile(rf"{_WORDS}[(\[][^()\[\]]*\Z")
_DEFINITION = re.compile(rf"\s*{_WORDS}:")


def symbols_of(book: Book, lines: Lines) -> list[Mention]:
    in_prose = {link.span for link in _links(book) if link.typed}
    typed = [
        it._replace(span=_bare(lines, it.span).span, role=IN_PROSE if it.span in in_prose else it.role)
        for it in book.mentions
        if it.role != "implied"
    ]
    found = {
        mention.span: mention
        for mention in (*_in_system_data(book, lines), *_in_link_words(book, lines, typed), *typed)
    }
    files = {file: rank for rank, file in enumerate(lines)}
    return sorted(found.values(), key=lambda mention: (files[mention.span.file], mention.span))


def _links(book: Book) -> Iterator[Link]:
    yield from book.manuscript.mentions
    for section in book.manuscript.sections.values():
        for node in walk(section.body):
            prose = node.label if isinstance(node, Choice) else node
            yield from prose.links if isinstance(prose, Prose) else ()


def _bare(lines: Lines, span: Span) -> Snippet:
    """Without the quotes around a name, the `§` before it or the `x2` after it."""
    typed = Snippet(lines[span.file][span.line - 1][span.column - 1 :][: span.length], span)
    found = _BARE.fullmatch(typed.text)
    return typed.part(*found.span(1)) if found and found[1] else typed


def _in_system_data(book: Book, lines: Lines) -> Iterator[Mention]:
    front = book.manuscript.front
    for path, span in front.values.items():
        kind = NAMING_FIELDS.get(str(path[2])) if len(path) in (3, 4) else None
        if kind is None or path[0] not in ("heroes", "monsters", "items"):
            continue
        typed = _bare(lines, front.keys.get(path, span) if len(path) == 4 else span)
        name = slug(typed.text)
        name = name if name in book.story.items else book.setup.aliases.get(name, name)
        if name in names_of(book, kind):
            yield Mention(kind, name, typed.span, "written" if kind == "item" else "read")


def _in_link_words(book: Book, lines: Lines, mentions: list[Mention]) -> Iterator[Mention]:
    """The first number of `[Turn to 12](#12)`, and never that of `[Pay 12 coins](#12)`."""
    phrasebook = ReferenceFinder(tuple(book.manuscript.front.references or ()))
    for mention in mentions:
        if mention.kind != "paragraph" or mention.role != "read":
            continue
        for file, first_line, link in _links_to(book, lines, mention.span):
            for start, end in numbers_named(link[1], phrasebook):
                if book.manuscript.anchors.get(paragraph_id(link[1][start:end])) == mention.name:
                    before = link.string[: link.start(1) + start]
                    line, column = first_line + before.count("\n"), len(before) - before.rfind("\n")
                    yield mention._replace(span=Span(file, line, column, end - start), role=IN_PROSE)


def _links_to(book: Book, lines: Lines, target: Span) -> Iterator[tuple[str, int, re.Match[str]]]:
    """The words of each link with this target: their file, and the first line of the text searched."""
    before = lines[target.file][target.line - 1][: target.column - 1]
    if definition := _DEFINITION.match(before):
        by_label = re.compile(rf"{_WORDS}\[{re.escape(definition[1])}\]", re.IGNORECASE)
        for file, text in book.manuscript.sources.items():
            yield from ((file, 1, link) for link in by_label.finditer(text))
    else:
        above = lines[target.file][max(target.line - LINES_OF_A_LINK, 0) : target.line - 1]
        if link := _LINK_WORDS.search("\n".join([*above, before])):
            yield target.file, target.line - len(above), link


def names_of(book: Book, kind: str) -> dict[str, str]:
    """All the names of one kind that the book may use, each with what readers call it."""
    match kind:
        case "paragraph":
            return dict(book.story.titles)
        case "item":
            return {id_: item.name for id_, item in book.story.items.items()}
        case "variable":
            return {name: declared.label for name, declared in book.meanings.variables.items()}
        case "monster":
            return {id_: monster.name for id_, monster in book.setup.monsters.items()}
        case "hero":
            return {id_: hero.name for id_, hero in book.setup.heroes.items()}
        case "spell":
            return {
                id_: book.words.get(f"spell.{id_}", "") for id_ in (*book.setup.spells, *book.setup.traits)
            }
        case _:
            return {mention.name: "" for mention in book.mentions if mention.kind == kind}


def definitions(uses: list[Mention]) -> list[Mention]:
    """Where a name is declared or, failing that, set or given."""
    declared = [use for use in uses if use.role == "declared"]
    return declared or [use for use in uses if use.role == "written"]
