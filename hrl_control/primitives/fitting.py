"""From demonstrations to the primitive that suits them."""

from collections.abc import Sequence

from hrl_control.core.errors import UserError
from hrl_control.primitives.demonstration import Demonstration
from hrl_control.primitives.dmp import DMP
from hrl_control.primitives.pose import POSE_NAMES, PoseDMP
from hrl_control.primitives.primitive import Primitive
from hrl_control.primitives.rhythmic import RhythmicDMP
from hrl_control.primitives.wrapping import turn_between


def matched(one: Demonstration, first: Demonstration) -> Demonstration:
    """Return the samples to fit, with the axes of the first demonstration and on its turn."""
    one = one.thinned().select(first.names)
    turns = [
        0.0 if name.lower() in POSE_NAMES else turn_between(*pair)
        for name, *pair in zip(first.names, first.position.T, one.position.T, strict=True)
    ]
    return one._replace(position=one.position - turns)


def fit(
    shown: Sequence[Demonstration],
    n_weights: int = 30,
    rhythmic: bool = False,
    period: float | None = None,
) -> Primitive:
    first = shown[0].thinned()
    t, y, *_ = zip(*(matched(one, first) for one in shown), strict=True)
    if not rhythmic:
        return (PoseDMP if first.pose else DMP).fit(t, y, n_weights, first.names)
    if first.pose:
        raise UserError("a rhythmic skill has no orientation; leave it out with --columns")
    return RhythmicDMP.fit(t, y, n_weights, first.names, period)
