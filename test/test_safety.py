"""A run on hardware, as separate processes over DDS."""

import signal

import numpy as np
import pytest
import rclpy
from faults import FAULTS, hardware_run
from lifecycle_msgs.msg import Transition
from lifecycle_msgs.srv import ChangeState, GetState
from rclpy.node import Node
from std_srvs.srv import Trigger
from support import trials_of

from hrl_control.nodes import topics
from hrl_control.nodes.commanding import label_of

PATIENT = {"safety.timeout": 0.3, "safety.stale_after": 0.4}  # The tests share the processor.
INTERFACES = ["position", "velocity", "trajectory", "effort"]


@pytest.mark.parametrize("number", range(4), ids=INTERFACES)
def test_faults_stop_the_robot_and_lose_no_finished_trial(tmp_path, number):
    faults = dict.fromkeys(["kill skill", *FAULTS[number::4]])
    with hardware_run(tmp_path, INTERFACES[number], PATIENT) as run:
        run.finish_a_trial()
        for fault in faults:
            run.inject(fault, np.random.default_rng(number))
        run.finish_a_trial()
        assert run.latencies or INTERFACES[number] == "trajectory"


def test_the_operator_starts_pauses_and_stops_the_robot(tmp_path):
    with hardware_run(tmp_path, "velocity", PATIENT | {"trials.reset": "operator"}) as run:
        probe = run.probe

        def state():
            return probe.call(GetState, "controller/get_state").current_state.label

        markers = probe.collect(topics.MARKERS)
        assert state() == "inactive"
        probe.until(lambda: probe.call(Trigger, topics.NEXT_TRIAL).success)
        run.wait(1)
        assert not run.commands

        run.finish_a_trial()
        run.await_rest()
        assert (len(trials_of(run.folder)), state()) == (1, "active")
        assert markers[-1].markers[0].points
        wrong = Transition(id=Transition.TRANSITION_CLEANUP)
        assert not probe.call(ChangeState, "controller/change_state", transition=wrong).success

        assert probe.call(Trigger, topics.NEXT_TRIAL).success
        run.get_moving()
        assert probe.call(Trigger, "hrl/pause").success
        run.await_rest()
        assert (len(trials_of(run.folder)), state()) == (1, "inactive")
        assert probe.call(Trigger, "hrl/stop").success
        assert run.nodes["skill"].wait(30) == 0


def test_it_does_not_start_beside_another_commander_or_with_the_wrong_joint_order(tmp_path):
    with hardware_run(tmp_path, "position", PATIENT) as run:

        def refusal():
            rclpy.spin_once(manager, timeout_sec=0)
            return run.probe.call(Trigger, "hrl/start").message

        manager = Node("forward_position_controller")
        rival = run.probe.create_publisher(*run.topics.inputs["trajectory"])
        manager.declare_parameter("joints", run.task.robot.names[::-1])
        manager.create_subscription(*run.topics.commands[:2], lambda _: None, 1)
        run.probe.until(lambda: "in that order" in refusal())
        assert "/probe also publishes" in refusal()
        assert not run.commands
        run.probe.destroy_publisher(rival)
        manager.destroy_node()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_after_a_signal_a_raised_arm_holds(tmp_path, number):
    raised = {"subgoals.grid": {"pivot": [0.6]}, "subgoals.duration": 60, "controller.learn": False}
    with hardware_run(tmp_path, "effort", PATIENT | raised) as run:
        run.operate_until(lambda: run.state and run.state.position[0] > 0.35)
        for node in ("skill", "watchdog"):
            run.nodes[node].send_signal(number)
        for node in ("skill", "watchdog"):
            run.probe.until(lambda node=node: run.nodes[node].poll() is not None)
            assert (run.nodes[node].returncode, "Traceback" in run.nodes[node].output()) == (
                0,
                False,
            )
        run.wait(1)
        assert label_of(run.commands[-1][1]).endswith("stop")
        assert run.state.position[0] > 0.3


def test_an_exception_in_the_users_task_stops_the_robot(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import numpy as np\n"
        "from hrl_control import PostureTask, Situation\n"
        "class Mine(PostureTask):\n"
        "    def judge(self, seen):\n"
        "        assert abs(seen.position[0]) < 0.2, 'too far'\n"
        "        return Situation(np.r_[seen.position, seen.velocity], 0, False, False)\n"
    )
    changes = PATIENT | {"task": {"type": f"{tmp_path}/mine.py:Mine"}}
    with hardware_run(tmp_path, "velocity", changes) as run:
        run.operate_until(lambda: run.nodes["skill"].poll() is not None)
        output = run.nodes["skill"].output()
        assert "too far" in output
        assert "Traceback" not in output
        run.await_rest()
        assert "controller stop" in [label_of(command) for _, command in run.commands]


def test_a_dead_robot_is_a_time_out_that_names_the_topic(tmp_path):
    with hardware_run(tmp_path, "position", PATIENT) as run:
        run.get_moving()
        run.nodes["simulator"].kill()
        run.probe.until(lambda: any("/joint_states" in e.status[0].message for e in run.events))
