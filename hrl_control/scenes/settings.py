"""The section `scene` of a task file."""

from typing import Annotated

from pydantic import Field, PositiveFloat

from hrl_control.core.settings import Settings, setting

Point = Annotated[list[float], Field(min_length=3, max_length=3)]


class BoxSettings(Settings):
    centre: Point = setting(..., "In the frame of the URDF's root.", "m")
    size: Annotated[list[PositiveFloat], Field(min_length=3, max_length=3)] = setting(
        ..., "Along x, y and z.", "m"
    )


class ObjectSettings(Settings):
    """An upright cylinder, whose pose is sensed."""

    radius: float = setting(0.025, "Of the cylinder.", "m", gt=0, le=10)
    height: float = setting(0.2, "Of the cylinder.", "m", gt=0, le=10)
    mass: float = setting(0.1, "In simulation.", "kg", gt=0, le=1000)
    places: Annotated[list[Point], Field(min_length=1)] = setting(
        ..., "Each simulated trial stands its base on one of these.", "m"
    )
    spread: float = setting(0.0, "And moves it by up to this along x and y.", "m", ge=0, le=10)


class SceneSettings(Settings):
    boxes: dict[str, BoxSettings] = {}  # noqa: RUF012
    object: ObjectSettings | None = None
    map: str = setting(
        "", "A courier's rooms: # for a wall, a dot for floor, a letter for a station."
    )
    cell_size: float = setting(0.4, "The side of one sign of the map.", "m", gt=0, le=100)

    @property
    def tracked(self) -> bool:
        """Whether a pose is sensed: the object's, or that of a robot on the map."""
        return bool(self.object or self.map)
