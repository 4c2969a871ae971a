"""Actions on the hero's sheet, as moves that lead from a prompt back to it."""

from collections.abc import Iterator, Mapping, Sequence

from turnto.algebra import substituted
from turnto.analysis.proof.model.cfg import Edge, Node
from turnto.analysis.proof.model.hero_abstraction import HeroAbstraction
from turnto.analysis.proof.model.progress import WOUNDS
from turnto.analysis.proof.model.terms import FALSE, TRUE, Vocabulary, all_of, any_of
from turnto.core.expressions import Expr
from turnto.core.story import Story
from turnto.systems.forecast import SheetAction


class SheetModel:
    def __init__(
        self, story: Story, vocabulary: Vocabulary, heroes: HeroAbstraction, actions: Sequence[SheetAction]
    ) -> None:
        self._heroes = heroes
        self._alone = not (heroes.several or heroes.outlives_death)
        self._actions = [
            (action, vocabulary.condition(action.possible), vocabulary.condition(action.sure))
            for action in actions
        ]
        self._opens: dict[str, list[Expr]] = {exit_id: [] for exit_id in story.exits}
        """For each exit, when one action surely opens it."""
        for action, _, sure in self._actions:
            if self._alone and not action.spends and sure != FALSE:
                values: dict[Expr, Expr] = {change.place: change.low for change in action.changes}
                for exit_id, way in story.exits.items():
                    if way.condition is not None:
                        after = vocabulary.condition(substituted(way.condition, values))
                        self._opens[exit_id].append(all_of([sure, after]))

    def moves(self, node: Node, at_ease: Expr, in_a_fight: bool) -> Iterator[Edge]:
        """A system may close the sheet during a fight, even where an event offers exits."""
        for action, possible, sure in self._actions if at_ease != FALSE else ():
            if not self._alone:
                possible, sure = TRUE, FALSE
            puts = self._heroes.act(list(action.changes))
            sure = FALSE if in_a_fight else TRUE if sure == possible else sure
            heals = any(change.place == self._heroes.health for change in action.changes)
            progress = {WOUNDS: False} if heals else {}
            yield Edge(
                node, node, all_of([at_ease, possible]), puts, sure=sure, sheet=True, progress=progress
            )

    def may_open(self, gathered: Mapping[str, Expr], in_a_fight: bool) -> Expr:
        """When closed exits are no soft lock, or not yet: what an action spends runs out in the end."""
        if in_a_fight or not self._alone:
            return FALSE
        spending = any_of(sure for action, _, sure in self._actions if action.spends)
        return any_of(
            all_of([offered, any_of([spending, *self._opens[way]])]) for way, offered in gathered.items()
        )
