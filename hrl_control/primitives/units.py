"""The units that tables are written in, under their usual spellings."""

import math
import re
from typing import Literal, NamedTuple

Quantity = Literal["time", "length", "angle", "other", "unconvertible"]
"""A velocity, an effort and a voltage are "other". Counts are "unconvertible"."""


class Unit(NamedTuple):
    quantity: Quantity
    factor: float = 1.0  # to s, m or rad


_SECOND, _METRE = "(s|secs?|seconds?)", "(m|meters?|metres?)"
_SPELLINGS = {
    _SECOND: Unit("time"),
    f"(m|milli){_SECOND}|milli": Unit("time", 1e-3),
    f"(u|μ|micro){_SECOND}|micro": Unit("time", 1e-6),
    f"(n|nano){_SECOND}|nano": Unit("time", 1e-9),
    f"(p|pico){_SECOND}": Unit("time", 1e-12),
    f"(c|centi){_SECOND}": Unit("time", 0.01),
    f"(d|deci){_SECOND}": Unit("time", 0.1),
    "mins?|minutes?": Unit("time", 60),
    "h|hrs?|hours?": Unit("time", 3600),
    "days?": Unit("time", 86400),
    _METRE: Unit("length"),
    f"(k|kilo){_METRE}": Unit("length", 1e3),
    f"(d|deci){_METRE}": Unit("length", 0.1),
    f"(c|centi){_METRE}": Unit("length", 0.01),
    f"(m|milli){_METRE}": Unit("length", 1e-3),
    f"(u|μ|micro){_METRE}|microns?": Unit("length", 1e-6),
    f"nano{_METRE}": Unit("length", 1e-9),
    'in|inch|inches|"|″': Unit("length", 0.0254),
    "ft|foot|feet": Unit("length", 0.3048),
    "yd|yards?": Unit("length", 0.9144),
    "rads?|radians?": Unit("angle"),
    "(m|milli)(rads?|radians?)": Unit("angle", 1e-3),
    "(u|μ|micro)(rads?|radians?)": Unit("angle", 1e-6),
    "[°º˚]|degs?|degrees?": Unit("angle", math.pi / 180),
    "(m|milli)(°|degs?|degrees?)": Unit("angle", math.pi / 180e3),
    "(c|centi)(degs?|degrees?)": Unit("angle", math.pi / 180e2),
    "arcmin(ute)?s?": Unit("angle", math.pi / 180 / 60),
    "arcsec(ond)?s?": Unit("angle", math.pi / 180 / 3600),
    "gons?|gradians?": Unit("angle", math.pi / 200),
    "revs?|revolutions?|turns?|rot|rotations": Unit("angle", math.tau),
    "rpm": Unit("other", math.tau / 60),
    "dps": Unit("other", math.pi / 180),
    "[mk]?n([-.·*]?[cm]?m)?|newtons?|m?[av]|amps?|volts?|hz|kg|°[cf]|degc|mps": Unit("other"),
    "%|pct|percent(age)?|((enc|encoder|motor)_?)?(counts?|cnts?|cts|ticks?|steps?|pulses?)|enc"
    "|encoder|increments?|inc|raw|lsb|bits?|adc|pwm|px|pixels?|frames?|samples?|cycles?|grads?"
    r"|mils?|a\.?u|units?|norm(ali[sz]ed)?": Unit("unconvertible"),
}
_ANY = re.compile("|".join(f"(?P<u{n}>{each})" for n, each in enumerate(_SPELLINGS)))
_UNITS = {f"u{n}": unit for n, unit in enumerate(_SPELLINGS.values())}
_RATE = re.compile(rf"(.+?)(?:(?:/|_?per_?|_){_SECOND}(\^?[23²³])?|[.·*]?s(\^?-[12]|⁻[¹²]))")


def unit_of(text: str) -> Unit | None:
    """Return the unit that the whole text spells, such as "Degrees" or "mm/s"."""
    text = re.sub(r"^in +|[\s-](?!\d)|\.$", "", text.strip().casefold())
    if found := _ANY.fullmatch(text):
        return _UNITS[str(found.lastgroup)]
    if (rate := _RATE.fullmatch(text)) and (amount := unit_of(rate[1])):
        return Unit("other", amount.factor)
    return None
