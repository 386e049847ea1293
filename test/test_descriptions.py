"""Any valid URDF is simulated as it is written, and an invalid one is refused by name."""

import math
from pathlib import Path

import numpy as np
import pybullet_data
import pytest
import trimesh
from support import ROOT, hrl, learn, task_of
from urdfs import FOLDING, PLAIN, joint, link, write_urdf

from hrl_control.core.errors import UserError
from hrl_control.robots.meshes import hulls
from hrl_control.robots.robot import Robot
from hrl_control.robots.settings import RobotSettings
from hrl_control.simulation.bullet.library import pybullet
from hrl_control.simulation.settings import SimulatorSettings
from hrl_control.simulation.world import World

MESH = '<{0}><geometry><mesh filename="{1}"/></geometry></{0}>'.format
SLAB = link("base", 20, inertia=1, box="0.8 0.8 0.1")


@pytest.fixture
def simulated(tmp_path):
    worlds = []

    def simulate(parts=PLAIN, settings=None, visuals=False, **changes):
        urdf = write_urdf(tmp_path / "arm" / "urdf" / "r.urdf", parts, **changes)
        robot = Robot(RobotSettings(urdf=str(urdf), **settings or {}))
        worlds.append(World(robot, SimulatorSettings(), visuals=visuals))
        return worlds[-1]

    yield simulate
    for world in worlds:
        world.close()


def after(world, interface, command, ticks=100):
    world.command(interface, command)
    return [world.step() for _ in range(ticks)][-1]


def place_of(world, name):
    if world.simulator.links[name] < 0:
        return pybullet.getBasePositionAndOrientation(world.simulator.body, world.simulator.client)[
            0
        ]
    return pybullet.getLinkState(
        world.simulator.body, world.simulator.links[name], 0, 1, world.simulator.client
    )[4]


def disc(inertia, dynamics, kind="continuous"):
    spin = joint("spin", "base", "disc", axis="1 0 0", kind=kind, more=f"<dynamics {dynamics}/>")
    return {"base": link("base"), "disc": link("disc", 0.2, inertia=inertia), "spin": spin}


@pytest.mark.parametrize(
    ("inertia", "damping", "kind"),
    [
        (1e-3, 1, "continuous"),
        (1e-7, 0.6, "continuous"),
        (0.01, 0.2, "continuous"),
        (1, 900, "prismatic"),
    ],
)
def test_damping_limits_the_speed(simulated, inertia, damping, kind):
    world = simulated(disc(inertia, f'damping="{damping}"', kind))
    assert after(world, "effort", [0.5]).velocity[0] == pytest.approx(0.5 / damping, rel=0.01)


@pytest.mark.parametrize(("effort", "speed"), [(0.5, 0), (-0.79, 0), (1.0, 2.0)])
def test_friction_holds_or_takes_its_share(simulated, effort, speed):
    seen = after(simulated(disc(0.1, 'friction="0.8"')), "effort", [effort])
    assert (seen.position[0], seen.velocity[0]) == pytest.approx((speed / 2, speed), abs=0.01)


def test_links_meet_one_another(simulated):
    assert 0.28 < after(simulated(FOLDING), "position", [0, 0.5]).position[1] < 0.34
    allowed = {"allowed_contacts": [["fore", "base"]]}
    assert after(simulated(FOLDING, allowed), "position", [0, 0.5]).position[1] > 0.49


@pytest.mark.parametrize("mass", [0, 0.5])
def test_a_link_without_inertia_still_moves(simulated, mass):
    world = simulated(fore=link("fore", mass, inertia=0))
    assert after(world, "position", [0, 0.5]).position[1] == pytest.approx(0.5, abs=0.01)


def test_a_free_robot_with_a_massless_root_falls(simulated):
    root = '<link name="footprint"/>' + joint("f", "footprint", "base", "0 0 0.05", kind="fixed")
    world = simulated(settings={"fixed_base": False, "base_height": 0.5}, base=SLAB, root=root)
    assert place_of(world, "footprint")[2] == pytest.approx(0, abs=0.01)


def test_a_floating_joint_frees_the_base_or_a_loose_part(simulated):
    root = '<link name="world"/>' + joint("free", "world", "base", "0 0 1", kind="floating")
    assert place_of(simulated(base=SLAB, root=root), "base")[2] == pytest.approx(0.05, abs=0.01)
    ball = link("die", box="0.1 0.1 0.1") + joint("j", "base", "die", "1 0 0.15", kind="floating")
    assert place_of(simulated(ball=ball), "die") == pytest.approx((1, 0, 0.05), abs=0.01)


def test_a_planar_base_recoils_in_its_plane(simulated):
    world = simulated(root='<link name="world"/>' + joint("j", "world", "base", kind="planar"))
    after(world, "position", [1.5, 1.5])
    x, y, z = place_of(world, "base")
    assert math.hypot(x, y) > 0.01
    assert z == pytest.approx(0, abs=1e-6)


def test_a_chain_of_mimics_follows_and_a_locked_joint_stays(simulated):
    more = "".join(
        link(name) + joint(name, "fore", name, axis="0 1 0", more=tag, **limit)
        for name, tag, limit in [
            ("one", '<mimic joint="elbow" multiplier="2" offset="0.1"/>', {}),
            ("two", '<mimic joint="one" multiplier="-0.5"/>', {}),
            ("locked", "", {"lower": 0.2, "upper": 0.2, "effort": 0}),
        ]
    )
    world = simulated(more=more)
    after(world, "position", [0, 0.3])
    joints = [world.simulator.links[name] for name in ("one", "two", "locked")]
    states = pybullet.getJointStates(world.simulator.body, joints, world.simulator.client)
    assert [state[0] for state in states] == pytest.approx([0.7, -0.35, 0.2], abs=0.002)


def test_any_number_of_fixed_links_weigh_what_they_should(simulated):
    def arm(count):
        parts = (
            link(f"part_{n}", 1 / count, inertia=0.01 / count)
            + joint(f"part_{n}", "fore", f"part_{n}", f"0.2 {0.1 * (n % 2)} 0", kind="fixed")
            for n in range(count)
        )
        return after(simulated(more="".join(parts)), "effort", [1, 0.5], 20).position

    assert arm(300) == pytest.approx(arm(2), rel=1e-6)


def test_too_many_moving_links_are_refused_with_the_limit(simulated):
    more = "".join(link(f"j{n}") + joint(f"j{n}", "fore", f"j{n}") for n in range(130))
    with pytest.raises(UserError, match="the limit is 120"):
        simulated(more=more)


def test_harmless_oddities_change_no_trial(tmp_path, caplog):
    def trials(name, **changes):
        urdf = write_urdf(tmp_path / name / "r.urdf", **changes)
        assert hrl("new", urdf, "--out", urdf.with_name("t.yaml")) == 0
        return learn(task_of(urdf.with_name("t.yaml")), 2).trials

    (tmp_path / "part.glb").write_bytes(b"glTF")
    plain = trials("plain")
    assert trials("namespace", attributes='xmlns="http://www.ros.org"') == plain
    assert trials("long", more=f"<gazebo>{'x ' * 9000}</gazebo>") == plain
    for name in ("../part.glb", "missing.stl"):
        assert trials(name[-3:], base=link("base", 2, more=MESH("visual", name))) == plain
        assert Path(name).name in caplog.text


def test_a_damaged_mesh_costs_the_picture_or_is_refused(simulated, tmp_path, caplog):
    (tmp_path / "part.dae").write_text("<COLLADA/>")
    world = simulated(visuals=True, base=link("base", more=MESH("visual", tmp_path / "part.dae")))
    assert after(world, "position", [0.5, 0]).position[0] == pytest.approx(0.5, abs=0.01)
    assert "part.dae cannot be read" in caplog.text
    with pytest.raises(UserError, match=r"link 'base'.*part\.dae cannot be read"):
        simulated(base=link("base", more=MESH("collision", tmp_path / "part.dae")))


@pytest.mark.parametrize(
    "name",
    [
        "../my meshes/Part.STL",
        "my meshes/Part.STL",
        "..\\my meshes\\part.stl",
        "package://arm/my meshes/Part.STL",
        "package://renamed/my meshes/Part.STL",
        "model://arm/my meshes/Part.STL",
        "$(find arm)/my meshes/Part.STL",
        "file://{}/arm/my%20meshes/Part.STL",
        "../my meshes/part.dae",
        "../my meshes/part.ply",
    ],
)
def test_a_mesh_is_found_however_it_is_named(simulated, tmp_path, name):
    (folder := tmp_path / "arm" / "my meshes").mkdir(parents=True)
    for file in ("Part.STL", "part.dae", "part.ply"):
        trimesh.creation.box((0.2, 0.4, 0.6)).export(folder / file)
    world = simulated(base=link("base", more=MESH("collision", name.format(tmp_path))))
    bounds = pybullet.getAABB(world.simulator.body, -1, world.simulator.client)
    assert np.ptp(bounds, axis=0) == pytest.approx((0.2, 0.4, 0.6), abs=0.01)


def test_a_hull_is_small_and_within_half_a_millimetre(tmp_path):
    (ball := trimesh.creation.icosphere(5, 50)).export(path := tmp_path / "ball.stl")
    ((corners, _),) = hulls(path, np.full(3, 0.001))
    assert len(corners) < len(ball.vertices) / 10
    assert (ball.vertices[::7] / 50 @ corners.T).max(axis=1).min() > 0.0494


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"more": "<link"}, "not a valid URDF"),
        ({"more": link("other")}, "roots are .'base', 'other'"),
        ({"more": link("fore")}, "2 links are named 'fore'"),
        ({"more": link("a") + joint("elbow", "fore", "a")}, "2 joints are named 'elbow'"),
        ({"more": joint("j", "base", "fore")}, "'fore' is the child of both"),
        ({"more": joint("j", "base", "nowhere")}, "unknown link in joint 'j'"),
        ({"elbow": joint("elbow", "upper", "fore", kind="ball")}, "joint 'elbow': unknown type"),
        ({"elbow": joint("elbow", "upper", "fore", axis="0 0 0")}, "joint 'elbow': its <axis>"),
        ({"elbow": joint("elbow", "upper", "fore", "0,3 0 0")}, "joint 'elbow': 'xyz'"),
        ({"elbow": joint("elbow", "upper", "fore", upper="nan")}, "joint 'elbow': 'upper'"),
        ({"elbow": joint("elbow", "upper", "fore", more='<mimic joint="elbow"/>')}, "one another"),
        ({"fore": link("fore", -1)}, "link 'fore': its mass is -1"),
        ({"fore": link("fore", box="1 1")}, "link 'fore': 'size'"),
        ({"fore": '<link name="fore"><collision/></link>'}, "link 'fore': a <collision> has no"),
    ],
)
def test_an_invalid_description_is_refused_by_name(simulated, changes, reason):
    with pytest.raises(UserError, match=reason):
        simulated(**changes)


def test_a_xacro_argument_is_checked_and_may_come_last(tmp_path, capsys):
    scara = ROOT / "docs/tutorial/scara.urdf.xacro"
    assert hrl("new", scara, "lenght:=0.25", "--out", tmp_path / "a.yaml") == 2
    assert "'lenght': did you mean 'length'" in capsys.readouterr().err
    assert hrl("new", scara, "--out", tmp_path / "a.yaml", "length:=0.25") == 0
    assert task_of(tmp_path / "a.yaml").robot.joint("elbow").origin[0, 3] == 0.25


def test_a_quadruped_falls_and_lies_still():
    a1 = str(Path(pybullet_data.getDataPath()) / "a1/a1.urdf")
    robot = Robot(RobotSettings(urdf=a1, fixed_base=False, base_height=0.6))
    with World(robot, SimulatorSettings()) as world:
        seen = after(world, "effort", [0.0] * 12, 500)
        assert place_of(world, robot.urdf.root)[2] < 0.15
        assert np.abs(seen.velocity).max() < 0.05
