"""Trajectories: what is sent, and what the executor makes of a robot that does not follow."""

import numpy as np
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from support import hrl, learn, task_of, trials_of, world_of

from hrl_control import DMP, PoseDMP, load, save
from hrl_control.core.contract import Ending, Observation, Outcome, Phase, SubGoal
from hrl_control.core.errors import UserError
from hrl_control.nodes.io.trajectories import pack_trajectory, unpack_trajectory
from hrl_control.robots.trajectory import Setpoints, Trajectory
from hrl_control.skills.runner import SkillRunner
from hrl_control.tasks.files import read_task

T = np.linspace(0, 2, 100)
EASE = (1 - np.cos(np.pi * np.clip([T, T - 1], 0, 1))).T / 2
CORNER = DMP.fit(T, EASE, names=["shoulder_pan", "wrist_roll"])
"""One joint goes to 1, and then the other."""


@pytest.fixture
def task_file(tmp_path):
    def write(skill=CORNER, cost="", **sections):
        save(skill, tmp_path / "skill.yaml")
        (tmp_path / "mine.py").write_text(f"def cost(move):\n    return {cost or 0}")
        values = {
            "task": {"type": "sequence", "cost": "mine.py:cost" if cost else ""},
            "robot": read_task("pick_place").robot.model_dump(),
            "subgoals": {"moves": {"corner": {"skill": "skill.yaml"}}},
        }
        (tmp_path / "task.yaml").write_text(yaml.safe_dump(values | sections))
        return tmp_path / "task.yaml"

    return write


class Rig:
    """An executor that has started its move, and a robot that follows at up to `top_speed`."""

    def __init__(self, task, top_speed=np.inf, drop=0, slider=1):
        self.slider = slider
        self.runner, self.top_speed, self.drop = SkillRunner(task), top_speed, drop
        self.path, self.sent, self.setpoints, self.ids = [task.robot.start], [], None, 0
        self.run(Phase.START)
        self.sent.clear()

    def run(self, phase=Phase.PURSUE, ticks=10_000, target=None):
        start = () if phase is Phase.PURSUE else tuple(self.path[0])
        self.ids += 1
        self.runner.accept(SubGoal(self.ids, 1, phase, 0, target or start))
        return self.go_on(ticks)

    def go_on(self, ticks=10_000):
        for _ in range(ticks):
            now, here = len(self.path) / 100, self.path[-1]
            state = np.array([here, (here - self.path[-2:][0]) * 100])
            answer = self.runner.tick(Observation(round(now * 1e9), *map(tuple, state)))
            if isinstance(answer, Outcome):
                return answer
            if answer:
                self.sent.append(answer)
                if self.ids == 1 or len(self.sent) > self.drop:
                    self.setpoints = now, Setpoints(answer.starting_from(state))
            sent, setpoints = self.setpoints or (now, lambda _, here=here: here)
            wanted = setpoints((now + 0.01 - sent) * self.slider)
            self.path.append(
                here + np.clip(wanted - here, -self.top_speed / 100, self.top_speed / 100)
            )
        return None

    def corner_cut(self):
        return np.min([1 - np.array(self.path)[:, 0], np.array(self.path)[:, 6]], axis=0).max()


def test_a_move_is_one_trajectory_that_the_controller_accepts(task_file):
    task = task_of(task_file())
    rig = Rig(task)
    outcome = rig.run()
    assert (outcome.ending, outcome.reached) == (Ending.SUCCESS, True)
    assert outcome.ended - outcome.started == pytest.approx(2e9, abs=3e7)
    (sent,) = rig.sent
    heard = unpack_trajectory(pack_trajectory(sent, task.robot.names), task.robot.names, 0)
    assert (heard.times == sent.times).all()
    assert (heard.states == sent.states).all()


def test_an_arm_at_a_fifth_of_the_speed_does_not_cut_the_corner(task_file):
    rig = Rig(task_of(task_file()), top_speed=np.pi / 2 / 5)
    assert rig.run().ending is Ending.SUCCESS
    assert rig.corner_cut() < 0.1


@pytest.mark.parametrize("slider", [0.5, 0.2])
def test_under_a_speed_slider_the_move_finishes_with_one_trajectory(task_file, slider):
    rig = Rig(task_of(task_file()), slider=slider)
    outcome = rig.run()
    assert (outcome.ending, len(rig.sent)) == (Ending.SUCCESS, 1)
    assert outcome.ended - outcome.started == pytest.approx(2e9 / slider, rel=0.1)
    assert rig.corner_cut() < 0.01


def test_a_robot_that_drops_everything_aborts_the_trial_and_then_the_run(task_file):
    rig = Rig(task_of(task_file()), drop=np.inf)
    for _ in range(2):
        assert rig.run().ending is Ending.ABORTED
        rig.run(Phase.START)
    with pytest.raises(UserError, match="ignores its trajectories"):
        rig.run()


def test_a_blocked_arm_fails_the_move_and_is_told_to_hold(task_file):
    rig = Rig(task_of(task_file()))
    rig.run(ticks=50)
    rig.top_speed = 0
    assert (rig.go_on().ending, len(rig.sent)) == (Ending.FAILURE, 1)
    hold = rig.runner.command(Observation(0, rig.path[-1], [0] * 9))
    assert hold.states[0, -1] == pytest.approx(rig.path[-1])


def test_the_speed_changes_mid_motion_on_the_same_path(task_file):
    rig = Rig(task_of(task_file()))
    rig.run(ticks=50)
    rig.runner.skill.settings = rig.runner.skill.settings.changed({"speed": 0.5})
    outcome = rig.go_on()
    assert outcome.ended - outcome.started == pytest.approx(3.5e9, abs=5e7)
    assert rig.corner_cut() < 0.01


@pytest.mark.parametrize(
    ("key", "slow", "phase"),
    [("return_duration", 600, Phase.RETURN), ("grip_duration", 60, Phase.PURSUE)],
)
def test_a_slow_duration_that_is_taken_back_stalls_nothing(task_file, key, slow, phase):
    moves = {"corner": {"skill": "skill.yaml", "grip": "close"}}
    rig = Rig(task_of(task_file(subgoals={"moves": moves})))
    if phase is Phase.RETURN:
        rig.run()
    usual = rig.runner.skill.settings
    rig.runner.skill.settings = usual.changed({key: slow})
    assert rig.run(phase, ticks=500) is None
    assert len(rig.sent[-1].times) <= 260
    rig.runner.skill.settings = usual
    assert rig.go_on(ticks=600).reached


def test_a_move_whose_trajectory_never_ends_is_given_up(task_file):
    rig = Rig(task_of(task_file(DMP.fit(T / 4, 0.2 * EASE, names=CORNER.names))))
    limited = rig.runner.gate.trajectory

    def endless(*arguments):
        trajectory = limited(*arguments)
        return Trajectory(1e6 * trajectory.times, trajectory.states[:1])

    rig.runner.gate.trajectory = endless
    assert rig.run().ending is Ending.ABORTED


def test_a_later_sub_goal_pre_empts_without_a_jump(task_file):
    rig = Rig(task_of(task_file()))
    rig.run(ticks=50)
    assert rig.run(Phase.RETURN).id == rig.ids
    assert rig.path[-1] == pytest.approx(rig.path[0], abs=0.01)
    assert np.abs(np.diff(rig.path, 2, axis=0)).max() * 100**2 < 40


def test_wild_exploration_beside_a_joint_limit_stays_within_all_limits(task_file):
    skill = DMP.fit(T / 2, 2.89 * EASE, names=CORNER.names)
    task = task_of(task_file(skill, "1.0", dmp_executor={"exploration": 10}))

    @given(st.integers(0, 1000))
    def check(seed):
        rig = Rig(task)
        rig.runner.skill.begin_trial(np.random.default_rng(seed))
        rig.run()
        assert (np.abs(rig.path) <= task.robot.upper + 1e-9).all()
        assert (np.abs(np.diff(rig.path, axis=0)) * 100 <= task.robot.max_velocity * 1.001).all()

    check()


def test_the_users_cost_improves_the_skill_which_the_run_keeps(task_file, run):
    cost = "(move.position[-1, 0] - 1.1) ** 2"
    path = task_file(cost=cost, dmp_executor={"goal_noise": 0.05})
    assert hrl("train", path, "--out", run, "--trials", 25) == 0
    assert load(run / "skills" / "corner.yaml").goal[0] == pytest.approx(1.1, abs=0.02)
    assert all(float(trial["cost"]) >= 0 for trial in trials_of(run))


@pytest.mark.parametrize("section", ["safety", "scene"])
def test_a_move_ends_where_it_would_leave_the_cell_or_enter_a_box(task_file, section):
    cell, wall = (
        {"centre": [0, -0.8, 0], "size": [4, 2, 4]},
        {"centre": [0, 0.21, 0], "size": [4, 0.02, 4]},
    )
    given = {"workspace": cell} if section == "safety" else {"boxes": {"wall": wall}}
    rig = Rig(task := task_of(task_file(**{section: given})))
    assert rig.run().ending is Ending.FAILURE
    assert 0.1 < max(task.hand.position(row)[1] for row in rig.path) <= 0.2 - 0.07  # a finger


def test_a_taught_pose_moves_the_hand(task_file):
    hand, start = (task := task_of(task_file())).hand, task.robot.start
    poses = [hand.pose(start + 0.3 * EASE[i, 0] * ~task.robot.fingers) for i in range(len(T))]
    rig = Rig(task_of(task_file(PoseDMP.fit(T, poses))))
    assert rig.run().ending is Ending.SUCCESS
    assert hand.pose(rig.path[-1]) == pytest.approx(poses[-1], abs=0.002)


def test_a_hand_goal_out_of_reach_is_a_failure(task_file):
    skill = DMP.fit(T, [0.48, 0, 0.45] + EASE[:, :1] * [0.75, 0, -0.45], names="xyz")
    assert Rig(task_of(task_file(skill))).run().ending is Ending.FAILURE


def test_the_executor_takes_the_controllers_sub_goals_too():
    changes = {"subgoals.skill": "dmp_executor", "subgoals.duration": 0.6}
    assert all(trial.reached for trial in learn(task_of(changes=changes), 3).trials)


@pytest.mark.parametrize("orders", [1, 2, 3])
def test_the_simulator_interpolates_as_the_controller_does(orders):
    task, states = task_of("pendulum"), np.array([[[0.1]], [[0.0]], [[0.0]]])[:orders]
    with world_of(task) as world:
        world.follow(Trajectory(np.array([4.0]), states))
        quarter = [world.step() for _ in range(105)][-1]  # The servo is 5 ticks behind.
        assert quarter.position[0] == pytest.approx([0.025, 0.0156, 0.0104][orders - 1], abs=5e-4)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda m: m.joint_names.pop(), "joints"),
        (lambda m: m.points.clear(), "no points"),
        (lambda m: m.points.reverse(), "rise"),
        (lambda m: setattr(m.header.stamp, "sec", 1), "past"),
        (lambda m: setattr(m.points[1], "velocities", [0.0, 1e-6]), "last velocity"),
        (lambda m: setattr(m.points[0], "velocities", [0.0]), "each joint"),
        (lambda m: setattr(m.points[0], "positions", []), "each joint"),
        (lambda m: setattr(m.points[0], "effort", [0.0, 0.0]), "effort"),
    ],
)
def test_the_simulator_drops_what_the_controller_drops(spoil, reason):
    states = np.array([[[1.0, 2.0], [3.0, 4.0]], np.zeros((2, 2))])
    message = pack_trajectory(Trajectory(np.array([0.0, 1.0]), states), ["b", "a"])
    assert unpack_trajectory(message, ["a", "b"], 10**10).states[0, 0].tolist() == [2, 1]
    spoil(message)
    with pytest.raises(ValueError, match=reason):
        unpack_trajectory(message, ["a", "b"], 10**10)
