"""The skills' side of a trial: taking sub-goals, reporting them and keeping checkpoints."""

from collections.abc import Mapping, Sequence

import numpy as np

from hrl_control.core.checkpoints import Checkpoints
from hrl_control.core.contract import (
    SECOND,
    Arrays,
    Ending,
    Observation,
    Outcome,
    Phase,
    SubGoal,
)
from hrl_control.core.seeding import Stream, generator
from hrl_control.robots.trajectory import Command, Setpoints, Trajectory
from hrl_control.skills.catalogue import build_skills
from hrl_control.skills.skill import Result
from hrl_control.subgoals.catalogue import build_space
from hrl_control.tasks.settings import section_of_skill
from hrl_control.tasks.task import Task
from hrl_control.tasks.topics import interface_of


class SkillRunner:
    """Hands each sub-goal to its skill, and passes all commands through one gate.

    A later sub-goal pre-empts an earlier one. Trial n starts with what was learned after trial
    n - 1, from the checkpoint if need be. So an interrupted trial is forgotten, and a restarted
    process rejoins.
    """

    teleports = False
    """Whether the second tick of each trial shows a simulated robot that has just been reset."""
    setbacks = 0
    """The safety stops so far. A trial that one ended is not explored in the same way again."""

    def __init__(
        self, task: Task, checkpoints: Checkpoints | None = None, on_hardware: bool = False
    ) -> None:
        self.task, self._checkpoints, self.space = task, checkpoints, build_space(task)
        self.gate = task.gate()
        self.skills = build_skills(self.space, self.gate)
        for skill in self.skills.values():
            skill.on_hardware = on_hardware
        self.skill = self.skills[self.section_of(-1)]
        """That of `subgoal`."""
        self.streams = interface_of(task.config) != "trajectory"
        """Whether a skill's trajectory goes out as one set-point a tick."""
        self.subgoal: SubGoal | None = None
        self.outcome: Outcome | None = None
        """That of `subgoal`, once it has ended."""
        self.refusal = ""
        """Why that outcome calls for a stop, if it does."""
        self._trials_done: int | None = None
        self._trial: int | None = None
        self._saved: int | None = None
        self._stream: tuple[int, Setpoints] | None = None
        self._last: Sequence[float] = ()

    @property
    def active(self) -> bool:
        return self.subgoal is not None and self.outcome is None

    def section_of(self, index: int) -> str:
        """Return the name in `skills` of a sub-goal's skill."""
        return section_of_skill(self.space.skill_of(index))

    def accept(self, subgoal: SubGoal) -> bool:
        """Take up a sub-goal, unless it is a repeated or a late one."""
        if self.subgoal and subgoal.id <= self.subgoal.id:
            return False
        skill = self.skills[self.section_of(subgoal.index)]
        if skill is not self.skill:
            self.skill.halt()
            self.skill, self._stream = skill, None
            skill.take_over(self._last)
        self.subgoal, self.outcome, self.refusal = subgoal, None, ""
        skill.goal = subgoal.target or skill.goal
        self._started: int | None = None
        self._reset_due = self.teleports and subgoal.phase is Phase.START
        if subgoal.phase is Phase.START:
            self._begin_trial(subgoal)
        elif subgoal.trial != self._trial:
            self.abort()
        return True

    def tick(self, observation: Observation) -> Command | Outcome:
        """Return the command for an observation, or the outcome if the sub-goal ends with it."""
        subgoal = self.subgoal
        assert subgoal is not None
        if self._reset_due and self._started is not None:  # so that a resumed run is the same run
            self._reset_due, self._stream, self._last = False, None, ()
            self.gate.take_over(())
            self.skill.teleport(observation)
        if self._started is None:
            self._started = observation.time
            self.skill.begin(subgoal, observation)
        elif result := self.skill.observe(observation):
            self.outcome = self._conclude(subgoal, result, self._started, observation)
            return self.outcome
        return self.command(observation)

    def command(self, observation: Observation) -> Command:
        """Between sub-goals, it holds the last target."""
        wanted = self.skill.command(observation)
        if wanted is None or isinstance(wanted, Trajectory):
            if not self.streams:
                return wanted
            wanted = list(self._setpoint(wanted, observation))
        self._last = command = self.gate(wanted, observation)
        return command

    def restore(self, learned: Mapping[str, Arrays]) -> None:
        for name, skill in self.skills.items():
            skill.restore(learned[name])

    @property
    def unsaved(self) -> bool:
        """Whether `outcome` ends a trial, so that `save` must come before the planner hears it."""
        return self._trials_done not in (None, self._saved)

    def save(self) -> None:
        if self._checkpoints and self._trials_done:
            for name, skill in self.skills.items():
                skill.export(self._checkpoints.folder.parent)
                self._checkpoints.save(name, self._trials_done, skill.to_arrays())
        self._saved = self._trials_done

    def abort(self) -> None:
        """Give up the trial, so that the planner discards it, and go on from where the robot is."""
        self._trial, self._stream, self._last = None, None, ()
        self.skill.halt()
        if self.subgoal and self.active:
            state = (0.0,) * len(self.task.state_names)
            self.outcome = Outcome(self.subgoal.id, Ending.ABORTED, False, 0, 0, 0.0, state)

    def _begin_trial(self, subgoal: SubGoal) -> None:
        if (checkpoints := self._checkpoints) and self._trials_done != subgoal.trial - 1:
            self.restore({name: checkpoints.load(name, subgoal.trial - 1) for name in self.skills})
        self._trials_done, self._saved, self._trial = None, None, subgoal.trial
        random = generator(self.task.config.seed, Stream.SKILL, subgoal.trial)
        random = random.spawn(self.setbacks)[-1] if self.setbacks else random
        for skill in self.skills.values():
            skill.budget_left = subgoal.budget_left
            skill.begin_trial(random, subgoal.explore)

    def _conclude(self, subgoal: SubGoal, result: Result, began: int, end: Observation) -> Outcome:
        ending, reached, (state, progress, *_), cost = result
        if self.skill.on_hardware and subgoal.phase is Phase.START and not reached:
            ending, self.refusal = Ending.ABORTED, self.skill.astray(end)
        if ending is Ending.ABORTED:
            self._trial = None
        elif subgoal.phase is Phase.RETURN:
            for skill in self.skills.values():
                skill.end_trial()
            self._trials_done, self._trial = subgoal.trial, None
        values = tuple(state.tolist())
        return Outcome(subgoal.id, ending, reached, began, end.time, progress, values, cost)

    def _setpoint(self, trajectory: Trajectory | None, seen: Observation) -> Sequence[float]:
        here = self._last or (seen.position + self.gate.sag).tolist()
        if trajectory:
            whole = trajectory.starting_from(np.array([here, seen.velocity]))
            self._stream = seen.time, Setpoints(whole)
        if not self._stream:
            return here
        began, setpoints = self._stream
        return setpoints((seen.time + self.task.robot.tick - began) / SECOND).tolist()


def warm_up(task: Task) -> None:
    """Begin a sub-goal of each skill without a robot, so that no compiling stalls one later."""
    runner, seen = SkillRunner(task), task.start_observation()
    if not runner.skill.compiles:
        return
    space = runner.space
    runner.accept(SubGoal(1, 1, Phase.START, -1, tuple(seen.position)))
    for index in sorted(
        {space.skill_of(i): i for i in reversed(range(len(space.targets)))}.values()
    ):
        runner.accept(SubGoal(2 + index, 1, Phase.PURSUE, index, space.targets[index]))
        for tick in range(2):
            if runner.active:
                runner.tick(seen._replace(time=tick * task.robot.tick))
