"""An animation of a learned movement."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from hrl_control.core.contract import SECOND, Phase
from hrl_control.runs.evaluation import evaluate
from hrl_control.runs.supervisor import Supervisor
from hrl_control.simulation.world import World

FRAME = SECOND // 25
MAX_FRAMES = 500


def animate(run: Path, changes: dict[str, object], out: Path, trust_code: bool) -> None:
    """Write the first episode of an evaluation as a GIF that plays in real time."""
    frames: list[Image.Image] = []
    camera: Callable[[], np.ndarray] | None = None

    def film(world: World, supervisor: Supervisor) -> None:
        nonlocal camera
        subgoal = supervisor.subgoal
        due = len(frames) * FRAME <= world.time and len(frames) < MAX_FRAMES
        if not due or subgoal is None or subgoal.phase is Phase.RETURN:
            return
        camera = camera or world.simulator.camera()
        frame = Image.fromarray(camera()).reduce(2)
        targets = zip(world.robot.names, np.degrees(subgoal.target), strict=False)
        caption = "   ".join(f"{name} {angle:.0f}°" for name, angle in targets)
        caption = caption or supervisor.space.subgoal_names[subgoal.index]
        text = f"{world.time / SECOND:.1f} s   sub-goal:  {caption}"
        ImageDraw.Draw(frame).text((10, 8), text, fill=(60, 60, 60), font_size=13)
        frames.append(frame)

    evaluate(run, 1, changes, film, trust_code)
    frames[0].save(
        out, "GIF", save_all=True, append_images=frames[1:], duration=FRAME * 1e-6, loop=0
    )
