"""A fight that its own events interrupt, and to which the reader is then sent back."""

from turnto.analysis.stock_phrases.findings import Step, findings_in, sentences_in
from turnto.importers.routes import Routes

_LONGEST_DETOUR = 3
_ENDS = ("win", "lose", "flee")


def keep_wounds(id: str, steps: list[Step], routes: Routes) -> None:
    """Or else the foe would be whole again at each return."""
    for fight in (it for it in findings_in(steps) if it.kind == "fight" and it.sure):
        events = (told for label, told in fight.outcomes if not label.startswith(_ENDS))
        reached = {exit for told in events for sentence in sentences_in(told) for exit in sentence.exits}
        for _ in range(_LONGEST_DETOUR):
            reached |= {exit for it in reached for exit in routes.exits.get(it, ())}
        if id in reached:
            terms = fight.directive.rpartition('"')[2]
            fight.directive += ", wounds kept" if " with " in terms else " with wounds kept"
