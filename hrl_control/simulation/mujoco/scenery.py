"""Adding the scene and the sensors to a robot in MuJoCo."""

from typing import Any

import mujoco
import numpy as np
from mujoco import mjtGeom, mjtObj, mjtSensor

from hrl_control.core.contract import GRAVITY
from hrl_control.robots.robot import Robot
from hrl_control.simulation.bullet.contacts import FLOOR
from hrl_control.simulation.mujoco.mjcf import box_body
from hrl_control.simulation.mujoco.robots import Blueprint, place
from hrl_control.simulation.simulator import Setup

OBJECT = "the object"
JOINT_SENSORS = mjtSensor.mjSENS_JOINTPOS, mjtSensor.mjSENS_JOINTVEL
IMU = mjtSensor.mjSENS_FRAMEQUAT, mjtSensor.mjSENS_FRAMELINVEL, mjtSensor.mjSENS_FRAMEANGVEL
WRENCH = mjtSensor.mjSENS_FORCE, mjtSensor.mjSENS_TORQUE


def add_scene(spec: Any, setup: Setup) -> None:
    """A vendor's own floor stays, as its friction belongs to the model."""
    _, layout, settings, step, *_ = setup
    spec.option.timestep, spec.option.gravity = step, (0, 0, -GRAVITY)
    spec.option.integrator = mujoco.mjtIntegrator.mjINT_IMPLICITFAST
    world, solid = spec.worldbody, {"contype": 1, "conaffinity": 1, "solref": (2 * step, 1)}
    planes = [each for each in spec.geoms if each.type == mjtGeom.mjGEOM_PLANE]
    floor = world.add_body(name=FLOOR)
    for plane in () if settings.floor else planes:
        spec.delete(plane)
    if settings.floor and not planes:
        plane = floor.add_geom(type=mjtGeom.mjGEOM_PLANE, size=(0, 0, 1), **solid)
        plane.priority, plane.friction[0] = 1, settings.friction  # for every contact with it
    for wall in layout.walls:
        world.add_geom(type=mjtGeom.mjGEOM_BOX, pos=wall.centre, size=wall.half, **solid)
    for name, box in layout.boxes.items():
        body = world.add_body(name=box_body(name), pos=box.centre)
        body.add_geom(type=mjtGeom.mjGEOM_BOX, size=box.half, **solid)
    if thing := layout.object:
        across = thing.radius**2 / 4 + thing.height**2 / 12
        body = world.add_body(name=OBJECT, pos=layout.object_centre(), ipos=(0, 0, 0))
        body.mass, body.explicitinertial = thing.mass, True
        body.inertia = thing.mass * np.array([across, across, thing.radius**2 / 2])
        body.add_freejoint()
        size, friction = (thing.radius, thing.height / 2, 0), (1, 0.02, 0.002)
        body.add_geom(type=mjtGeom.mjGEOM_CYLINDER, size=size, friction=friction, condim=6, **solid)


def add_sensors(blueprint: Blueprint, robot: Robot) -> None:
    """In this order: the joints' positions and velocities, the wrench, and the IMU."""
    spec, settings = blueprint.spec, robot.settings
    for kind in JOINT_SENSORS:
        for name in robot.names:
            spec.add_sensor(type=kind, objtype=mjtObj.mjOBJ_JOINT, objname=name)
    for link, kinds in ((settings.wrench_link, WRENCH), (settings.imu_link, IMU)):
        if link:
            (body, frame), offset = blueprint.links[link], np.eye(4)
            offset[:3, 3] = robot.urdf.links[link].mass_centre * (kinds is IMU)
            place(site := body.add_site(name=f"the sensor {len(spec.sensors)}"), frame @ offset)
            for kind in kinds:
                spec.add_sensor(type=kind, objtype=mjtObj.mjOBJ_SITE, objname=site.name)
