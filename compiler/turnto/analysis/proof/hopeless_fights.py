"""Fights that bar every way to victory, and that a ready-made hero all but never wins."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from turnto.analysis.odds.isolation import ELSEWHERE, isolate
from turnto.analysis.playtest.default_policy import DefaultPolicy, own_options
from turnto.analysis.proof.model.cfg import ControlFlowGraph, Kind, Node
from turnto.core.dice import seeded
from turnto.core.effects import Join
from turnto.core.encounter import FLEE, WIN
from turnto.core.expressions import Binary, Constant
from turnto.core.instructions import Apply, Assign, Goto, Instruction, Play
from turnto.core.run import started
from turnto.core.slots import HERO
from turnto.core.story import OPENING, Story
from turnto.graphs import distances
from turnto.messages import message
from turnto.parsing.book import Book, RuleSite
from turnto.parsing.diagnostics import Diagnostic
from turnto.systems.common.board.choices import AUTO_FIGHT
from turnto.systems.rulebook.fight import LAST_ROUND, FightRule

FIRST_GAMES = 10
GAMES = 3000
"""A hero who wins once in a thousand loses them all one time in twenty."""
FEWEST_GAMES = 300
WORK = 200_000
"""For one hero in one fight, in events. Past it, and past the fewest games, the warning gives its count."""
BOARD_EVENT = 15
LONGEST_GAME = 200
PREPARED = "@prepared"


def hopeless_fights(book: Book, cfg: ControlFlowGraph) -> Iterator[Diagnostic]:
    sampler = _FightSampler(book)
    stalemates = list(_stalemates(book, sampler))
    for site in stalemates:
        cause = message("rulebook.stalemate", paragraph=site.paragraph, rounds=LAST_ROUND)
        yield Diagnostic("hopeless-fight", site.span, cause, paragraph=site.paragraph)
    if not book.story.heroes or not _can_win(cfg):
        return
    party = book.meanings.party
    for site in book.source_map.rules:
        fights = [it for it in book.story.code[site.paragraph] if isinstance(it, Play) and it.fight]
        # Foes who keep their wounds may be worn down over several visits.
        if site.word != "fight" or not fights or site in stalemates or any(it.wounds for it in fights):
            continue
        heroes = party[:1] or book.story.heroes
        losers = [hero for hero in heroes if sampler.defeats(site, hero, FIRST_GAMES)]
        if not losers or _can_win(cfg, site):
            continue
        if lost := {hero: games for hero in losers if (games := sampler.defeats(site, hero, GAMES))}:
            names, games = [book.story.heroes[hero] for hero in party or lost], min(lost.values())
            cause = message("proof.hopeless-fight", paragraph=site.paragraph, heroes=names)
            if games < GAMES:
                cause = message("proof.fight-never-won", paragraph=site.paragraph, heroes=names, games=games)
            fix = message("proof.hopeless-fight-fix")
            yield Diagnostic("hopeless-fight", site.span, cause, fix, paragraph=site.paragraph)


def _stalemates(book: Book, sampler: "_FightSampler") -> Iterator[RuleSite]:
    """A rulebook's fight is lost after its last round, so the proof counts on its ending. No reader would."""
    for site in book.source_map.rules:
        rules = (it.rule for it in book.story.code[site.paragraph][site.entry :] if isinstance(it, Play))
        rule = next(rules, None) if site.word == "fight" else None
        if isinstance(rule, FightRule) and not rule.encounter.flee:
            heroes = book.meanings.party[:1] or book.story.heroes or [""]
            if any(sampler.drags_on(site, hero) for hero in heroes):
                yield site


def _can_win(cfg: ControlFlowGraph, lost: RuleSite | None = None) -> bool:
    """Whether some way leads to a victory, conditions aside, without winning that fight."""

    def successors(node: Node) -> list[Node]:
        _, routine, address = node.position
        barred = lost is not None and routine == lost.paragraph and lost.entry <= address < lost.outcomes[WIN]
        return [edge.target for edge in node.edges if not (barred and edge.outcome == WIN)]

    return any(node.kind is Kind.VICTORY for node in distances([cfg.start], successors))


class _FightSampler:
    """Plays a fight alone: with the hero as made, and with all that the book has to give."""

    def __init__(self, book: Book) -> None:
        self._story = book.story
        self._policy = DefaultPolicy(book)
        routines = (code for routine, code in book.story.code.items() if routine != OPENING)
        self._gains = [step for code in routines for step in code if _is_gain(step)]

    def drags_on(self, site: RuleSite, hero: str) -> bool:
        """Whether none of the first games is over by the time that a reader would have given up."""
        stories = self._stories(site)
        games = (self._play(stories[seed % 2], site, hero, seed, seed % 4 < 2) for seed in range(FIRST_GAMES))
        return not any(ending for ending, _ in games)

    def _stories(self, site: RuleSite) -> tuple[Story, Story]:
        plain = isolate(self._story, site, {result: result for result in site.outcomes})
        there = Goto(site.paragraph)
        opening = [Goto(PREPARED) if step == there else step for step in plain.code[OPENING]]
        code = plain.code | {OPENING: opening, PREPARED: [*self._gains, there]}
        return plain, replace(plain, code=code, uses=self._story.uses)

    def defeats(self, site: RuleSite, hero: str, games: int) -> int:
        """How many games were played and all lost. 0 as soon as one is won."""
        stories = self._stories(site)
        work = 0
        for seed in range(games):
            if work > WORK and seed >= FEWEST_GAMES:
                return seed
            # Half are fought with weapons alone, since advice is sometimes to run.
            ending, spent = self._play(stories[seed % 2], site, hero, seed, advised=seed % 4 < 2)
            if ending == WIN:
                return 0
            work += spent
        return games

    def _play(self, story: Story, site: RuleSite, hero: str, seed: int, advised: bool) -> tuple[str, int]:
        run, rng = started(story, seeded(seed, [])), Random(seed)
        weight = 1
        # Where the book gives no way back, slipping past the foes is a win.
        shunned = FLEE if FLEE in site.outcomes else None
        for _ in range(LONGEST_GAME):
            if run.ask is None or not (own := [option.key for option in own_options(run.ask)]):
                break
            uses = [option.key for option in run.ask.options if option.kind == "use" and rng.random() < 0.5]
            weight = BOARD_EVENT if AUTO_FIGHT in own else weight
            advice = [self._policy.play_rule(run, run.ask, own_options(run.ask), rng)] if advised else []
            keys = [HERO + hero, *uses, *advice, AUTO_FIGHT, run.ask.default, *own]
            run.answer(next((key for key in keys if key != shunned and run.resolve(key)), own[0]))
        is_at_an_exit = run.ask is not None and not own_options(run.ask)
        return ELSEWHERE if is_at_an_exit else run.table.state.ending, weight * len(run.table.events)


def _is_gain(instruction: Instruction) -> bool:
    match instruction:
        case Assign(place, Binary("+", same, Constant(int(amount)))):
            return place == same and amount > 0
        case Assign(_, Constant(True)) | Apply(Join()):
            return True
    return False
