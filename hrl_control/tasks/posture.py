"""Tasks that are judged at every tick, and whose goal must be held."""

from hrl_control.core.contract import Vector
from hrl_control.tasks.joints import JointTask
from hrl_control.tasks.rules import PostureSettings
from hrl_control.tasks.settings import Config


class PostureTask(JointTask):
    """A subclass needs only `judge`, if its state is the joints' positions and velocities."""

    settings: PostureSettings
    posture: list[str]
    """The names of the first half of a state. The second half is their rates."""
    circular: list[bool]
    """Which of the posture's angles wrap around."""

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.space, self.hold = "mixed" if self.moves else "grid", self.settings
        self.posture, self.circular = self.robot.names, self.robot.circular

    @property
    def state_names(self) -> list[str]:
        return [*self.posture, *(f"{name}_rate" for name in self.posture)]

    def coarse(self, state: Vector) -> Vector:
        return state[: len(self.posture)] / self.settings.cell_angle
