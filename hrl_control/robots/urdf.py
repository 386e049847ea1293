"""A URDF as a tree of links and joints."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

from hrl_control.core.errors import UserError, about, unknown
from hrl_control.robots.elements import MOVABLE, Joint, Link, read_joint, read_link


class Urdf:
    """A robot description. `joints` lists parents before their children."""

    def __init__(self, path: Path, xml: Element) -> None:
        """It reads no file. Meshes are named from `path`."""
        self.path, self.xml = path, xml
        with about(f"{path} is not a valid URDF"):
            self.links = _by_name(list(map(read_link, xml.findall("link"))), "links")
            written = _by_name(list(map(read_joint, xml.findall("joint"))), "joints")
            joints = [_led(joint, written) for joint in written.values()]
            self.root, self.joints = _as_tree(list(self.links), joints)
        self.movable = {joint.name: joint for joint in self.joints if joint.type in MOVABLE}
        self.driven = [j for j in joints if j.type in MOVABLE and not (j.mimic or j.locked)]
        """The joints that can have a motor of their own, in the file's order."""
        self.carrier = {joint.child: joint for joint in self.joints}
        """The joint above each link but the root."""
        self.bodies = {self.root: self.root}
        """For each link, the first link of the rigid body that fixed joints make it a part of."""
        for joint in self.joints:
            self.bodies[joint.child] = (
                self.bodies[joint.parent] if joint.type == "fixed" else joint.child
            )
        self.free_joint = self._free_joint()
        """The floating joint that carries the whole robot from a bare frame, such as `world`."""

    @property
    def command_interfaces(self) -> dict[str, set[str]]:
        """Those of each joint that <ros2_control> lists."""
        offered: dict[str, set[str]] = {}
        for joint in self.xml.findall("ros2_control/joint"):
            names = (each.get("name", "") for each in joint.findall("command_interface"))
            offered.setdefault(joint.get("name", ""), set()).update(names)
        return offered

    def joint(self, name: str) -> Joint:
        if name not in self.movable:
            raise unknown("joint", name, self.movable)
        return self.movable[name]

    def link(self, name: str) -> Link:
        if name not in self.links:
            raise unknown("link", name, self.links)
        return self.links[name]

    def above(self, link: str) -> Iterator[Joint]:
        """Yield the joints from a link to the root."""
        while joint := self.carrier.get(link):
            yield joint
            link = joint.parent

    def _free_joint(self) -> Joint | None:
        frames = {link for link, body in self.bodies.items() if body == self.root}
        joints = [j for j in self.joints if j.parent in frames and j.type != "fixed"]
        bare = not any(self.links[link].mass or self.links[link].collisions for link in frames)
        return joints[0] if bare and [joint.type for joint in joints] == ["floating"] else None


def _by_name[T: (Link, Joint)](items: list[T], kind: str) -> dict[str, T]:
    for name, count in Counter(item.name for item in items).items():
        if count > 1:
            raise UserError(f"{count} {kind} are named '{name}'")
    return {item.name: item for item in items}


def _led(joint: Joint, joints: Mapping[str, Joint]) -> Joint:
    """Return a mimic joint with the leader at the head of its chain, or locked if that is fixed."""
    if not joint.mimic:
        return joint
    leader, factor, offset = joint, 1.0, 0.0
    for _ in joints:
        if not leader.mimic:
            if leader.type not in MOVABLE:
                return replace(joint, mimic=None, lower=offset, upper=offset)
            return replace(joint, mimic=(leader.name, factor, offset))
        name, more, shift = leader.mimic
        if name not in joints:
            raise unknown(f"joint for '{leader.name}' to mimic,", name, joints)
        leader, factor, offset = joints[name], factor * more, offset + factor * shift
    raise UserError(f"joint '{joint.name}' mimics joints that mimic one another")


def _as_tree(links: list[str], joints: list[Joint]) -> tuple[str, list[Joint]]:
    children: dict[str, list[Joint]] = {link: [] for link in links}
    carriers: dict[str, Joint] = {}
    for joint in joints:
        for link in (joint.parent, joint.child):
            if link not in children:
                raise unknown(f"link in joint '{joint.name}',", link, links)
        if (other := carriers.setdefault(joint.child, joint)) is not joint:
            raise UserError(
                f"its links must form one tree, and '{joint.child}' is the child of both "
                f"'{other.name}' and '{joint.name}'"
            )
        children[joint.parent].append(joint)
    roots = [link for link in links if link not in carriers]
    if len(roots) != 1:
        raise UserError(f"its links must form one tree, and its roots are {roots[:10]}")
    ordered = list(children[roots[0]])
    for joint in ordered:
        ordered.extend(children[joint.child])
    for link in carriers.keys() - {joint.child for joint in ordered}:
        raise UserError(f"its links must form one tree, and '{link}' hangs in a loop")
    return roots[0], ordered
