"""What a column's heading says: a name, a unit, and whether it is a position at all."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from hrl_control.core.errors import UserError
from hrl_control.primitives.units import Unit, unit_of
from hrl_control.primitives.vocabulary import CLOCK, COUNTER, EPISODE, NO_POSITION, TIME, words

NO_UNIT = {"", "-", "–", "—", "1", "none", "n/a", "unitless", "dimensionless", "quat", "#"}

_WIDE_BRACKETS = str.maketrans("（）［］【】", "()[][]")
_BRACKET = re.compile(r"\s*[(\[{<]([^()\[\]{}<>]*)[)\]}>]")
_PART = re.compile(r"(?:[\s_]+in[\s_]+|[\s_./,:-]+|(?<=[a-z\d])(?=[A-Z])|(?=[°º%]))(?=\S)")
_ALSO_A_WORD = re.compile(
    "[asvnh]|ma|in|ft|foot|feet|turn|rot|rotations|min|hr|second|day|[pcd]s|inc|raw|enc(oder)?|norm"
)
_STRONG = re.compile(r"(?<=.)[\s_.](mm|cm|deg|degrees|rad)(?=[\s_./\[]|\d)", re.IGNORECASE)
_LEADING = re.compile(r"(deg|degrees)(?:[\s_]+|$)", re.IGNORECASE)
_JOINT = re.compile(r"(?:.*/)?([^/]+)/position|.*joint_states/position/(\D[^/]*)", re.IGNORECASE)
_SCALED = re.compile(r"(?:[x×*]\s*)?[\d.][-\d.,e^/]*\s*[x×*]?\s*(\D+)")


@dataclass
class Heading:
    text: str
    name: str  # without its unit
    label: str = ""  # its unit, as written
    remark: str = ""  # a last bracket that is no known unit

    @classmethod
    def parse(cls, text: str, below: str = "") -> Self:
        """`below` is the column's cell in a row of units."""
        name, label = _without_unit(text.translate(_WIDE_BRACKETS))
        below = below.strip("[]() ")
        label = label if below.lower() in NO_UNIT else below
        last = [*_BRACKET.finditer(name)][-1:]
        if last and last[0].end() == len(name) and last[0].start() and not last[0][1].isdecimal():
            remark = "" if last[0][1].lower() in NO_UNIT else last[0][1]
            if not label and ("%" in remark or _STRONG.search(f"_ {' '.join(words(remark))} ")):
                label, remark = remark, ""  # such as "deg x 100", which is not to be passed over
            return cls(text, name[: last[0].start()], label, remark)
        return cls(text, name, label)

    @cached_property
    def words(self) -> list[str]:
        return words(self.name)

    @cached_property
    def unit(self) -> Unit | None:
        """None if it states none."""
        if self.label == "nm" and self.name.lower() in ("x", "y", "z"):
            return Unit("length", 1e-9)
        return (unit_of(self.label) or Unit("unconvertible")) if self.label else None

    @property
    def joint(self) -> str:
        """The joint that a heading such as /joint_states/elbow/position names, if any."""
        found = _JOINT.fullmatch(self.name)
        return (found[1] or found[2]) if found else ""

    @property
    def is_time(self) -> bool:
        """Whether it says nothing but that it is a time."""
        rest = [word for word in self.words if word not in CLOCK]
        if not all(map(_time_unit, rest)):
            return False
        return bool(TIME & {*self.words} or {*rest} - {"s", "h", "min"} or self._has_time_unit)

    @property
    def ends_in_time(self) -> bool:
        return bool(self.words) and (self.words[-1] in TIME - {"t"} or self._has_time_unit)

    @property
    def is_counted(self) -> bool:
        """Whether its unit, such as ticks, cannot be converted."""
        return bool(self.unit and self.unit.quantity == "unconvertible")

    @property
    def names_counter(self) -> bool:
        return not self._has_position_unit and bool(COUNTER.fullmatch(" ".join(self.words)))

    @property
    def names_episode(self) -> bool:
        return bool(EPISODE.fullmatch(" ".join(self.words)))

    @property
    def is_position(self) -> bool:
        if self.is_time or self.ends_in_time or (self.unit and self.unit.quantity == "other"):
            return False
        if self.joint or self.words[-1:] in (["position"], ["joint"]):
            return True
        said = self.name.rsplit("/", 1)[-1] if "joint_states" in self.name else self.name
        return "header" not in self.words and not any(
            NO_POSITION.search(" ".join(words(each))) for each in (said, self.remark)
        )

    def seconds(self) -> float | None:
        """Return the seconds in one unit of a time column, or None if it states no unit."""
        if self.unit and self._has_time_unit:
            return self.unit.factor
        said = words(re.split("since|from", self.label or self.remark)[0])
        unknown = [word for word in said if word not in CLOCK and not _time_unit(word)]
        if unknown and not re.search("[hm]:[ms]|iso", (self.label or self.remark).lower()):
            raise UserError(
                f"the time in column '{self.text}' has the unknown unit "
                f"'{self.label or self.remark}'; write it in s, ms, us, ns, min or h, or give "
                "the rows' --rate"
            )
        return next(filter(None, map(_time_unit, said + self.words)), None)

    def factor(self) -> float:
        """Return what turns an axis's numbers into m or rad."""
        if self.is_counted:
            raise UserError(
                f"column '{self.text}' is in '{self.label}', which cannot be converted to rad or "
                "m; convert it, leave it out with --columns, or delete the unit from the header "
                "to keep its numbers"
            )
        return self.unit.factor if self.unit else 1.0

    @property
    def _has_time_unit(self) -> bool:
        return bool(self.unit and self.unit.quantity == "time")

    @property
    def _has_position_unit(self) -> bool:
        return bool(self.unit and self.unit.quantity in ("length", "angle"))


def _time_unit(word: str) -> float | None:
    unit = unit_of(word)
    return unit.factor if unit and unit.quantity == "time" else None


def _without_unit(text: str) -> tuple[str, str]:
    """Return a name and its unit, which is in brackets or is one of its words."""
    for bracket in _BRACKET.finditer(text):
        for label in (bracket[1], *re.split(",|;| in ", bracket[1])):
            scaled = _SCALED.fullmatch(label.strip())
            if unit_of(scaled[1] if scaled else label) and label not in ("a", "h"):
                return (text[: bracket.start()] + text[bracket.end() :]).strip(), label.strip()
    for part in _PART.finditer(text, max(len(text) - 40, 1)):
        name, label = text[: part.start()], text[part.end() :]
        announced, clock = part[0].strip(" _") == "in" or part[0] == " / ", {*words(name)} <= CLOCK
        if not (unit := unit_of(label)):
            if announced and clock:
                return name, label
            continue
        # Otherwise base_turn would be in turns, and link_a in amperes.
        if (
            not _ALSO_A_WORD.fullmatch(label.lower())
            or announced
            or (clock and unit.quantity == "time")
            or (label in ("in", "ft") and words(name)[-1:] in (["x"], ["y"], ["z"]))
        ):
            return name, label
    if inner := _STRONG.search(text):
        return text[: inner.start()] + text[inner.end() :], inner[1]
    if leading := _LEADING.match(text):
        return text[leading.end() :] or text, leading[1]
    return text, ""
