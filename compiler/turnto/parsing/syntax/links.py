"""Where a link or an image leads."""

import re
from html import escape
from urllib.parse import quote

from turnto.messages import message
from turnto.parsing.ids import paragraph_id
from turnto.parsing.source import Snippet
from turnto.parsing.syntax.context import Context, Target
from turnto.parsing.syntax.lines import UNPRINTABLE
from turnto.parsing.syntax.pointers import ON_GITHUB, from_root
from turnto.parsing.syntax.references import ReferenceFinder
from turnto.parsing.syntax.targets import find_target
from turnto.parsing.tree import Link, Prose

_SCHEME = re.compile(r"(?!choice:)[a-z][a-z0-9+.-]*+:|//|www\.", re.IGNORECASE)
_SAFE_SCHEMES = {"http:": "", "https:": "", "mailto:": "", "//": "https:", "www.": "https://"}
_OTHER_FILE = re.compile(
    r"(?:\.(?!md$)[a-z][a-z0-9]{1,4}|readme\.md|licen[cs]e|/)$|^\.\./|^\?", re.IGNORECASE
)
_DIGITS = re.compile("[0-9]+")
_BARE_NUMBER = re.compile(r"[\s*_§#]*+([0-9]{1,18})[\s*_.]*+")


def is_address(text: str) -> bool:
    return _SCHEME.match(text) is not None


def is_a_scene_on_github(address: str, context: Context) -> bool:
    is_possible = context.conventions.by_file and ON_GITHUB.match(address) and "#" not in address
    return bool(is_possible and find_target(address, context)[1])


def web_address(typed: str) -> str | None:
    """None for an address that could run code or open a local file."""
    scheme = _SCHEME.match(typed)
    if scheme is None or scheme[0].lower() not in _SAFE_SCHEMES:
        return None
    return quote(_SAFE_SCHEMES[scheme[0].lower()] + typed, safe="%/:?#[]@!$&()*+,;=")


def web_link(typed: str, words: str) -> str:
    href = web_address(typed)
    return (
        f'<a href="{escape(href)}" rel="noopener noreferrer" target="_blank">{words}</a>' if href else words
    )


def titled(html: str, title: str) -> str:
    return f'<span title="{escape(UNPRINTABLE.sub("", title))}">{html}</span>' if title and html else html


def book_link(to: Snippet, words: str, prose: Prose, context: Context, typed: bool = False) -> str:
    """The XHTML for a link within the book. If it is an exit, it joins the links of the prose."""
    path, hash_, fragment = to.text.rpartition("#")
    name, target = find_target(to.text, context)
    if hash_:
        to = to.part(len(to.text) - len(fragment.lstrip()), len(to.text))
    if target is None and _OTHER_FILE.search(path if hash_ else to.text):
        context.warn("broken-link", to.span, message("syntax.unpublished-file"))
        return words
    # A number that is no paragraph is a heading at the wrong level, and a broken link says so.
    if target and target.kind == "page" and not name.isdigit():
        return f'<a data-page="{escape(target.id)}">{words}</a>'
    if target and target.kind == "introduction" and not name.isdigit():
        return words
    found = target is not None and target.kind == "paragraph"
    link = Link(target.id if target and found else name, to.span, typed)
    if not context.playable:
        if found:
            return mention(link, words, context)
        if target is None and not typed:
            context.notes.broken.append(link)
        return words
    if not found:
        context.notes.broken.append(link)
    prose.links.append(link)
    return f'<a data-exit="{len(prose.links) - 1}">{words}</a>'


def mention(link: Link, words: str, context: Context) -> str:
    """Words that name a paragraph without leading there. Renaming and renumbering still need to find them."""
    context.notes.mentions.append(link)
    return f'<span data-mention="{escape(link.target)}">{words}</span>'


def numbers_named(words: str, phrasebook: ReferenceFinder | None) -> list[tuple[int, int]]:
    """Where a link's words give a paragraph's number: in a typed reference, or by being just a number."""
    if bare := _BARE_NUMBER.fullmatch(words):
        return [bare.span(1)]
    return [(each.number_start, each.number_end) for each in phrasebook.find(words)] if phrasebook else []


def check_words(words: str, link: Link, context: Context) -> None:
    """Warns of `[Turn to 40](#39)`."""
    if {link.target}.issuperset(_DIGITS.findall(words)):
        return
    named = [words[start:end] for start, end in numbers_named(words, context.conventions.phrasebook)]
    if _BARE_NUMBER.fullmatch(words) and not context.find(paragraph_id(named[0])):
        return
    here = Target("paragraph", link.target)
    if (
        named
        and context.find(link.target) == here
        and all(context.find(paragraph_id(n)) != here for n in named)
    ):
        cause = message("syntax.link-mismatch", said=named[0], target=link.target)
        context.warn("link-mismatch", link.span, cause)


def image(source: Snippet, description: str, context: Context) -> str:
    path = source.text if is_address(source.text) else from_root(source.text, context.file)
    context.notes.images.append(Snippet(path, source.span))
    return f'<img data-image="{escape(path)}" alt="{escape(description)}" />'
