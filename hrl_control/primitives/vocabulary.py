"""The words in the names of columns that are no positions."""

import re

TIME = {"t", "time", "times", "timestamp", "timestamps", "stamp", "epoch", "datetime"}
CLOCK = TIME | {"elapsed", "header", "field", "ros", "sim", "unix", "posix", "utc", "gmt", "wall"}
CLOCK |= {"system", "local", "relative", "rel", "absolute", "abs", "date", "iso", "in", "tv"}
CLOCK |= {"from", "since", "start"}
COUNTER = re.compile(
    r"((frame|sample|row|line|step|time ?step|tick|cycle|iter|iteration|record|packet|point|scan"
    r"|seq|sequence|episode|trial|demo|take|task|count|num|[nik])s? ?)*"
    r"|(.* )?(index|idx|id|seq|counter|no|nr|num|number)|unnamed.*|level \d+"
)
EPISODE = re.compile(
    r"(episode|ep|trial|demo|demonstration|take|traj|trajectory)( (index|idx|id|no|nr|num|number))?"
)
NO_POSITION = re.compile(
    r"\b(q?vel|velocity|velocities|speed|twist|q?acc|accel|acceleration|jerk|q?d?dot|omega|gyro"
    r"|eff|efforts?|torques?|tau|forces?|wrench|temp|temperature|voltage|covariance|header|dt"
    r"|reward|done|success|d?dq|qdd?|[vwfa][xyz]|d[xyz])\b|\b(current|load|rate)( \d+)?$"
)

_BOUNDARY = re.compile(r"(?<=[a-z])(?=[A-Z])|(?i:(?<=time)|(?<=stamp)|(?<=^t))(?=[mun]s(ec)?$)")


def words(name: str) -> list[str]:
    """Split snake_case, camelCase, paths, numbers and "timems"."""
    return re.findall(r"[^\W\d_]+|\d+", _BOUNDARY.sub(" ", name).casefold())
