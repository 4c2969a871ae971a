"""What a sentence asks the hero to have: "a rope or a chain", "Tracking, and the rank of Bard"."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple

from turnto.analysis.stock_phrases.phrases import Phrases

_MOST_PARTS = 12


class Thing(NamedTuple):
    name: str
    """Folded, and with no article."""
    kind: Literal["item", "trait", "rank", "codeword"]
    start: int
    end: int
    is_a_noun: bool
    """It has an article, unlike "time" in "If you have time"."""


@dataclass(frozen=True)
class Group:
    joint: Literal["and", "or"]
    parts: "tuple[Group | Thing, ...]"
    is_lacked: bool = False

    def things(self, lacked: bool = True) -> Iterator[Thing]:
        for part in self.parts if lacked or not self.is_lacked else ():
            yield from part.things(lacked) if isinstance(part, Group) else [part]

    def condition(self, conditions: Mapping[str, str]) -> str:
        parts = dict.fromkeys(
            it.condition(conditions) if isinstance(it, Group) else conditions[it.name] for it in self.parts
        )
        other = " or " if self.joint == "and" else " and "
        joined = f" {self.joint} ".join(f"({it})" if other in it and len(parts) > 1 else it for it in parts)
        return opposite(joined) if self.is_lacked else joined


@dataclass(frozen=True)
class Demand:
    group: Group
    form: Literal["condition", "question", "aside", "use"]
    """As in "If you have a rope", "Do you have a rope?", "Use a rope, if you have one" and "Use the Rope"."""
    is_whole: bool = True
    """False if more is asked than was understood, as in "a key that bears a number"."""

    def condition(self, conditions: Mapping[str, str]) -> str | None:
        is_known = self.is_whole and all(it.name in conditions for it in self.group.things())
        return self.group.condition(conditions) if is_known else None

    @property
    def is_a_lack(self) -> bool:
        return not any(self.group.things(lacked=False))


def opposite(condition: str) -> str:
    rest = condition.removeprefix("not ")
    if rest != condition and _is_one_term(rest):
        return rest[1:-1] if rest.startswith("(") else rest
    return f"not {condition}" if _is_one_term(condition) else f"not ({condition})"


def _is_one_term(condition: str) -> bool:
    depths = accumulate((it == "(") - (it == ")") for it in condition)
    return all(depth or it != " " for it, depth in zip(condition, depths, strict=True))


def demand_in(text: str, phrases: Phrases) -> Demand | None:
    may_ask = "@" in text or "?" in text or phrases.names["if_you"] in text
    return _demand_in(text, phrases) if may_ask else None


@lru_cache(maxsize=4096)
def _demand_in(text: str, phrases: Phrases) -> Demand | None:
    """An import reads each sentence several times: for its items, for its directive, and for a note."""
    if not phrases.find("may_demand", text):
        return None
    if pronoun := phrases.find("if_you_have_one", text):
        return _named_before(pronoun, phrases)
    if "?" in text and (question := phrases.find("do_you_have", text)):
        reader = _Reader(text, question.end(), phrases)
        things = reader.things()
        return Demand(things, "question", bool(reader.take("end_of_question"))) if things else None
    if (opening := phrases.find("if_you", text)) and (demand := _conditions(opening, phrases)):
        return demand
    used = phrases.find("uses_trait", text)
    is_chosen = used and "@" not in text[: used.start()] and not phrases.find("negation", text)
    return _used(text, used.end(), phrases) if used and is_chosen else None


@lru_cache(maxsize=1024)
def entry_in(text: str, phrases: Phrases) -> Demand | None:
    """For a line of a list, which holds only a thing's name and its exit."""
    reader = _Reader(text, 0, phrases)
    reader.take("next_thing")
    things = reader.things()
    return Demand(things, "aside") if things and reader.take("end_of_entry") else None


def names_in(listed: str, phrases: Phrases) -> list[str]:
    things = _Reader(listed, 0, phrases).things()
    return [it.name for it in things.things()] if things else []


def _conditions(opening: re.Match[str], phrases: Phrases) -> Demand | None:
    text = opening.string
    reader = _Reader(text, opening.end(), phrases)
    clauses = reader.clauses()
    if clauses is None:
        return None
    before, rest = text[: opening.start()], text[reader.position :]
    around = phrases.without("if_you_wish", f"{before} {rest.partition('@')[0]}")
    asks_more = phrases.opens("joint", rest) or phrases.find("condition", around)
    is_for_the_exit = "@" not in before or not rest.strip(" .,)?!")
    is_whole = reader.take("end_of_demand") and is_for_the_exit and not asks_more
    is_aside = phrases.opens("ends_aside", rest) and len(before.split()) > 2
    return Demand(clauses, "aside" if is_aside else "condition", bool(is_whole))


def _named_before(pronoun: re.Match[str], phrases: Phrases) -> Demand | None:
    """In "Throw a knife at the troll, if you have one", the thing that the pronoun stands for."""
    before = phrases.without("exit_before_aside", pronoun.string[: pronoun.start()]).rstrip(" ,(?-")
    before = pronoun.string[: len(before)]
    named: list[tuple[int, _Reader, Group]] = []
    for article in phrases.each("article", before):
        reader = _Reader(before, article.start(), phrases)
        if not (named and article.start() < named[-1][1].position) and (things := reader.things()):
            named.append((article.start(), reader, things))
    named = [it for it in named if phrases.opens("indefinite", before[it[0] :])] or named
    if not named or (len(named) > 1 and named[-1][1].position < len(before)):
        return None
    _, reader, things = named[-1]
    others = phrases.without("if_you_wish", before + pronoun.string[pronoun.end() :])
    return Demand(things, "aside", not (reader.take("detail") or phrases.find("other_condition", others)))


def _used(text: str, start: int, phrases: Phrases) -> Demand | None:
    reader = _Reader(text, start, phrases)
    things = reader.things()
    is_whole = not (phrases.find("other_condition", text) or phrases.find("either", text[reader.position :]))
    if things is None:
        return None
    return Demand(things, "aside" if all(it.kind == "trait" for it in things.things()) else "use", is_whole)


class _Reader:
    def __init__(self, text: str, position: int, phrases: Phrases) -> None:
        self._text, self._phrases = text, phrases
        self.position = position + text.startswith(" ", position)

    def take(self, name: str) -> re.Match[str] | None:
        if found := self._phrases.opens(name, self._text[self.position :]):
            self.position += found.end()
            self.position += self._text.startswith(" ", self.position)
        return found

    def clauses(self) -> Group | None:
        """None if there is a way to meet them with nothing, as in "If you have a rope or wish to jump"."""
        ways: list[list[Group]] = [[]]
        joint, end = None, self.position
        for _ in range(_MOST_PARTS):
            if (clause := self._clause()) is None:
                break
            if joint and self._phrases.find("either", joint[0]):
                ways.append([])
            ways[-1] += [clause] if clause.parts else []
            end = self.position
            if not (joint := self.take("next_clause")):
                break
        self.position = end
        return Group("or", tuple(Group("and", tuple(it)) for it in ways)) if all(ways) else None

    def _clause(self) -> Group | None:
        """With no parts if it asks nothing of the hero."""
        if self.take("asks_nothing"):
            return Group("and", ())
        is_lacked = bool(self.take("lacks_rank"))
        if is_lacked or self.take("has_rank"):
            start, rank = self.position, self.take("rank")
            self.take("beside_rank")
            title = rank and Thing(rank[0], "rank", start, start + rank.end(), is_a_noun=True)
            return Group("and", (title,), is_lacked) if title else None
        is_lacked = bool(self.take("lacks"))
        things = self.things() if is_lacked or self.take("has") else None
        return replace(things, is_lacked=is_lacked) if things else None

    def things(self) -> Group | None:
        """A comma stands for the last "and" or "or" of its list, and "and" binds more tightly than "or"."""
        if (first := self._thing(None)) is None:
            return None
        listed, count, end = [("", first)], 1, self.position
        while len(listed) < _MOST_PARTS and (joint := self.take("next_thing")):
            if (thing := self._thing(listed[-1][1])) is None:
                break
            if joint[0] == ",":
                listed.append(("", thing))
            else:
                listed.append(("or" if self._phrases.find("either", joint[0]) else "and", thing))
                count, end = len(listed), self.position
        self.position, listed = end, listed[:count]
        comma = "or" if any(joint == "or" for joint, _ in listed) else "and"
        ways: list[list[Thing]] = [[first]]
        for word, thing in listed[1:]:
            if (word or comma) == "or":
                ways.append([])
            ways[-1].append(thing)
        return Group("or", tuple(Group("and", tuple(it)) for it in ways))

    def _thing(self, earlier: Thing | None) -> Thing | None:
        follows_a_trait = earlier and earlier.kind == "trait"
        is_same_kind = follows_a_trait and self.take("same_trait")
        self.take("preposition")
        article = self.take("article")
        start = self.position
        if word := self.take("named_codeword"):
            self.take("beside_thing")
            name = f"{self._phrases.names['codeword']} {word['word']}"
            return Thing(name, "codeword", start + word.start("word"), start + word.end("word"), True)
        is_trait = bool(self.take("trait") or is_same_kind or (follows_a_trait and not article))
        start, words = self.position, self.take("thing")
        if words is None:
            return None
        name = self._phrases.without("trait_after", words[0]).rstrip()
        self.take("beside_thing")
        kind: Literal["item", "trait"] = "trait" if is_trait or name != words[0] else "item"
        return Thing(name, kind, start, start + len(name), bool(article) or kind == "trait")
