"""An author's words and dice as captions. Each is its own template, made of holes and signs."""

import html
import re
from collections.abc import Callable, Iterator, Mapping

from turnto.algebra import combine, parts_of
from turnto.core.events import Fact
from turnto.core.expressions import Binary, Constant, Expr, Slot
from turnto.core.instructions import Caption
from turnto.messages import message
from turnto.parsing.diagnostics import syntax_error
from turnto.parsing.source import Span
from turnto.parsing.tree import Prose

_VALUE = re.compile(r'<span data-value="(\d+)"></span>')
_TAG = re.compile(r"<footnote>.*?</footnote>|<[^>]*>", re.DOTALL)


def plain_words(prose: Prose) -> list[str]:
    """Its stretches of text, with the index of a value between each two."""
    if prose.variations:
        raise syntax_error(prose.span, message("rulebook.varying-words"))
    text = _TAG.sub("", _VALUE.sub("\0\\1\0", prose.html).replace("</p>", " "))
    return html.unescape(re.sub("[ \n]+", " ", text).strip()).split("\0")


def caption_of(prose: Prose, expressions: Mapping[Span, Expr]) -> Caption:
    pieces = plain_words(prose)
    facts: dict[str, Fact] = {str(rank): text for rank, text in enumerate(pieces) if rank % 2 == 0}
    values = {
        str(rank): expressions.get(prose.values[int(index)].span, Constant("?"))
        for rank, index in enumerate(pieces)
        if rank % 2
    }
    return Caption("".join(f"{{{rank}}}" for rank in range(len(pieces))), facts, values)


def throw_captions(
    total: Expr,
    dice: list[Slot],
    who: Expr | None,
    label_of: Callable[[Expr], str | None],
    words: Mapping[str, str],
) -> tuple[Caption, tuple[Expr, Caption] | None]:
    """As in "Ida: 7 + Might 8 = 15." Terms that have no name are added up, for a second caption."""
    facts: dict[str, Fact] = {}
    values: dict[str, Expr] = {"total": total} | ({"who": who} if who else {})
    shown: list[str] = []
    unnamed: list[Expr] = []
    for rank, (sign, term) in enumerate(terms_of(total)):
        label = label_of(term)
        if label is None and not isinstance(term, Constant) and not any(it in dice for it in parts_of(term)):
            unnamed.append(term if sign == "+" else Binary("-", Constant(0), term))
        elif term != Constant(0):
            facts[f"name{rank}"], values[str(rank)] = f"{label} " if label else "", term
            shown.append(f"{sign} {{name{rank}}}{{{rank}}}")
    template = words["rulebook.throw.named" if who else "rulebook.throw"]
    written = " ".join(shown).removeprefix("+ ")

    def caption(working: str, values: dict[str, Expr]) -> Caption:
        return Caption(template.replace("{sum}", working + "{total}"), facts, values)

    plain = caption(f"{written} = " if shown[1:] else "", values)
    if not unnamed:
        return plain, None
    extra = combine("+", unnamed)
    return plain, (extra, caption(f"{written}, {{extra|+}} = ", values | {"extra": extra}))


def terms_of(total: Expr, sign: str = "+") -> Iterator[tuple[str, Expr]]:
    if isinstance(total, Binary) and total.operator in ("+", "-"):
        yield from terms_of(total.left, sign)
        yield from terms_of(total.right, sign if total.operator == "+" else "−" if sign == "+" else "+")
    else:
        yield sign, total
