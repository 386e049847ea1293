"""The parameters of a run's second skill, which lives in the first one's process."""

from typing import Any

from hrl_control.nodes.base import TaskNode
from hrl_control.runs.assembly import section_of
from hrl_control.skills.skill import Skill


class Guest(TaskNode):
    """It commands nothing, so the robot has one commander and a hand-over has no gap."""

    shares_arguments = True

    def __init__(self, host: TaskNode, name: str, skill: Skill, *args: Any) -> None:
        super().__init__(name, *args)
        self._host, skill.settings = host, section_of(self.task.config, name)
        self.make_live(skill)

    @property
    def robot_time(self) -> int:
        return self._host.robot_time
