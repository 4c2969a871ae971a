"""Spelling text so that the book's reader takes it as text, and nothing else."""

import re
from dataclasses import dataclass
from itertools import groupby

from turnto.parsing.syntax.headings import read_name

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
_SPACES = re.compile(r"[\t\n][ \t\n]*| [ \t\n]+")
_SPECIAL = re.compile(
    r"\\|`|\*|\[|\]|<|@|_(?:(?<![^\W_]_)|(?![^\W_]))|&(?=#?\w{1,32};)|\{(?:(?=[{#])|(?<=\{\{))|~(?=~)"
)
"""Each way opens with a plain character, which makes the search several times quicker."""
_OPENS_BLOCK = re.compile(r"\A(?:[0-9]{1,9}(?=[.)](?: |\Z))|(?=[-+#>=|~]))")
_COMMENT_EDGE = re.compile(r"<!(?=[-–—])|(?:--!?|[–—])(?=>)")
_COMMENT_PART = 50_000


@dataclass(frozen=True, slots=True)
class Run:
    """Words that share one look."""

    text: str
    italic: bool = False
    bold: bool = False
    target: str | None = None
    """Where the words lead: `#12`, or a web address."""
    verbatim: bool = False
    """The text is Markdown already."""


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def one_line(text: str) -> str:
    return _singly_spaced(text).strip()


def escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", _singly_spaced(text))


def _singly_spaced(text: str) -> str:
    is_clean = text.isprintable() and "  " not in text  # As most is, and this is many times quicker.
    return text if is_clean else _SPACES.sub(" ", printable(text))


def comment(text: str, label: str = "import") -> str:
    """One comment or, since a block has a greatest length, several."""
    safe = _COMMENT_EDGE.sub(r"\g<0> ", printable(text))
    parts = (safe[start : start + _COMMENT_PART] for start in range(0, len(safe), _COMMENT_PART))
    return "\n\n".join(f"<!-- {label}: {part} -->" for part in parts)


def could_be_the_start(heading: str) -> bool:
    """Such a heading, at another level than the paragraphs', would change what counts as a paragraph."""
    name = read_name(heading[:1000])
    return bool(name.number) or name.id == "start"


def line_of(runs: list[Run]) -> str:
    pieces: list[str] = []
    for target, group in groupby(runs, key=lambda run: run.target):
        words = _emphasised(list(group))
        if target is None:
            pieces.append(words)
            continue
        before, label, after = _trim(words)
        if not before and pieces and pieces[-1].endswith("!"):
            pieces[-1] = pieces[-1][:-1] + "\\!"
        pieces.append(f"{before}[{label or '…'}]({target}){after}")
    return _OPENS_BLOCK.sub(r"\g<0>\\", one_line("".join(pieces)))


def _emphasised(runs: list[Run]) -> str:
    groups = [
        (italic + 2 * bold, _joined(list(group)))
        for (italic, bold), group in groupby(runs, key=lambda run: (run.italic, run.bold))
    ]
    pieces: list[str] = []
    for index, (weight, text) in enumerate(groups):
        before, words, after = _trim(text)
        if not weight or not words:
            pieces.append(text)
            continue
        left = before or (pieces[-1][-1:] if pieces else "")
        right = after or (groups[index + 1][1][:1] if index + 1 < len(groups) else "")
        if _stars_hold(left, words[0]) and _stars_hold(right, words[-1]):
            opening = closing = "*" * weight
        else:
            opening, closing = (("<i>", "</i>"), ("<b>", "</b>"), ("<b><i>", "</i></b>"))[weight - 1]
        pieces.append(before + opening + words + closing + after)
    return "".join(pieces)


def _joined(runs: list[Run]) -> str:
    """Neighbours are escaped together, since two harmless halves can make one `{{`."""
    groups = groupby(runs, key=lambda run: run.verbatim)
    texts = ((verbatim, "".join(run.text for run in group)) for verbatim, group in groups)
    return "".join(text if verbatim else escape(text) for verbatim, text in texts)


def _stars_hold(outside: str, inside: str) -> bool:
    """CommonMark ignores stars that are squeezed between a letter and a mark."""
    return inside != "*" and (not outside.strip() or outside in ".,;:!?()'\"’”")


def _trim(text: str) -> tuple[str, str, str]:
    words = text.strip()
    start = len(text) - len(text.lstrip())
    return text[:start], words, text[start + len(words) :]
