"""The stand-up task is hard, is judged rightly from the sensors, and is learned."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import learn, task_of, world_of

from hrl_control.core.contract import ImuReading, Observation, Phase
from hrl_control.runs.evaluation import CALM
from hrl_control.simulation.bullet.library import pybullet
from hrl_control.subgoals.catalogue import build_space

SERVO_ALONE = {"controller.learn": False, "planner.learn": False}
LINKS = ("torso", "thigh", "foot")


@pytest.fixture(scope="module")
def task():
    return task_of()


def observe(pitch, hip, knee):
    imu = ImuReading((0, math.sin(pitch / 2), 0, math.cos(pitch / 2)), (0, 0, 0), (0, 0, 9.81))
    return Observation(0, (hip, knee), (0, 0), imu)


def place(world, pitch, hip, knee):
    for link, angle in zip(LINKS, (pitch, hip, knee), strict=True):
        pybullet.resetJointState(
            world.simulator.body, world.simulator.links[link], angle, 0, world.simulator.client
        )


def true_shape(world):
    """Return the simulator's own contact points, their radii and the centre of mass."""
    points, radii, centre, total = [], [], 0, 0
    for name in LINKS:
        link = world.robot.urdf.links[name]
        state = pybullet.getLinkState(
            world.simulator.body, world.simulator.links[name], 0, 1, world.simulator.client
        )
        centre, total = centre + link.mass * np.array(state[0]), total + link.mass
        for at, radius in link.contacts:
            points.append(pybullet.multiplyTransforms(*state[4:6], at, (0, 0, 0, 1))[0])
            radii.append(radius)
    return np.array(points), np.array(radii), centre / total


def statically_reachable_height(task):
    """Flood the joint grid from the start. After each move the body rolls downhill to rest."""
    step, turn = math.radians(2.5), np.radians(np.arange(0, 360, 0.5))
    sizes = np.rint(task.robot.upper / step).astype(int) + 1
    rotation = np.array([-np.sin(turn), np.cos(turn)])
    with world_of(task) as world:
        potential = np.empty((*sizes, len(turn)))
        for hip, knee in np.ndindex(*sizes):
            place(world, 0, hip * step, knee * step)
            points, radii, centre = true_shape(world)
            potential[hip, knee] = np.max(((centre - points)[:, ::2] @ rotation).T + radii, axis=1)

    def settle(hip, knee, pitch):
        row = potential[hip, knee]
        while (lower := min((pitch, pitch - 1, pitch + 1), key=lambda i: row[i % 720])) != pitch:
            pitch = lower % 720
        return hip, knee, pitch

    seen = {settle(0, 0, 540)}
    frontier = list(seen)
    while frontier:
        hip, knee, pitch = frontier.pop()
        for near in ((hip + 1, knee), (hip - 1, knee), (hip, knee + 1), (hip, knee - 1)):
            inside = 0 <= near[0] < sizes[0] and 0 <= near[1] < sizes[1]
            if inside and (rest := settle(*near, pitch)) not in seen:
                seen.add(rest)
                frontier.append(rest)
    return max(task.judge(observe(turn[p], h * step, k * step)).progress for h, k, p in seen)


def test_no_slow_balanced_path_reaches_standing(task):
    assert statically_reachable_height(task) < task.settings.goal_progress


def test_the_search_for_a_slow_path_finds_one_for_a_longer_foot(task, tmp_path):
    urdf = tmp_path / "long_foot.urdf"
    urdf.write_text(task.robot.urdf.path.read_text().replace('0.09 0 -0.15"', '0.11 0 -0.15"'))
    assert statically_reachable_height(task_of(changes={"robot.urdf": str(urdf)})) > 0.9


def test_random_sequences_stand_in_under_two_of_a_thousand_trials():
    task, random = task_of(changes=SERVO_ALONE | CALM), np.random.default_rng(0)
    count = len(build_space(task).targets)
    history = learn(task, 600, choose=lambda: int(random.integers(count)))
    assert history.successes / 600 < 0.002


def test_inertias_are_physically_possible(task):
    with world_of(task) as world:
        for name, length in zip(LINKS, (0.4, 0.15, 0.15), strict=True):
            mass, _, inertia, *_ = pybullet.getDynamicsInfo(
                world.simulator.body, world.simulator.links[name], world.simulator.client
            )
            assert 2 * max(inertia) <= sum(inertia)
            assert max(inertia) < mass * (length / 2) ** 2


def test_height_and_lean_from_the_sensors_agree_with_the_simulator(task):
    with world_of(task) as world:

        @given(st.floats(-3, 3), st.floats(0, 2.6), st.floats(0, 2.1))
        def check(pitch, hip, knee):
            place(world, pitch, hip, knee)
            points, radii, centre = true_shape(world)
            situation = task.judge(observe(pitch, hip, knee))
            head = points[0, 2] + radii[0] - np.min(points[:, 2] - radii)
            assert situation.progress == pytest.approx(min(head / task.full_height, 1), abs=1e-5)
            forward, _, up = centre - points[-2:].mean(axis=0)
            assert math.cos(situation.state[0] - math.atan2(forward, up)) == pytest.approx(1)

        check()


def test_a_robot_that_has_rolled_over_is_not_standing(task):
    rolled = ImuReading((math.sin(0.7), 0, 0, math.cos(0.7)), (0, 0, 0), (0, 0, 9.81))
    assert task.judge(observe(0, 0, 0)).at_goal
    assert task.judge(Observation(0, (0, 0), (0, 0), rolled)).progress == pytest.approx(
        0.17, abs=0.01
    )


def test_it_learns_to_stand_and_every_success_is_true_in_the_simulator():
    task = task_of(changes={"seed": 2})
    standing, speed = {}, {}

    def watch(world, supervisor):
        if supervisor.subgoal.phase is Phase.PURSUE:
            trial = supervisor.subgoal.trial
            contacts = pybullet.getContactPoints(
                world.simulator.body, physicsClientId=world.simulator.client
            )
            touching = {contact[3] for contact in contacts if contact[8] < 0.002}
            points, radii, _ = true_shape(world)
            high = points[0, 2] + radii[0] > 0.9 * task.full_height - 0.002
            upright = high and touching <= {world.simulator.links["foot"]}
            standing[trial] = standing.get(trial, 0) + 1 if upright else 0
            state = pybullet.getLinkState(
                world.simulator.body, world.simulator.links["torso"], 1, 1, world.simulator.client
            )
            speed[trial] = math.hypot(*state[6]) if touching else math.inf

    history = learn(task, watch=watch)
    assert history.passed
    assert history.solved_at_trial <= 200
    for number, trial in enumerate(history.trials, 1):
        if trial.success:
            assert standing[number] >= 200
            assert speed[number] < 0.2


def test_disturbances_begin_after_the_calm_trials():
    def trials(changes):
        return learn(task_of(changes=changes), 4).trials

    calm, later = trials(CALM), trials({"simulator.calm_trials": 2})
    assert later[:2] == calm[:2]
    assert later[2] != calm[2]
