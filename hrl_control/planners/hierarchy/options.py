"""Options (Sutton, Precup and Singh 1999), by SMDP and intra-option Q-learning.

An option without a policy learns one as the root does, and earns the success reward at its goal.
"""

from collections.abc import Callable, Mapping, Sequence

from hrl_control.core.errors import UserError, unknown
from hrl_control.planners.declarations import Hierarchy, Option
from hrl_control.planners.hierarchy.graph import Frame, GraphPlanner, Node
from hrl_control.planners.hierarchy.language import Scope, build
from hrl_control.planners.planner import Facts, Step
from hrl_control.planners.tabular.planner import Seen
from hrl_control.planners.tabular.table import Attempt


class Options(GraphPlanner):
    def _declare(self, hierarchy: Hierarchy) -> None:
        self.nodes = build(self.problem, "options", hierarchy.options, lambda o: o.children, _node)

    def _values(self, node: Node, seen: Seen) -> Mapping[str, float]:
        return self.table.values(self._row(node, seen))

    def _learn_step(self, nodes: Sequence[Node], seen: Seen, step: Step, after: Seen) -> None:
        outcome = step.reward, self.settings.gamma**step.seconds, None if step.terminal else after
        for node in nodes:
            for label, child in node.choices(seen).items():
                if child == step.subgoal:
                    self._update(node, seen, label, *outcome)
                elif isinstance(child, Node) and self._would_take(child, seen, step.subgoal):
                    same = child.choices(after) and node.choices(after).get(label) is child
                    goes_on = 1 - child.ends(after.facts) if same else 0
                    self._update(node, seen, label, *outcome, goes_on)

    def _learn_call(self, parent: Node, frame: Frame, step: Step, after: Seen) -> None:
        reward, discount, trail = 0.0, 1.0, self._trail[frame.start :]
        for each in trail:
            reward, discount = reward + discount * each.reward, discount * each.discount
        self._update(
            parent, trail[0].seen, frame.label, reward, discount, None if step.terminal else after
        )

    def _would_take(self, option: Node, seen: Seen, subgoal: int) -> bool:
        """Only a Markov option can learn from one step: one whose next step the state decides."""
        choices = option.choices(seen)
        markov = not (option.timeout or option.in_order)
        if not (self.settings.intra_option and markov and subgoal in choices.values()):
            return False
        if len(choices) == 1:
            return True
        values = self._values(option, seen)
        return choices[max(values, key=values.__getitem__)] == subgoal

    def _update(
        self,
        node: Node,
        seen: Seen,
        label: str,
        reward: float,
        discount: float,
        after: Seen | None,
        goes_on: float = 0.0,
    ) -> None:
        if node.policy or node.in_order:
            return
        if after and node.until(after.facts):
            reward += discount * self.settings.success_reward
        next_row = self._row(node, after) if after and node.choices(after) else None
        self.table.learn(Attempt(self._row(node, seen), label, reward, discount), next_row, goes_on)

    def _row(self, node: Node, seen: Seen) -> str:
        return self.table.row(f"{node.name}: {seen.key(node.sees)}", node.choices(seen))


def _node(name: str, given: Option, scope: Scope[Node]) -> Node:
    node = Node.declared(name, given, scope, in_order=given.in_order, timeout=given.timeout)
    node.ends = scope.test(given.ends)
    if given.policy is not None:
        node.policy = _policy(given.policy, node, scope)
    return node


def _policy(given: object, node: Node, scope: Scope[Node]) -> Callable[[Facts], str | None]:
    def checked(label: str | None) -> str | None:
        if label is not None and label not in node.children:
            raise unknown(f"child in the policy of {node.name},", label, node.children)
        return label

    if callable(given):
        function = scope.function(given)
        return lambda facts: checked(function(facts))
    if not isinstance(given, dict):
        raise UserError(f"a policy looks like {{child: condition}}, not {given!r}")
    rules = {checked(label): scope.test(condition) for label, condition in given.items()}
    return lambda facts: next((label for label, holds in rules.items() if holds(facts)), None)
