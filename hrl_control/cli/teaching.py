"""`hrl teach` and `hrl rollout`."""

import csv
import io
import math
from argparse import Namespace
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from hrl_control.contract import Vector
from hrl_control.errors import UserError, about
from hrl_control.primitives.api import DMP, PoseDMP, RhythmicDMP, load, save
from hrl_control.primitives.checks import positive
from hrl_control.primitives.demonstration import Demonstration, extent
from hrl_control.primitives.from_table import read_table
from hrl_control.primitives.pose import continuous
from hrl_control.primitives.primitive import Primitive
from hrl_control.storage import write_atomically

QUATERNION = ["qx", "qy", "qz", "qw"]


def teach(arguments: Namespace) -> int:
    paths = arguments.demonstrations
    _keep(paths, arguments.out, arguments.plot)
    shown: list[Demonstration] = []
    for path in paths:
        with about(path):
            one = _read(path, arguments)
            shown.append(one.select(shown[0].names) if shown else one)
    with about(", ".join(map(str, paths))):
        primitive = _fit(shown, arguments)
    fits = [each.reproduced_by(primitive, isinstance(primitive, RhythmicDMP)) for each in shown]
    if arguments.plot:
        from hrl_control.primitives.plot import plot_fits  # noqa: PLC0415

        plot_fits(shown, fits, arguments.plot)
    save(primitive, arguments.out)
    for path, one, fit in zip(paths, shown, fits, strict=True):
        error = _error(one.position, fit, isinstance(primitive, PoseDMP))
        print(f"{path}: {len(one.t)} samples over {one.t[-1]:.4g} s; RMS error {error}.")
    print(f"The skill for {', '.join(primitive.names)} is in {arguments.out}.")
    return 0


def rollout(arguments: Namespace) -> int:
    _keep([arguments.skill], arguments.out)
    primitive = load(arguments.skill)
    duration = primitive.duration if arguments.duration is None else arguments.duration
    if arguments.cycles and not isinstance(primitive, RhythmicDMP):
        raise UserError("--cycles needs a skill that was taught with --rhythmic")
    motion = primitive.begin(arguments.start, arguments.goal, duration)
    seconds = arguments.cycles * duration if arguments.cycles else None
    result = motion.run(1 / positive(arguments.rate, "--rate"), seconds)
    text = io.StringIO()
    # The apostrophe keeps a spreadsheet from taking a name for a formula.
    names = ["'" * name.lstrip().startswith(tuple("=+-@")) + name for name in primitive.names]
    csv.writer(text, lineterminator="\n").writerow(["time", *names])
    np.savetxt(text, np.c_[result.t, result.position], "%.12g", ",")
    write_atomically(arguments.out, text.getvalue(), durable=False)
    return 0


def _keep(inputs: list[Path], *outputs: Path | None) -> None:
    for output in filter(None, outputs):
        if output.exists() and any(path.exists() and path.samefile(output) for path in inputs):
            raise UserError(f"writing {output} would overwrite the input; choose another name")


def _read(path: Path, arguments: Namespace) -> Demonstration:
    if not path.exists():
        raise UserError("no such file or bag")
    if path.is_dir() or path.suffix in (".mcap", ".db3"):
        from hrl_control.runs.joint_bag import read_joint_bag  # noqa: PLC0415

        shown = read_joint_bag(path, arguments.columns, arguments.topic)
    else:
        shown = read_table(path, arguments.columns, arguments.time, arguments.rate)
    shown = shown.between(arguments.begin, arguments.end)
    if quaternion := _quaternion(shown, arguments):
        lowered = [name.lower() for name in quaternion]
        shown = shown.select([n for n in shown.names if n.lower() not in lowered] + quaternion)
        shown.position[:, -4:] = continuous(shown.position[:, -4:])
    return shown.trimmed() if arguments.trim else shown


def _quaternion(shown: Demonstration, arguments: Namespace) -> list[str]:
    if arguments.quaternion and len(arguments.quaternion) != 4:
        raise UserError("--quaternion needs four columns, in the order x,y,z,w")
    named = set(QUATERNION) <= {name.lower() for name in shown.names}
    return arguments.quaternion or (QUATERNION if named else [])


def _fit(shown: list[Demonstration], arguments: Namespace) -> Primitive:
    t, y, names = zip(*shown, strict=True)
    pose = bool(_quaternion(shown[0], arguments))
    if not (arguments.rhythmic or arguments.period is not None):
        return (PoseDMP if pose else DMP).fit(t, y, arguments.weights, names[0])
    if pose:
        raise UserError("a rhythmic skill has no orientation; leave it out with --columns")
    return RhythmicDMP.fit(t, y, arguments.weights, names[0], arguments.period)


def _error(shown: Vector, fit: Vector, pose: bool) -> str:
    parts = []
    if axes := shown.shape[1] - 4 * pose:
        error = math.sqrt(((shown - fit)[:, :axes] ** 2).sum(axis=1).mean())
        parts.append(f"{error:.3g} ({error / (extent(shown[:, :axes]) or 1):.2%} of its extent)")
    if pose:
        turns = Rotation.from_quat(shown[:, -4:]) * Rotation.from_quat(fit[:, -4:]).inv()
        parts.append(f"{math.degrees(math.sqrt((turns.magnitude() ** 2).mean())):.3g}°")
    return " and ".join(parts)
