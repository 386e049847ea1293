"""The stand-up task's defaults on robots with other lengths and masses."""

from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

from bench.tools import STANDUP_SEEDS, header, hrl, row

LINKS = ("torso", "thigh", "foot")
BODIES = {  # factors on each link's length and mass
    "large": [(1.2, 1.3), (1.2, 1.3), (1.2, 1.3)],
    "stocky": [(0.85, 1.2), (1.0, 0.9), (0.9, 1.1)],
    "long-legged": [(1.05, 0.8), (1.2, 1.2), (1.15, 1.2)],
}


def reshaped(factors):
    robot = ElementTree.parse(Path(__file__).parents[1] / "urdf" / "standup.urdf")
    for name, (length, mass) in zip(LINKS, factors, strict=True):
        link = robot.find(f"link[@name='{name}']")
        carried = robot.findall(f"joint/parent[@link='{name}']/../origin")
        for origin in [*link.iter("origin"), *carried]:
            x, y, z = map(float, origin.get("xyz").split())
            origin.set("xyz", f"{x} {y} {z * length}")
        for tag, key, factor in [
            ("mass", "value", mass),
            ("inertia", "ixx", mass * length**2),
            ("inertia", "iyy", mass * length**2),
            ("inertia", "izz", mass),
        ]:
            element = link.find(f"inertial/{tag}")
            element.set(key, str(factor * float(element.get(key))))
    return robot


def main():
    header("body", "solved", "trials to ten stand-ups")
    for name, factors in BODIES.items():
        with TemporaryDirectory() as folder:
            reshaped(factors).write(urdf := Path(folder) / "robot.urdf")
            options = "--seed", STANDUP_SEEDS[0], "--seeds", 6, "--set", f"robot.urdf={urdf}"
            table = hrl("sweep", "standup", "--out", Path(folder) / "sweep", *options)[0]
        row(name, *[cell.strip() for cell in table.splitlines()[1].split("  ") if cell][1:3])
