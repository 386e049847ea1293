"""`hrl teach` and `hrl rollout`."""

import csv
import io
import math
from argparse import Namespace
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from hrl_control.core.contract import Vector
from hrl_control.core.errors import UserError, about
from hrl_control.core.outputs import ROLL_OUT_START, check_output
from hrl_control.core.storage import write_atomically
from hrl_control.primitives.api import RhythmicDMP, load, save
from hrl_control.primitives.checks import positive
from hrl_control.primitives.demonstration import Demonstration, extent
from hrl_control.primitives.fitting import fit, matched
from hrl_control.primitives.from_table import read_table


def teach(arguments: Namespace) -> int:
    paths, rhythmic = arguments.demonstrations, arguments.rhythmic or arguments.period is not None
    check_output(arguments.out, "skill", paths)
    if arguments.plot:
        if arguments.plot.resolve() == arguments.out.resolve():
            raise UserError("--plot and --out are the same file; choose another name for one")
        check_output(arguments.plot, "picture", paths)
    shown, labels = list[Demonstration](), []
    for path in paths:
        with about(path):
            episodes = _read(path, arguments, rhythmic)
            for number, one in enumerate(episodes, 1):
                shown.append(matched(one, shown[0] if shown else one))
                episode = f", episode {number} of {len(episodes)}" * (len(episodes) > 1)
                labels.append(f"{path}{episode}: {len(one.t)} samples over {one.t[-1]:.4g} s")
    with about(", ".join(map(str, paths))):
        primitive = fit(shown, arguments.weights, rhythmic, arguments.period)
    fits = [each.reproduced_by(primitive, rhythmic) for each in shown]
    if arguments.plot:
        from hrl_control.primitives.plot import plot_fits  # noqa: PLC0415

        plot_fits(shown, fits, arguments.plot)
    save(primitive, arguments.out)
    for label, one, fitted in zip(labels, shown, fits, strict=True):
        print(f"{label}; RMS error {_error(one.position, fitted, shown[0].pose)}.")
    print(f"The skill for {', '.join(primitive.names)} is in {arguments.out}.")
    return 0


def rollout(arguments: Namespace) -> int:
    check_output(arguments.out, "roll-out", [arguments.skill])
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
    text.write(f"{ROLL_OUT_START},")
    np.savetxt(text, result.position[:1], "%.12g", ",")
    np.savetxt(text, np.c_[result.t, result.position][1:], "%.12g", ",")
    write_atomically(arguments.out, text.getvalue(), durable=False)
    return 0


def _read(path: Path, arguments: Namespace, rhythmic: bool) -> list[Demonstration]:
    if not path.exists():
        raise UserError("no such file or bag")
    if path.is_dir() or path.suffix in (".mcap", ".db3", ".zstd"):
        from hrl_control.bags.demonstrations import read_joint_bag  # noqa: PLC0415

        if arguments.quaternion:
            raise UserError("a bag's joints hold no orientation; leave out --quaternion")
        shown = [read_joint_bag(path, arguments.columns, arguments.topic)]
    else:
        angles = "axes" if rhythmic else arguments.angles
        shown = read_table(
            path, arguments.columns, arguments.time, arguments.rate, arguments.quaternion, angles
        )
    shown = [one.between(arguments.begin, arguments.end) for one in shown]
    return [one.trimmed() for one in shown] if arguments.trim else shown


def _error(shown: Vector, fitted: Vector, pose: bool) -> str:
    parts = []
    if axes := shown.shape[1] - 4 * pose:
        error = math.sqrt(((shown - fitted)[:, :axes] ** 2).sum(axis=1).mean())
        parts.append(f"{error:.3g} ({error / (extent(shown[:, :axes]) or 1):.2%} of its extent)")
    if pose:
        turns = Rotation.from_quat(shown[:, -4:]) * Rotation.from_quat(fitted[:, -4:]).inv()
        parts.append(f"{math.degrees(math.sqrt((turns.magnitude() ** 2).mean())):.3g}°")
    return " and ".join(parts)
