"""A page that lists several books."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from turnto.core.events import Phrase
from turnto.core.wording import word
from turnto.parsing.book import Book
from turnto.publish.site.document import document
from turnto.publish.site.jacket import jacket_of
from turnto.publish.site.page import PLAYER, describe, words_of
from turnto.publish.site.scripts import join_modules
from turnto.publish.site.theme import Theme, open_theme
from turnto.theme_folders import BASE, BUILT_IN, USUAL


def render_shelf(title: str, books: Sequence[Book], theme: Path | None, url: str) -> str:
    """The longest book leads."""
    look = open_theme(theme or BUILT_IN / USUAL)
    flagship = max(books, key=lambda book: len(book.story.titles))
    books = sorted(books, key=lambda book: book is not flagship)
    languages = [book.manuscript.front.language for book in books]
    context = {
        "title": title,
        "author": "",
        "description": " · ".join(book.manuscript.title for book in books),
        "url": url,
        "picture_url": "",
        "books": [_card(book, look) for book in books],
    }
    return document(
        max(languages, key=languages.count),
        look.render("head.html", context),
        look.render("shelf.html", context),
        look.style(BASE / "shelf.css"),
        script=join_modules([PLAYER / "shelf.js"], PLAYER),
    )


def _card(book: Book, look: Theme) -> dict[str, str]:
    words, author = words_of(book), book.manuscript.front.author
    described = describe(book)
    return {
        **described,
        "cover": described["cover"] or jacket_of(book.manuscript.title, look),
        "rules": words.get("rules.name", ""),
        "address": f"{quote(book.story.id)}/index.html",
        "byline": author and word(words, Phrase("player.by", {"author": author})),
        "length": word(words, Phrase("player.shelf.length", {"count": len(book.story.titles)})),
    }
