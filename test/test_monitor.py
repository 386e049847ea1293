"""The monitor on a robot that misbehaves, with no ROS and no real clock."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rig import ARM, INTERFACES, SCARA, Rig, hardware_task
from support import task_of

from hrl_control.core.errors import UserError
from hrl_control.preparation.template import reach_task
from hrl_control.robots.gravity import Gravity
from hrl_control.robots.hand import Hand
from hrl_control.safety.sources import Sources
from hrl_control.safety.states import TRANSITIONS, Event, State
from hrl_control.safety.watchdog import Watchdog
from hrl_control.skills.catalogue import build_monitor
from hrl_control.tasks.files import parse_task

FAULTS = {
    "block": lambda rig: rig.plant.block(),
    "deactivate": lambda rig: rig.plant.deactivate(),
    "freeze": lambda rig: setattr(rig.plant, "frozen", True),
    "silence": lambda rig: setattr(rig, "silent", True),
    "wrench": lambda rig: setattr(rig.plant, "wrench", (0, 0, 500, 0, 0, 0)),
}
each_interface = pytest.mark.parametrize("interface", INTERFACES)
WRIST = {
    "task": {"type": "reach", "goal": {"wrist": [-3.0, -2.7]}},
    "robot.joints": ["wrist"],
    "robot.start": {"wrist": 2.8},
    "subgoals.grid": {"wrist": [-2.85]},
}


def mend(rig):
    rig.plant.mend()
    rig.silent, rig.plant.wrench = False, (0,) * 6


@given(st.lists(st.sampled_from(Event), max_size=30))
def test_a_skill_runs_only_after_a_start_and_its_proof_with_nothing_between(events):
    state, since_start = State.WAITING, None
    for event in events:
        if event is Event.START and not state.active:
            since_start = []
        elif since_start is not None and event is not Event.START:
            since_start.append(event)
        state = TRANSITIONS.get((state, event), state)
        assert (state is State.RUNNING) == (set(since_start or ()) == {Event.PROOF})


@each_interface
def test_any_sequence_of_faults_keeps_the_limits_and_waits_for_the_operator(interface):
    task = hardware_task(interface)
    steps = st.tuples(st.sampled_from([*FAULTS, "pause", "start", "mend"]), st.floats(0.01, 0.8))

    @settings(max_examples=12)
    @given(st.sampled_from(["stiff", "soft", "slow"]), st.lists(steps, min_size=4, max_size=10))
    def check(kind, sequence):
        with Rig(task, kind) as rig:
            mend(rig)
            rig.get_moving()
            for step, seconds in sequence:
                monitor, sent = rig.monitor, len(rig.commands)
                idle = not monitor.state.active and step != "start"
                own = {"pause": monitor.pause, "start": monitor.start, "mend": lambda: mend(rig)}
                own[step]() if step in own else FAULTS[step](rig)
                rig.run(seconds)
                assert not (idle and any(state.active for _, state, _ in rig.commands[sent:]))
                assert not (idle and monitor.state.active)
            mend(rig)
            rig.monitor.pause()
            rig.run(2.5)
            assert not rig.run(0.5, lambda: rig.plant.speed > 0.05)
            assert rig.start() or rig.start(), rig.monitor.reason
            assert not rig.breaches

    check()


@each_interface
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_stops_the_robot_within_half_a_second_and_for_good(interface, fault):
    with Rig(hardware_task(interface)) as rig:
        mend(rig)
        rig.get_moving()
        rig.run(0.1)
        FAULTS[fault](rig)
        assert rig.stops_within(0.5)
        rig.run(2)
        where = rig.plant.position
        mend(rig)
        rig.run(1)
        assert np.abs((rig.plant.position - where) / rig.task.robot.levers).max() < 0.06
        assert (rig.monitor.state, len(rig.stops), rig.breaches) == (State.STOPPED, 1, [])


@each_interface
@pytest.mark.parametrize("kind", ["stiff", "soft", "slow", "restamped"])
def test_a_robot_that_follows_is_never_stopped(interface, kind):
    with Rig(hardware_task(interface, urdf=ARM), kind) as rig:
        if kind == "restamped":
            rig.plant.repeats, rig.plant.noise = 3, 0.0005
        assert rig.start()
        assert not rig.stops_within(15)
        assert any(trial.reached for trial in rig.trials)
        assert not rig.breaches


@pytest.mark.parametrize("interface", ["position", "velocity", "trajectory"])
def test_at_half_speed_the_task_is_still_done(interface):
    with Rig(hardware_task(interface, {"trials.max_subgoals": 6}), "slow") as rig:
        assert rig.start()
        assert rig.run(60, lambda: any(trial.success for trial in rig.trials))


@each_interface
def test_a_start_is_refused_until_the_controller_is_active(interface):
    with Rig(hardware_task(interface)) as rig:
        rig.plant.deactivate()
        assert not rig.start()
        assert "did not follow" in rig.monitor.reason
        where = rig.plant.position
        rig.plant.mend()
        rig.run(1)
        assert rig.plant.position == pytest.approx(where, abs=0.005)
        assert rig.start()
        assert not (rig.trials or rig.stops or rig.breaches)


def test_velocities_do_not_drive_a_joint_past_its_limit_while_its_readings_are_frozen():
    changes = {"subgoals.grid.shoulder": [0.3], "robot.limits.shoulder.upper": 0.3}
    changes |= {"task.goal.shoulder": [0.2, 0.3]}
    with Rig(hardware_task("velocity", changes)) as rig:
        assert rig.start()
        rig.plant.frozen = True  # at rest, where it looks like a blocked robot
        assert rig.stops_within(1)
        rig.run(1)
        assert 0.05 < rig.plant.position[0] <= 0.3


@pytest.mark.parametrize("interface", ["position", "trajectory"])
def test_a_loaded_arm_does_not_sag_from_pause_to_pause(interface):
    with Rig(hardware_task(interface, urdf=ARM), "soft") as rig:
        rig.get_moving()
        rig.run(0.6)
        rig.plans, places = False, []
        for _ in range(6):
            rig.monitor.pause()
            rig.run(1)
            assert rig.start()
            rig.run(1)
            places.append(rig.plant.position)
        assert np.abs(rig.monitor.observer.following.standing).max() > 0.015
        assert places[-1] == pytest.approx(places[0], abs=0.01)


def test_a_stop_keeps_the_grip():
    task = task_of("pick_place", {"scene.object.places": [[0.67, 0.15, 0.32]]})
    with Rig(task) as rig:
        rig.supervisor.planner.choose = lambda state: 1 if state[-1] < 0 else 2
        assert rig.start()
        assert rig.run(10, lambda: rig.plant.world.observation.object[2] > 0.34)
        rig.monitor.stop("a test")
        rig.run(2)
        closed = list(task.config.robot.gripper.values())
        assert rig.commands[-1][2].states[0, -1, task.robot.fingers] == pytest.approx(closed)
        assert rig.plant.world.observation.object[2] > 0.33


@pytest.mark.parametrize("compensated", [False, True])
def test_without_readings_an_effort_still_bears_the_load(compensated):
    changes = {"subgoals.grid.pivot": [1.2], "subgoals.duration": 5, "controller.learn": False}
    with Rig(hardware_task("effort", changes)) as rig:
        rig.plant.compensated = compensated
        assert rig.start()
        rig.run(2)
        where, rig.silent = rig.plant.position, True
        rig.run(0.6)
        assert rig.monitor.state is State.STOPPED
        assert rig.plant.position == pytest.approx(where, abs=0.1)
        assert where[0] > 0.9


@each_interface
def test_a_delay_that_grows_slowly_is_a_stop(interface):
    with Rig(hardware_task(interface)) as rig:
        assert rig.start()
        while not rig.stops_within(0.5):
            rig.plant.delay = min(rig.plant.delay + 0.02, 0.6)
            assert rig.now < 25


@pytest.mark.parametrize(("longest", "speed"), [(0.15, 0.1), (0.6, 1.5)])
def test_late_efforts_do_not_swing_a_stopped_robot_up(longest, speed):
    with Rig(hardware_task("effort")) as rig:
        rig.get_moving()
        rig.plant.delay = 0.1
        rig.monitor.pause()
        for _ in range(80):
            rig.run(0.1)
            rig.plant.delay = min(rig.plant.delay + 0.01, longest)
        assert not rig.run(2, lambda: rig.plant.speed > speed)
        assert not rig.breaches


@pytest.mark.parametrize("moment", np.arange(0.1, 0.45, 0.02).round(2).tolist())
def test_an_early_collision_is_not_learned_as_a_payload(moment):
    with Rig(hardware_task("position")) as rig:
        rig.get_moving()
        rig.run(moment)
        rig.get_moving()
        rig.plant.push = 1.0
        assert rig.stops_within(0.5)


@pytest.mark.parametrize("interface", ["position", "trajectory"])
def test_a_collision_is_one_stop_and_no_retry(interface):
    with Rig(hardware_task(interface, urdf=ARM)) as rig:
        assert rig.start()
        assert rig.run(10, lambda: rig.trials)
        rig.get_moving()
        rig.plant.push = 0.9
        assert rig.stops_within(0.5)
        assert "hit something: 'shoulder_pan'" in rig.monitor.reason
        sent = len(rig.commands)
        rig.run(2)
        assert {state for _, state, _ in rig.commands[sent:]} == {State.STOPPED}


@pytest.mark.parametrize("interface", ["position", "velocity", "trajectory"])
def test_a_robot_that_another_program_moves_is_stopped(interface):
    with Rig(hardware_task(interface)) as rig:
        assert rig.start()
        rig.plans = False
        rig.run(1)
        rig.plant.rival = [0.4, 0, 0, 0, 0]
        assert rig.stops_within(0.5)
        assert "'shoulder' moves against" in rig.monitor.reason
        rig.run(1)
        rig.plant.mend()
        rig.run(1)
        assert rig.start()
        assert not rig.breaches


def test_no_trial_begins_away_from_the_start_posture():
    changes = {"robot.start.pivot": 0.8, "controller.stiffness": 5, "controller.damping": 2}
    with Rig(hardware_task("effort", changes)) as rig:  # Its servo is too weak for its weight.
        rig.plant.rival = [-1.0]
        rig.run(0.8)
        rig.plant.mend()
        assert rig.start()
        assert rig.stops_within(15)
        assert "does not reach its start posture: 'pivot'" in rig.monitor.reason
        assert rig.runner.subgoal.index == -1


@pytest.mark.parametrize("interface", ["position", "velocity", "trajectory"])
def test_a_joint_that_reports_within_pi_goes_the_short_way_round(interface):
    with Rig(hardware_task(interface, WRIST)) as rig:
        rig.plant.wraps, seen = "reading", []
        assert rig.start()
        assert rig.run(20, lambda: seen.append(rig.plant.position[0]) or len(rig.trials) > 1)
        assert 2.7 < min(seen) < 3.3 < max(seen) < 3.6
        assert rig.trials[-1].success


@pytest.mark.parametrize("interface", ["position", "trajectory"])
def test_a_servo_that_runs_away_at_pi_is_stopped(interface):
    with Rig(hardware_task(interface, WRIST)) as rig:
        rig.plant.wraps = "servo"
        assert rig.start()
        assert rig.stops_within(5)
        rig.run(2)
        assert rig.plant.speed < 0.01
        assert rig.plant.position[0] < math.pi + 1.5


@pytest.mark.parametrize("interface", ["position", "velocity", "trajectory"])
def test_no_command_takes_the_arm_out_of_its_workspace(interface):
    cell = {"centre": [0, 0, 0.5], "size": [2, 2, 2]}
    free = hardware_task(interface, {"robot.hand_link": "wrist_link"})
    hand = Hand(free.robot)
    edge = hand.position(free.robot.start)[1] + 0.05
    cell["centre"][1] = edge - 1
    with Rig(hardware_task(interface, {"safety.workspace": cell})) as rig:
        assert rig.start()
        reach = []
        assert not rig.run(
            8, lambda: reach.append(hand.position(rig.plant.position)[1]) or rig.stops
        )
        assert edge - 0.045 < max(reach) < edge + 0.005
    with pytest.raises(UserError, match=r"puts .* outside"):
        hardware_task(interface, {"safety.workspace": cell | {"size": [0.1] * 3}})


@pytest.mark.parametrize("interface", ["position", "velocity", "effort"])
@given(frozen=st.floats(0.08, 1), queued=st.integers(0, 10))
@settings(max_examples=5)
def test_a_watchdog_that_thaws_sends_nothing_from_old_data(interface, frozen, queued):
    task = hardware_task(interface)
    with Rig(task) as rig:
        watchdog = Watchdog(build_monitor(task, task.gate(), "robot"), task.config.safety.timeout)
        rig.get_moving()
        old = rig.monitor.observer.latest, rig.commands[-1][2]
        watchdog.observe(old[0], rig.now)
        watchdog.note(old[1], rig.now, stops=False, proven=False)
        rig.run(frozen)
        for _ in range(queued):
            assert not watchdog.observe(old[0], rig.now)
            watchdog.note(old[1], rig.now, stops=False, proven=False)
        sent = []
        for _ in range(20):  # The skill has died meanwhile.
            rig.now += 0.01
            sent += [watchdog.observe(rig.plant.step(), rig.now), watchdog.poll(rig.now)[0]]
        assert watchdog.holds
        assert any(sent) == (interface != "position")
        assert old[1] not in sent


def test_two_publishers_of_a_joint_are_told_from_a_gripper_and_from_a_restart():
    sources, arm = Sources(["a", "b", "finger"]), [b"a", b"b"]
    for number in [*range(50), *range(50)]:
        sources.hear(arm, number, 0)
        sources.hear([b"finger"], number + 7, 0)
    assert not sources.contested(0)
    sources.hear([b"b"], 1000, 1)
    sources.hear(arm, 50, 1)
    assert (sources.contested(1), sources.contested(5)) == (["b"], [])


def test_the_gravity_of_the_urdf_is_that_of_the_engine():
    with Rig(hardware_task("position", urdf=ARM)) as rig:
        rig.plant.command((rig.task.robot.start + 0.4 * (rig.task.robot.levers == 1)).tolist())
        rig.run(2)
        expected = Gravity(rig.task.robot)(rig.plant.position)
        assert rig.plant.world.effort[:7] == pytest.approx(expected[:7], abs=0.05)
        assert np.abs(expected).max() > 5


def test_a_new_task_waits_for_the_operator_before_each_trial(tmp_path):
    text, _ = reach_task(str(SCARA), {}, tmp_path / "task.yaml")
    assert parse_task(text).trials.reset == "operator"
