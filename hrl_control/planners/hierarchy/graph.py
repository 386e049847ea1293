"""A graph of options or subtasks, and the planner that walks it with a stack of calls."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from hrl_control.core.errors import UserError
from hrl_control.planners.declarations import Behaviour
from hrl_control.planners.hierarchy.language import Scope, Test, fact_names
from hrl_control.planners.planner import Facts, Step
from hrl_control.planners.tabular.planner import Seen, Tabular


@dataclass(eq=False)
class Node:
    name: str
    children: Mapping[str, Callable[[Facts], "Node | int | None"]]
    sees: Sequence[str] = ()
    when: Test = lambda _: True
    until: Test = lambda _: False
    ends: Test = lambda _: False  # β, where it could go on
    policy: Callable[[Facts], str | None] | None = None
    in_order: bool = False
    timeout: int = 0
    pseudo_reward: float = 0.0
    sees_after: Mapping[str, Sequence[str]] = field(default_factory=dict)
    cooperative: bool = False

    @classmethod
    def declared(cls, name: str, given: Behaviour, scope: Scope["Node"], **more: Any) -> "Node":
        texts = given.children or scope.problem.subgoal_names
        children = {label: call for text in texts for label, call in scope.calls(text).items()}
        sees = fact_names(scope.problem, given.sees)
        return cls(name, children, sees, scope.test(given.when), scope.test(given.until), **more)

    def choices(self, seen: Seen) -> "dict[str, Node | int]":
        """Return the children that may start. With none, it has ended, and may not start."""
        if self not in seen.known:
            facts, labels = seen.facts, list(self.children)
            if not self.when(facts) or self.until(facts):
                labels = []
            elif self.policy:
                labels = [] if (label := self.policy(facts)) is None else [label]
            seen.known[self] = {
                label: child
                for label in labels
                if (child := self.children[label](facts)) is not None
                and (seen.available[child] if isinstance(child, int) else child.choices(seen))
            }
        return seen.known[self]


@dataclass
class Frame:
    node: Node
    label: str  # under which its parent chose it
    start: int  # in the trail
    done: int = 0  # how many of its children are behind it, if they run in order

    def choices(self, seen: Seen) -> list[str]:
        choices = self.node.choices(seen)
        if not self.node.in_order:
            return list(choices)
        return [label for label in list(self.node.children)[self.done :] if label in choices][:1]


class Footprint(NamedTuple):
    seen: Seen
    reward: float
    discount: float


class GraphPlanner(Tabular):
    """A chosen node runs until it or one of its callers ends.

    Each sub-goal teaches every node that could have chosen it, whichever did.
    """

    nodes: list[Node]
    """The root is the last."""

    @property
    def intent(self) -> str:
        """What the root has chosen, for the rest of a team."""
        return self._stack[1].label if len(self._stack) > 1 else ""

    def _begin(self) -> None:
        super()._begin()
        self._stack: list[Frame] = []
        self._trail: list[Footprint] = []

    def _choose(self, seen: Seen) -> int:
        stack = self._stack
        if self.settings.interrupt and not self.table.learning:
            for depth in range(1, len(stack)):
                if self._outdone(stack[depth - 1].node, stack[depth], seen):
                    del stack[depth:]
                    break
        if not stack:
            stack.append(Frame(self.nodes[-1], "", len(self._trail)))
        while choices := stack[-1].choices(seen):
            node = stack[-1].node
            free = not (node.policy or node.in_order)
            label = self._pick(self._values(node, seen)) if free else choices[0]
            if node.in_order:
                stack[-1].done = list(node.children).index(label)
            if isinstance(child := node.choices(seen)[label], int):
                return child
            stack.append(Frame(child, label, len(self._trail)))
        raise UserError(
            f"the hierarchy's root has no child that may start at {seen.key(seen.facts)}"
        )

    def _learn(self, seen: Seen, step: Step, discount: float, after: Seen) -> None:
        stack, learning = self._stack, self.table.learning
        self._trail.append(Footprint(seen, step.reward, discount))
        if learning:
            self._learn_step(self.nodes, seen, step, after)
        if not stack:
            return
        stack[-1].done += 1
        over = step.terminal or step.last
        depth = next((i for i, each in enumerate(stack) if over or self._ended(each, after)), None)
        while stack and depth is not None and len(stack) > depth:
            frame = stack.pop()
            if stack:
                stack[-1].done += 1
                if learning:
                    self._learn_call(stack[-1].node, frame, step, after)
                if len(stack) == depth and not stack[-1].choices(after):
                    depth -= 1

    def _ended(self, frame: Frame, after: Seen) -> bool:
        node = frame.node
        if not frame.choices(after) or 0 < node.timeout <= len(self._trail) - frame.start:
            return True
        chance = node.ends(after.facts)
        return chance > 0 and self.table.random.random() < chance

    def _outdone(self, parent: Node, frame: Frame, seen: Seen) -> bool:
        """Whether a running node is known to be worth less than another choice."""
        if parent.in_order:
            return False
        if parent.choices(seen).get(frame.label) is not frame.node:
            return True
        values = self._values(parent, seen)
        return -float("inf") < values[frame.label] < max(values.values())

    @abstractmethod
    def _values(self, node: Node, seen: Seen) -> Mapping[str, float]: ...

    @abstractmethod
    def _learn_step(self, nodes: Sequence[Node], seen: Seen, step: Step, after: Seen) -> None: ...

    @abstractmethod
    def _learn_call(self, parent: Node, frame: Frame, step: Step, after: Seen) -> None: ...
