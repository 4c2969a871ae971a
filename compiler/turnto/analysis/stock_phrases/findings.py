"""What the recogniser finds, and what it needs to know of the book's rule system."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from turnto.analysis.stock_phrases.phrases import Phrases
from turnto.analysis.stock_phrases.sentences import Sentence, fold

Kind = Literal["change", "meal", "item", "guard", "ending", "need", "test", "roll", "fight", "special"]
USUAL_HUNGER = "3"
"""What a missed meal costs in a book that fights by a table."""
UNKNOWN_FIGHT = "@fight …"
"""What is suggested for a fight whose foe has no figures that can be read."""


@dataclass(eq=False, slots=True)
class Finding:
    """A rule that a sentence states."""

    kind: Kind
    sentence: Sentence
    directive: str
    """What plays it, in one line or several."""
    sure: bool = True
    """False where the directive is only a suggestion."""
    subject: str = ""
    """The score that changes."""
    outcomes: "list[tuple[str, list[Step]]]" = field(default_factory=list)
    """Each label, or each arm of an `@if`, with the sentences that go under it."""
    choice: list[Sentence] = field(default_factory=list)
    """For a need, the sentences that become its choice."""
    is_rolled: bool = False
    """For a change: its amount is the result of a throw."""


Step: TypeAlias = Sentence | Finding


def step_lists(steps: list[Step]) -> Iterator[list[Step]]:
    """These steps, and those of every outcome among them."""
    yield steps
    for step in steps:
        if isinstance(step, Finding):
            for _, inner in step.outcomes:
                yield from step_lists(inner)


def findings_in(steps: list[Step]) -> list[Finding]:
    return [step for each in step_lists(steps) for step in each if isinstance(step, Finding)]


def sentences_in(steps: list[Step]) -> list[Sentence]:
    everything = (step for each in step_lists(steps) for step in each)
    return [it for step in everything for it in (step.choice if isinstance(step, Finding) else [step])]


@dataclass(frozen=True)
class Spelling:
    """How a rule system writes what the phrases say. An empty field is something that it lacks."""

    scores: Mapping[str, str] = field(default_factory=dict)
    """From a meaning in the phrases' `score` table to the system's name."""
    health: str = ""
    foe: str = ""
    test: str = ""
    saving_roll: str = ""
    in_turn: str = ""
    attack: str = ""
    immune: str = ""
    unhurt: str = ""
    doubled: str = ""
    """For a foe who loses twice as much."""
    times_modifiers: bool = False
    """A modifier can be given `for 2 rounds`."""
    wound: str = ""
    """What follows a foe's figures if its blows cost more than usual."""
    meal: str = "@if has(meal)\n@take meal\n@else\n@damage {penalty}\n@endif"
    unbounded: tuple[str, ...] = ()
    """The scores that have no permanent value beside the current one."""

    @property
    def has_own_meal(self) -> bool:
        """Its rulebook says what a missed meal costs, and spares a hunter."""
        return "{penalty}" not in self.meal


SPELLINGS = {
    "skill-stamina": Spelling(
        {"skill": "skill", "stamina": "stamina", "luck": "luck"},
        health="stamina",
        foe='"{name}" SKILL {skill} STAMINA {stamina}',
        test="@save {score}",
        in_turn="in turn",
        attack="attack {amount}",
        wound=" DAMAGE {amount}",
    ),
    "tunnels-and-trolls": Spelling(
        {"luck": "LK", "strength": "STR", "constitution": "CON", "dexterity": "DEX", "speed": "SPD"}
        | {"intelligence": "IQ", "wizardry": "WIZ", "charisma": "CHR"},
        health="CON",
        foe='"{name}" MR {rating}',
        saving_roll="@save {score} level {level}",
        in_turn="in turn",
    ),
}
PICKS = Spelling(
    {"skill": "combat_skill", "stamina": "endurance"},
    health="endurance",
    foe='"{name}" combat_skill {skill} endurance {stamina}',
    attack="skill {amount}",
    immune="immune",
    unhurt="harm 0",
    doubled="blows 2",
    times_modifiers=True,
    meal="@meal",
    unbounded=("combat_skill",),
)
"""That of the rulebook which comes with a book that fights by a table."""


@dataclass(frozen=True)
class Vocabulary:
    phrases: Phrases
    spelling: Spelling
    conditions: Mapping[str, str] = field(default_factory=dict)
    """From the folded name of each item or trait that a reader can get, to `has(key)` or `knows(id)`."""
    loosely_kept: frozenset[str] = frozenset()
    """The conditions on things that the hero may lose, or come by, with no directive to say so."""
    hunger: str = ""
    """What a missed meal costs, where only the preface says."""
    flight: str = ""
    """What it costs to flee, where only the preface says."""

    def score(self, words: str) -> str | None:
        return self.spelling.scores.get(self.phrases.meaning("score", words))

    def scores_in(self, text: str) -> list[str]:
        """The system's, and then the book's own."""
        usual = (self.score(it[0]) for it in self.phrases.each("score", text))
        own = (self.spelling.scores.get(word) for word in re.findall(r"\w+", text))
        return [*dict.fromkeys(filter(None, (*usual, *own)))]

    def with_scores(self, labels: Mapping[str, str]) -> "Vocabulary":
        """With a book's own scores, which are variables. Each has its label under its name."""
        own = {self.phrases.meaning("score", fold(label)): name for name, label in labels.items()}
        scores, unbounded = {**own, **self.spelling.scores}, (*self.spelling.unbounded, *labels)
        return replace(self, spelling=replace(self.spelling, scores=scores, unbounded=unbounded))

    def is_negated(self, words: re.Match[str]) -> bool:
        """By one of the three words before them."""
        return bool(self.phrases.find("negation", " ".join(words.string[: words.start()].split()[-3:])))

    def sign(self, verb: str) -> int:
        return -1 if verb == "-" or self.phrases.meaning("change", verb) == "loses" else 1

    def number(self, words: str) -> str:
        return self.phrases.meaning("number", words)
