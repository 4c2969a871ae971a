"""What becomes of the paragraphs that have no exit: a death, the victory, or a fault to mend."""

import re

from turnto.analysis.stock_phrases.phrases import Phrases
from turnto.analysis.stock_phrases.sentences import Sentence
from turnto.analysis.stock_phrases.ways import CLOSING, is_a_capture, is_deadly
from turnto.importers.draft import Paragraph
from turnto.messages import message
from turnto.parsing.syntax.headings import says_the_end

_FEWEST_FOR_A_QUEST = 20
_NUMBER = re.compile(r"\b[0-9]{2,3}\W{0,3}\Z")


def mark_endings(
    paragraphs: list[Paragraph], sentences: dict[str, list[Sentence]], linked: set[str], phrases: Phrases
) -> None:
    """`linked` holds the paragraphs that links lead to from the start."""
    numbered = [it for it in paragraphs if it.id.isdecimal()]
    last = max(numbered, key=lambda paragraph: int(paragraph.id), default=None)
    for paragraph in (it for it in paragraphs if not (it.body.has_exit or it.body.lost_exit)):
        told = [it.folded for it in sentences[paragraph.id] if it.text]
        if paragraph is last:
            _mark_last(paragraph, told, paragraph.id in linked, phrases)
        elif told and paragraph is not paragraphs[0]:
            _mark(paragraph, told, phrases)
    if last and len(numbered) >= _FEWEST_FOR_A_QUEST and not any(map(_is_a_victory, paragraphs)):
        last.body.note(message("import.no-victory"), "@end victory")
        last.body.end_line()


def _is_a_victory(paragraph: Paragraph) -> bool:
    return "@end victory" in (paragraph.ending, *(it.markdown for it in paragraph.body.blocks))


def _mark(paragraph: Paragraph, told: list[str], phrases: Phrases) -> None:
    closing = " ".join(told[-CLOSING:])
    if paragraph.ending:
        paragraph.ending = "@end" if is_a_capture(closing, phrases) else paragraph.ending
    elif paragraph.body.foes or _NUMBER.search(told[-1]) or phrases.find("asks_the_way", closing):
        paragraph.body.lost_exit = True
    elif is_deadly(closing, phrases) and not any(
        phrases.find(it, closing) for it in ("triumph", "condition", "captive")
    ):
        paragraph.ending = "@end death"
    elif told[-1][-1].isalpha() and not says_the_end(paragraph.body.last_words):
        paragraph.body.lost_exit = True  # It breaks off in the middle of a sentence.


def _mark_last(paragraph: Paragraph, told: list[str], is_linked: bool, phrases: Phrases) -> None:
    """By custom the highest number wins, and such a book has a round number of paragraphs."""
    if any(phrases.find("triumph", it) for it in told) or int(paragraph.id) % 50 == 0:
        # "Your quest is over" may be said of a victory.
        paragraph.ending = "@end" if paragraph.ending else "@end victory" if is_linked else None
