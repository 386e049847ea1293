"""Options to the bottlenecks of the fastest variable, by betweenness (Şimşek and Barto 2009)."""

from functools import lru_cache, partial
from typing import Any

import networkx

from hrl_control.planners.discovery.planner import Discovering
from hrl_control.planners.hierarchy.graph import Node
from hrl_control.planners.hierarchy.language import always
from hrl_control.planners.planner import Facts

PROMINENCE = 2.5  # times the mean
SOURCES = 300  # of the shortest paths, if there are more places than this


class Bottleneck(Discovering):
    """The root chooses among the sub-goals, and the options to the doorways of its room."""

    def _design(self) -> tuple[list[Node], list[str]]:
        variable = self.by_pace()[0]
        moves = [each for each in self.log.values() if each.changes(variable)]
        ways = {tuple(sorted((m.seen.facts[variable], m.after.facts[variable]))) for m in moves}
        subgoals = {name: always(index) for name, index in self.subgoals.items()}
        used = sorted({each.step.subgoal for each in moves})
        movers = {self.problem.subgoal_names[index]: always(index) for index in used}
        options = [
            Node(
                f"to {variable}={door}",
                movers,
                [variable],
                when=partial(_among, variable, rooms),
                until=partial(_among, variable, {door}),
            )
            for door, rooms in doorways(tuple(sorted(ways))).items()
        ]
        children = subgoals | {option.name: always(option) for option in options}
        root = Node("root", children, self.problem.variables)
        return [*options, root], [option.name for option in options]


@lru_cache(maxsize=1)
def doorways(ways: tuple[tuple[Any, ...], ...]) -> dict[Any, set[Any]]:
    """Return each doorway with the places of the rooms beside it, their other doorways included.

    A doorway carries more shortest paths for each of its ways than any neighbour does.
    """
    graph = networkx.Graph(ways)
    sources = SOURCES if len(graph) > SOURCES else None
    paths = networkx.betweenness_centrality(graph, sources, seed=0)
    load = {place: paths[place] / graph.degree[place] for place in graph}
    least = PROMINENCE * sum(load.values()) / max(len(load), 1)
    doors = [p for p in graph if load[p] > max(least, *(load[other] for other in graph[p]))]
    rooms = list(networkx.connected_components(graph.subgraph(set(graph) - set(doors))))
    rooms = [room | networkx.node_boundary(graph, room) for room in rooms]
    return {door: set().union(*(room for room in rooms if door in room)) for door in sorted(doors)}


def _among(variable: str, values: set[Any], facts: Facts) -> bool:
    return facts[variable] in values
