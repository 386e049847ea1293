"""When a sub-goal that is a posture ends."""

import math

import numpy as np

from hrl_control.core.contract import SECOND, Ending, Observation, Phase, Situation, SubGoal
from hrl_control.tasks.joints import JointTask

STILL_TIME = 0.2  # s, over which speed is averaged
PATIENCE, NEARER = 3.0, 0.01  # s in which a real robot must come so much nearer to its start
APPROACH, SLOWEST = 0.1, 4  # s in which it must on its way to a sub-goal; a factor on the duration


class Referee:
    """Watches one sub-goal, from the observation with which it starts."""

    def __init__(
        self, task: JointTask, subgoal: SubGoal, observation: Observation, patient: bool = False
    ) -> None:
        """If it is `patient`, it waits for a slow robot that is still getting nearer."""
        self._patient, self._nearest = patient, math.inf
        self._task, self._subgoal = task, subgoal
        self._started = self._time = observation.time
        self._held, self._speed = 0, 0.0
        self.target = task.robot.nearest(subgoal.target, observation.position)
        robot, duration = task.robot, task.config.subgoals.duration
        self._stretches = (
            patient
            and robot.bolted
            and robot.settings.command_interface != "effort"
            and (
                abs(np.subtract(self.target, observation.position)) <= robot.max_velocity * duration
            ).all()
        )
        self._neared = observation.time
        self.reached = False
        self.distance = 0.0
        """From the target, in joint space."""
        self.seconds = 0.0
        """Between the last two observations."""

    def watch(
        self, observation: Observation, situation: Situation, under_way: bool
    ) -> Ending | None:
        """A way back to the start lasts as long as its commands are `under_way`."""
        step, self._time = observation.time - self._time, observation.time
        self.target = self._task.robot.nearest(self._subgoal.target, observation.position)
        self.distance, self.seconds = math.dist(self.target, observation.position), step / SECOND
        self.reached |= self.distance <= self._task.config.subgoals.tolerance
        elapsed = (observation.time - self._started) / SECOND
        if nears := self._patient and self.distance < self._nearest - NEARER:
            self._nearest, self._neared = self.distance, observation.time
        if self._subgoal.phase is Phase.PURSUE:
            return self._subgoal_ending(situation, elapsed, step)
        trials = self._task.config.trials
        self.reached &= not self._patient or self.distance <= self._task.config.subgoals.tolerance
        if under_way or (self._subgoal.phase is Phase.START and elapsed < trials.start_time):
            self._held = 0
            return None
        self._held, wait = 0 if nears else self._held + step, trials.return_time
        if self._patient and self._subgoal.phase is Phase.START:
            wait = max(wait, PATIENCE)
        return Ending.DONE if self.reached or self._held >= wait * SECOND else None

    def _subgoal_ending(self, situation: Situation, elapsed: float, step: int) -> Ending | None:
        """A sub-goal outlasts its duration while the robot is at the task's goal."""
        rule, subgoals = self._task.hold, self._task.config.subgoals
        assert rule
        if situation.failed:
            return Ending.FAILURE
        if not situation.at_goal:
            self._held = 0
            nears = self._stretches and self._time - self._neared < APPROACH * SECOND
            duration = subgoals.duration * (SLOWEST if nears else 1)
            over = elapsed >= duration or (subgoals.end_on_arrival and self.reached)
            return Ending.DONE if over else None

        speed = max(map(abs, situation.state[len(situation.state) // 2 :].tolist()))
        share = 1 - math.exp(-self.seconds / STILL_TIME) if self._held else 1
        self._speed += share * (speed - self._speed)
        self._held += step
        if self._held > rule.hold_time * SECOND and self._speed < rule.still_speed:
            return Ending.SUCCESS
        return Ending.DONE if elapsed >= subgoals.duration + 2 * rule.hold_time else None
