"""The paragraphs that no way to victory goes round: its dominators, in the graph of links."""

from turnto.analysis.explain.decisions import VICTORY
from turnto.core.instructions import End
from turnto.core.story import OPENING, Story
from turnto.graphs import distances
from turnto.parsing.dataflow import flows_of

WON = ""


def unavoidable(story: Story) -> set[str]:
    """Conditions are left aside, so it holds of all possible games, and may not be all that does."""
    links = {name: [it for flow in flows_of(story, name) for it in flow.routines] for name in story.code}
    for name, code in story.code.items():
        links[name] += [WON] * (End(VICTORY) in code)
    links[OPENING] += [name for name in story.code if name not in story.titles]  # As to use an item.
    depths = distances([OPENING], lambda name: links.get(name, ()))
    if WON not in depths:
        return set()
    parents = {to: name for name in depths for to in links.get(name, ()) if depths[to] == depths[name] + 1}
    way = {WON: depths[WON]}
    while (name := next(reversed(way))) != OPENING:
        way[parents[name]] = depths[name] - 1
    # Walk that one way. A paragraph of it can be avoided if a side road from before it joins it further on.
    found, farthest = set(), 0
    for name, rank in reversed(way.items()):
        if rank == farthest:
            found.add(name)
        ends = distances(links.pop(name, ()), lambda it: () if it in way else links.pop(it, ()))
        farthest = max([farthest, *(way[it] for it in ends if it in way)])
    return found & story.titles.keys()
