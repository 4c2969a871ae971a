"""A volume as source for typst: our template, and calls to its functions.

Every piece of text is a string literal there, so none can be taken for markup or code.
"""

import re
from collections.abc import Iterable
from itertools import zip_longest
from pathlib import Path
from xml.etree.ElementTree import Element, fromstring

from turnto.publish.paper.volume import Chapter, Volume

TEMPLATE = Path(__file__).parent / "templates" / "book.typ"
DEEPEST = 10
"""Typst refuses deep nesting, so elements below this depth lose their styling."""
SHORT = 250
"""Characters in a block that may move to the next page without leaving much of a gap."""

_FUNCTIONS = {
    "p": "text-block",
    "p.do": "instruction",
    "p.choice": "choice",
    "p.ending": "ending",
    "p.caption": "caption",
    "p.field": "field",
    "p.line": "writing-line",
    "div.case": "case",
    "div.panel": "panel",
    "div.card": "card",
    "div.entry": "entry",
    "div.notes": "rest-of-page",
    "span.do": "aside",
    "span.name": "name",
    "span.gloss": "gloss",
    "span.turn": "turn",
    "span.box": "tick-box",
    "span.center": "centred",
    "blockquote": "quotation",
    "small": "smaller",
    "footnote": "footnote",
    "p.footnote": "small-block",
    "sub": "sub",
    "sup": "super",
    "em": "emph",
    "i": "emph",
    "strong": "strong",
    "b": "strong",
    "u": "underline",
    "s": "strike",
    **{f"h{level}": "subheading" for level in range(1, 7)},
}
_SPACES = re.compile(r"[ \t\r\n]+")


def typst_source(volume: Volume, paper: str, blank_pages: int = 0) -> str:
    settings = {
        "title": volume.title,
        "author": volume.author,
        "description": volume.description,
        "cover": volume.cover.name if volume.cover else "",
        "language": volume.language.partition("-")[0].lower(),
        "direction": volume.direction,
        "paper": paper,
    }
    arguments = ", ".join(f"{key}: {literal(value)}" for key, value in settings.items())
    lines = [TEMPLATE.read_text(encoding="utf-8"), f"#show: book.with({arguments})"]
    lines += ["#page[]"] * blank_pages
    lines += [_chapter(chapter, fresh_page=True) for chapter in volume.front]
    lines.append(f"#story({literal(volume.labels['story'])})")
    lines += [f"#passage({it.number}, {literal(it.title)}, {_body(it.html)})" for it in volume.passages]
    lines += [_chapter(chapter, fresh_page=rank == 0) for rank, chapter in enumerate(volume.back)]
    return "\n".join(lines)


def _chapter(chapter: Chapter, fresh_page: bool) -> str:
    flags = f"reference: {chapter.reference}, fresh-page: {fresh_page}".lower()
    return f"#chapter({literal(chapter.id)}, {literal(chapter.title)}, {flags}, {_body(chapter.html)})"


def literal(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def _body(html: str) -> str:
    return _content(fromstring(f"<div>{html}</div>"), 0)


def _content(parent: Element, depth: int) -> str:
    def text(typed: str | None) -> list[str]:
        between_blocks = parent.tag in ("div", "blockquote") and not (typed or "").strip()
        return [literal(_SPACES.sub(" ", typed))] if typed and not between_blocks else []

    parts = text(parent.text)
    for child, following in zip_longest(parent, parent[1:]):
        block = _element(child, depth + 1)
        parts.append(f"with-next({block})" if _leads_into(child, following) else block)
        parts += text(child.tail)
    return "[" + "".join(f"#{part};" for part in parts) + "]"


def _leads_into(block: Element, following: Element | None) -> bool:
    """A page that turns in the middle of a list of choices or outcomes hides the rest from the reader."""
    if following is None or block.tag not in ("p", "div"):
        return False
    kind, next_kind = block.get("class"), following.get("class")
    if (block.tag, kind) == ("p", "do"):
        return following.tag in ("table", "div")
    is_listed = kind in ("choice", "case", "panel") and next_kind in ("choice", "case")
    is_lone_turn = following.find("a[@data-to]") is not None and len(following.text or "") < 20
    return (is_listed or is_lone_turn) and sum(map(len, block.itertext())) < SHORT


def _each(elements: Iterable[Element], depth: int) -> str:
    return "".join(f"{_content(element, depth)}, " for element in elements)


def _element(element: Element, depth: int) -> str:
    kind = element.get("class", "")
    match element.tag:
        case "a":
            return _link(element, depth)
        case "img":
            name, description = literal(element.attrib["data-picture"]), literal(element.get("alt", ""))
            return f"picture({name}, {description}, {int(element.get('data-width', 0))})"
        case "br":
            return "linebreak()"
        case "hr":
            return "ornament()"
        case "code" | "pre":
            return f"raw({literal(''.join(element.itertext()))}, block: {str(element.tag == 'pre').lower()})"
        case _ if depth > DEEPEST and element.tag != "p":
            return _content(element, depth)
        case "ul":
            return f"list({_each(element, depth + 1)})"
        case "ol":
            return _numbered_list(element, depth + 1)
        case "table":
            return _table(element, depth)
        case "div" if kind in ("fields", "ticks", "halves"):
            return f"{kind}({_each(element, depth)})"
    function = _FUNCTIONS.get(f"{element.tag}.{kind}") or _FUNCTIONS.get(element.tag, "")
    if function == "text-block" and element.find(".//img") is not None:
        function = "illustrated"
    block = function + _content(element, depth)
    return f"text(dir: ltr, {block})" if element.get("dir") == "ltr" else block


def _link(link: Element, depth: int) -> str:
    if number := link.get("data-to"):
        return f"to({int(number)})"
    if chapter := link.get("data-chapter"):
        return f"link(destination({literal(chapter)})){_content(link, depth)}"
    return f"link({literal(link.attrib['href'])}){_content(link, depth)}"


def _numbered_list(element: Element, depth: int) -> str:
    items, number = [], int(element.get("start", 1)) - 1
    for item in element:
        number = int(item.get("value", number + 1))
        items.append(f"enum.item({number}){_content(item, depth)}")
    return f"enum({', '.join(items)})"


def _table(table: Element, depth: int) -> str:
    head, *rows = table.iter("tr")
    width = max(len(row) for row in (head, *rows))
    sides = [cell.get("class", "").removeprefix("align-") for cell in head] + [""] * (width - len(head))
    alignments = "".join(f"{side if side in ('right', 'center') else 'start'}, " for side in sides)
    cells = "".join(_each(row, depth) + "[], " * (width - len(row)) for row in (head, *rows))
    if table.get("class") == "tally":
        return f"tally({width}, {cells})"
    return f"figures(({alignments}), {cells})"
