"""A saved game: the last few pages, each as the state at its top and the answers given since."""

from dataclasses import dataclass, field

from turnto.core.exit_identity import Identity, identities, renamed
from turnto.core.plain import SaveError, as_list, as_number, as_record, as_text, as_texts, seal, unseal
from turnto.core.snapshot import exits_in, with_exits_renamed
from turnto.core.story import Story

FORMAT = "turnto-save"
VERSION = 2
"""Version 1 lacked `exits`, and each answer's `exit` and `joined`, so its exits keep their ranks."""


@dataclass(slots=True)
class Answer:
    key: str
    fingerprint: int
    exit: str = ""
    """The exit that it took, whose key may change."""
    joined: bool = False
    """One press gave it and the answer before, so one undo takes back both."""


@dataclass(slots=True)
class Page:
    top: dict[str, object]
    origin: str
    exit: str
    """The page began by taking this exit from `origin`; if either is empty or gone, at `routine`'s start."""
    routine: str
    """Empty if the choice that began the page did something, and is gone."""
    answers: list[Answer] = field(default_factory=list)
    path: list[str] = field(default_factory=list)


@dataclass(slots=True)
class History:
    pages: list[Page]
    earlier: list[str] = field(default_factory=list)
    """The latest of the paragraphs that came before those pages."""


def store(story: Story, history: History) -> dict[str, object]:
    pages = [
        {
            "top": page.top,
            "origin": page.origin,
            "exit": page.exit,
            "routine": page.routine,
            "answers": [_store_answer(answer) for answer in page.answers],
            "path": list(page.path),
        }
        for page in history.pages
    ]
    exits = [exit_id for page in history.pages for exit_id in _exits_of(page)]
    content: dict[str, object] = {
        "book": story.id,
        "rules": story.system,
        "pages": pages,
        "earlier": list(history.earlier),
        "exits": [[it.exit, it.label, it.effects] for it in identities(story, exits)],
    }
    return seal(FORMAT, VERSION, content)


def restore(story: Story, data: object) -> History:
    content = unseal(FORMAT, VERSION, data)
    if content.get("book") != story.id or content.get("rules") != story.system:
        raise SaveError("save.other-book")
    pages = [_restore_page(as_record(page)) for page in as_list(content.get("pages"))]
    saved = [_restore_identity(as_list(entry, 3)) for entry in as_list(content.get("exits", []))]
    names = renamed(story, saved)
    for page in pages:
        _rename_exits(page, names, [it.exit for it in saved if it.effects != 0])
    return History(pages, as_texts(content.get("earlier")))


def _exits_of(page: Page) -> list[str]:
    return [page.exit, *[answer.exit for answer in page.answers], *exits_in(page.top)]


def _rename_exits(page: Page, names: dict[str, str], with_effects: list[str]) -> None:
    if page.exit in with_effects and not names[page.exit]:
        page.routine = ""
    page.exit = names.get(page.exit, page.exit)
    page.top = with_exits_renamed(page.top, names)
    for answer in page.answers:
        if names.get(answer.exit) == "":
            answer.key = ""
        answer.exit = names.get(answer.exit, answer.exit)


def _store_answer(answer: Answer) -> dict[str, object]:
    stored: dict[str, object] = {"key": answer.key, "state": answer.fingerprint}
    if answer.exit:
        stored["exit"] = answer.exit
    if answer.joined:
        stored["joined"] = True
    return stored


def _restore_answer(data: dict[str, object]) -> Answer:
    return Answer(
        as_text(data.get("key")),
        as_number(data.get("state")),
        as_text(data.get("exit", "")),
        "joined" in data,
    )


def _restore_identity(entry: list[object]) -> Identity:
    return Identity(as_text(entry[0]), as_number(entry[1]), as_number(entry[2]))


def _restore_page(data: dict[str, object]) -> Page:
    return Page(
        as_record(data.get("top")),
        as_text(data.get("origin")),
        as_text(data.get("exit")),
        as_text(data.get("routine")),
        [_restore_answer(as_record(answer)) for answer in as_list(data.get("answers"))],
        as_texts(data.get("path")),
    )
