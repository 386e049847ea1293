"""MAXQ-Q (Dietterich 2000), and its cooperative form (Ghavamzadeh, Mahadevan and Makar 2006).

    Q(i, s, a) = V(a, s) + C(i, s, a)        V(i, s) = Q(i, s, a*)

A subtask with a pseudo-reward keeps a second completion C~, which includes it and decides a*.
One whose children are all sub-goals keeps V + C~ as one number, so that replay can solve it.
"""

from collections.abc import Mapping, Sequence

from hrl_control.core.errors import about, unknown
from hrl_control.planners.declarations import Hierarchy, Subtask
from hrl_control.planners.hierarchy.graph import Frame, GraphPlanner, Node
from hrl_control.planners.hierarchy.language import Scope, build, fact_names, split_call
from hrl_control.planners.planner import Step
from hrl_control.planners.tabular.planner import Seen
from hrl_control.planners.tabular.table import Attempt, Entry

RECENT = 40  # states of a child's run that are updated beside its first, which bounds the time

Pair = tuple[float, float]
"""With the pseudo-reward, and without it."""


class MaxQ(GraphPlanner):
    def _declare(self, hierarchy: Hierarchy) -> None:
        problem = self.problem
        self.nodes = build(problem, "subtasks", hierarchy.subtasks, lambda s: s.children, _node)
        with about("hierarchy.leaves"):
            for name in hierarchy.leaves.keys() - self.subgoals:
                raise unknown("sub-goal", name, self.subgoals)
            self._leaves = [fact_names(problem, hierarchy.leaves.get(n)) for n in self.subgoals]
        self._lowest = {node for node in self.nodes if node.children.keys() <= self.subgoals.keys()}

    def _values(self, node: Node, seen: Seen) -> Mapping[str, float]:
        return {label: own for label, (own, _) in self._qualities(node, seen, {}).items()}

    def _learn_step(self, nodes: Sequence[Node], seen: Seen, step: Step, after: Seen) -> None:
        name, discount = self.problem.subgoal_names[step.subgoal], self._trail[-1].discount
        self._update(self._leaf(step.subgoal, seen), name, step.reward)
        for node in nodes:
            if name in node.choices(seen):
                self._complete(node, name, seen, discount, rest := self._rest(node, step, after))
                if node in self._lowest:
                    goes_on = not step.terminal and node.choices(after)
                    reward = step.reward + (0 if goes_on else discount * rest[0])
                    next_row = self._whole(node, after) if goes_on else None
                    taken = Attempt(self._whole(node, seen), name, reward, discount)
                    self.table.learn(taken, next_row)

    def _learn_call(self, parent: Node, frame: Frame, step: Step, after: Seen) -> None:
        """Every state that the child passed is one from which it could have been called."""
        rest, discount, trail = self._rest(parent, step, after), 1.0, self._trail[frame.start :]
        for age, each in enumerate(reversed(trail), 1):
            discount *= each.discount
            wanted = age <= RECENT or age == len(trail)
            if wanted and parent.choices(each.seen).get(frame.label) is frame.node:
                self._complete(parent, frame.label, each.seen, discount, rest)

    def _rest(self, node: Node, step: Step, after: Seen) -> Pair:
        """Return what a subtask has yet to earn after a step."""
        if step.terminal or not node.choices(after):
            return node.pseudo_reward * (step.success or node.until(after.facts)), 0.0
        return max(self._qualities(node, after, {}).values())

    def _complete(self, node: Node, label: str, seen: Seen, discount: float, rest: Pair) -> None:
        row = self._row(node, label, seen)
        if node.pseudo_reward:
            self._update(f"{row} for its parents", label, discount * rest[1])
        if node not in self._lowest:
            self._update(row, label, discount * rest[0])

    def _qualities(self, node: Node, seen: Seen, values: dict[Node, float]) -> dict[str, Pair]:
        """`values` holds V of the subtasks that have been met, which several parents may share."""
        qualities = {}
        whole = self.table.values(self._whole(node, seen)) if node in self._lowest else {}
        for label, child in node.choices(seen).items():
            if isinstance(child, int):
                value = self._read(self._leaf(child, seen), label, 0)
            elif (known := values.get(child)) is None:
                value = values[child] = max(self._qualities(child, seen, values).values())[1]
            else:
                value = known
            row = self._row(node, label, seen)
            own = whole[label] if whole else value + self._read(row, label, self.table.untried)
            plain = value + self._read(f"{row} for its parents", label, 0)
            qualities[label] = own, plain if node.pseudo_reward else own
        return qualities

    def _row(self, node: Node, label: str, seen: Seen) -> str:
        row = f"{node.name}: {seen.key(node.sees_after.get(label, node.sees))}"
        return (
            f"{row} beside {seen.others}" if node.cooperative and self.settings.cooperate else row
        )

    def _whole(self, node: Node, seen: Seen) -> str:
        return self.table.row(self._row(node, "", seen), node.choices(seen))

    def _leaf(self, subgoal: int, seen: Seen) -> str:
        return f"reward: {seen.key(self._leaves[subgoal])}"

    def _read(self, row: str, label: str, untried: float) -> float:
        entries = self.table.rows.get(row)
        return entries[label].value if entries and label in entries else untried

    def _update(self, row: str, label: str, target: float) -> None:
        entry = self.table.rows.setdefault(row, {}).setdefault(label, Entry())
        self.table.update(entry, target)
        entry.reward = entry.value  # Replay leaves it so.


def _node(name: str, given: Subtask, scope: Scope[Node]) -> Node:
    node = Node.declared(name, given, scope, pseudo_reward=given.pseudo_reward)
    node.cooperative = given.cooperative
    for text, facts in given.sees_after.items():
        labels = [each for each in node.children if text in (each, split_call(each)[0])]
        if not labels:
            raise unknown("child in sees_after,", text, node.children)
        node.sees_after = {
            **node.sees_after,
            **dict.fromkeys(labels, fact_names(scope.problem, facts)),
        }
    return node
