"""A story cut down to one rule: it goes straight there, and each way out of the rule is an ending."""

from collections.abc import Hashable, Mapping
from dataclasses import replace

from turnto.analysis.liveness import names_read
from turnto.core import slots
from turnto.core.encounter import LOSE
from turnto.core.expressions import Slot
from turnto.core.instructions import (
    Assign,
    Branch,
    End,
    Goto,
    Instruction,
    Jump,
    Offer,
    Perish,
    Play,
    Return,
    Throw,
)
from turnto.core.story import OPENING, Story
from turnto.graphs import distances
from turnto.parsing.book import RuleSite
from turnto.parsing.dataflow import flows_of, ranges_of

DEATH = "death"
ELSEWHERE = "→ "
"""Starts the ending for a way out that the rule does not list, such as an `at_min`."""


def isolate(story: Story, site: RuleSite, labels: Mapping[str, str]) -> Story:
    """`labels` gives the ending for each result. A plain roll on a table is left with no hero."""
    death = LOSE if site.word == "fight" and LOSE not in site.listed else DEATH
    read, needs_no_hero = names_read(_code_of(story, site)), is_pure_chance(story, site)
    story = _with_endings(story, site, labels, death)
    code = story.code[site.paragraph]
    code[: site.entry] = _lead_in(code[: site.entry], read & story.variables.keys())
    if needs_no_hero:
        story = replace(story, rules=None, code=story.code | {OPENING: [Goto(site.paragraph)]})
    return _pruned(story, site, death)


def is_pure_chance(story: Story, site: RuleSite) -> bool:
    """Whether it is a roll on a table that reads nothing but its own dice."""
    rule = _code_of(story, site)
    thrown = {name for step in rule if isinstance(step, Throw) for name in ranges_of(step)}
    return site.word == "roll" and names_read(rule) <= {slots.ROLL, *thrown}


def likeness(story: Story, site: RuleSite) -> Hashable:
    """Equal for rules whose code is the same but for its place, and which nothing above them can change."""
    code = _code_of(story, site)
    if not code or names_read(code) & story.variables.keys():
        return site.span

    def within(address: int) -> int:
        return min(address - site.entry, len(code))

    def placeless(step: Instruction) -> object:
        match step:
            case Play():
                return replace(step, outcomes={result: within(to) for result, to in step.outcomes.items()})
            case Branch():
                return step.condition, within(step.otherwise)
        return within(step.address) if isinstance(step, Jump) else step

    outcomes = {result: within(address) for result, address in site.outcomes.items()}
    return repr([site.word, site.listed, outcomes, *map(placeless, code)])


def _code_of(story: Story, site: RuleSite) -> list[Instruction]:
    return story.code[site.paragraph][site.entry : max(site.outcomes.values(), default=0)]


def _with_endings(story: Story, site: RuleSite, labels: Mapping[str, str], death: str) -> Story:
    """A result ends the story at once. An event is played, and ends it only if it leaves the fight."""
    code, exits = list(story.code[site.paragraph]), dict(story.exits)
    fight = next((step for step in _code_of(story, site) if isinstance(step, Play) and step.fight), None)
    events: dict[int, str] = {}
    for result, address in site.outcomes.items():
        befalls = code[address - 1]
        if site.word == "fight" and fight and result not in fight.outcomes and isinstance(befalls, Branch):
            events |= dict.fromkeys(range(address, befalls.otherwise), labels[result])
        else:
            code[address] = End(labels[result])
    results = set(site.outcomes.values()) - events.keys()
    for address, step in enumerate(story.code[site.paragraph]):
        if address < site.entry or address in results:
            continue
        match step:
            case Offer():
                way = exits[step.exit]
                exits[step.exit] = replace(way, target=site.paragraph, address=way.address or len(code))
                code.append(End(events.get(address, ELSEWHERE + way.target)))
            case Goto(unwind=False) | Return() | End() if address in events:
                code[address] = End(events[address])
            case Return():
                code[address] = End(ELSEWHERE + (step.to or "@return"))
            case _:
                code[address] = _ended(step, death, called=False)
    return replace(story, code=story.code | {site.paragraph: code}, exits=exits, uses=[])


def _ended(step: Instruction, death: str, called: bool) -> Instruction:
    """A paragraph that was `called` may turn to others before it returns."""
    if isinstance(step, Goto) and (step.unwind or not called):
        return End(ELSEWHERE + step.paragraph)
    return End(death) if isinstance(step, Perish) else step


def _pruned(story: Story, site: RuleSite, death: str) -> Story:
    """With no paragraph but those that the rule calls, so that rating it costs the same in any book."""
    kept: dict[str, list[Instruction]] = {}
    cut = replace(story, code=kept)

    def keep(routine: str) -> list[str]:
        code = story.code[routine]
        if routine == OPENING:
            kept[routine] = [Goto(site.paragraph) if step == Goto(story.start) else step for step in code]
        else:
            kept[routine] = [_ended(step, death, called=routine in story.titles) for step in code]
        return [target for flow in flows_of(cut, routine) for target in flow.routines if target in story.code]

    distances([routine for routine in story.code if routine not in story.titles], keep)
    return cut


def _lead_in(above: list[Instruction], variables: frozenset[str]) -> list[Instruction]:
    """Of what stands above the rule, only what sets the variables that it reads, such as a difficulty."""
    places = [Slot(name) for name in variables]
    settings = [step for step in above if isinstance(step, Assign) and step.place in places]
    dice = names_read(settings)
    entry = len(above)

    def kept(address: int, step: Instruction) -> Instruction:
        match step:
            case Branch():
                return replace(step, otherwise=min(step.otherwise, entry))
            case Jump() if step.address > address:
                return Jump(min(step.address, entry))
            case Throw() if step.slot in dice:
                return step
        return step if step in settings else Jump(address + 1)

    return [kept(address, step) for address, step in enumerate(above)]
