"""A run on hardware, as separate processes over DDS, with the time-outs that users get."""

import signal

import numpy as np
import pytest
import rclpy
from faults import FAULTS, hardware_run
from lifecycle_msgs.msg import Transition
from lifecycle_msgs.srv import ChangeState, GetState
from rclpy.node import Node
from rig import INTERFACES, hardware_task
from ros_support import read_bag
from sensor_msgs.msg import JointState
from std_srvs.srv import Trigger
from support import trials_of

from hrl_control.nodes.io import topics

QUICK = [each for each in FAULTS if each != "delay"]


@pytest.mark.parametrize("number", range(4), ids=INTERFACES)
def test_faults_stop_the_robot_and_lose_no_finished_trial(tmp_path, number):
    faults = dict.fromkeys(["kill skill", *QUICK[number::4]])
    with hardware_run(tmp_path, hardware_task(list(INTERFACES)[number])) as run:
        run.finish_a_trial()
        for fault in faults:
            run.inject(fault, np.random.default_rng(number))
        run.finish_a_trial()


def test_the_operator_starts_pauses_and_stops_the_robot(tmp_path):
    with hardware_run(tmp_path, hardware_task("velocity", {"trials.reset": "operator"})) as run:
        probe = run.probe

        def state():
            return probe.call(GetState, "controller/get_state").current_state.label

        def confirmed():
            return probe.call(Trigger, topics.NEXT_TRIAL).success

        markers = probe.collect(topics.MARKERS)
        assert state() == "inactive"
        probe.until(confirmed)
        run.wait(1)
        assert (run.state, run.robot.get("commands")) == ("waiting", 0)

        def finished():
            if run.events:  # A busy machine has stopped the trial, so it is confirmed again.
                confirmed()
            return trials_of(run.folder)

        run.operate_until(finished)
        run.await_rest()
        assert len(trials_of(run.folder)) == 1
        assert markers[-1].markers[0].points
        wrong = Transition(id=Transition.TRANSITION_CLEANUP)
        assert not probe.call(ChangeState, "controller/change_state", transition=wrong).success

        run.operate_until(lambda: not confirmed() and run.robot.get("driven"))
        assert probe.call(Trigger, "hrl/pause").success
        run.await_rest()
        assert (len(trials_of(run.folder)), state()) == (1, "inactive")
        assert probe.call(Trigger, "hrl/stop").success
        assert run.nodes["skill"].wait(30) == 0


def test_a_start_is_refused_with_each_reason_until_the_robot_is_fit(tmp_path):
    with hardware_run(tmp_path, task := hardware_task("position")) as run:
        own = topics.RobotTopics(task.config)

        def refused(words):
            rclpy.spin_once(manager, timeout_sec=0)
            return words in run.refusal()

        manager = Node("forward_position_controller")
        manager.declare_parameter("joints", task.robot.names[::-1])
        manager.create_subscription(*own.commands[:2], lambda _: None, 1)
        run.robot.call("spoil", "deactivate")
        rival = run.probe.create_publisher(*own.inputs["trajectory"])
        run.probe.until(lambda: refused("in that order") and refused("/probe also publishes"))
        assert not run.robot.get("commands")
        run.probe.destroy_publisher(rival)
        manager.destroy_node()

        gripper = run.probe.create_publisher(*own.joint_states)
        run.probe.create_timer(
            0.02, lambda: gripper.publish(JointState(name=["jaw"], position=[0.0]))
        )
        run.probe.until(lambda: "did not follow a small test movement" in run.refusal())
        run.robot.call("mend")
        run.robot.call("spoil", "action")
        run.probe.until(lambda: "goal under way" in run.refusal())
        assert not trials_of(run.folder)
        run.robot.call("mend")
        run.finish_a_trial()
        run.check()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_after_a_signal_a_raised_arm_holds(tmp_path, number):
    raised = {"subgoals.grid.pivot": [0.8], "subgoals.duration": 60, "controller.learn": False}
    with hardware_run(tmp_path, hardware_task("effort", raised)) as run:
        run.operate_until(lambda: run.robot.get("plant.position")[0] > 0.5)
        for node in ("skill", "watchdog"):
            run.nodes[node].send_signal(number)
        for node in ("skill", "watchdog"):
            assert (run.nodes[node].wait(), "Traceback" in run.nodes[node].output()) == (0, False)
        run.wait(1)
        assert run.robot.get("label").endswith("stop")
        assert run.robot.get("plant.position")[0] > 0.4


def test_an_exception_in_the_users_task_stops_the_robot(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import numpy as np\n"
        "from hrl_control import PostureTask, Situation\n"
        "class Mine(PostureTask):\n"
        "    def judge(self, seen):\n"
        "        assert abs(seen.position[0]) < 0.2, 'too far'\n"
        "        return Situation(np.r_[seen.position, seen.velocity], 0, False, False)\n"
    )
    task = hardware_task("velocity", {"task": {"type": f"{tmp_path}/mine.py:Mine"}})
    with hardware_run(tmp_path, task) as run:
        run.operate_until(lambda: run.nodes["skill"].poll() is not None)
        output = run.nodes["skill"].output()
        assert "too far" in output
        assert "Traceback" not in output
        run.await_rest()
        assert run.robot.get("label").endswith("stop")


def test_a_stop_says_why_in_the_log_on_its_topic_and_in_the_bag(tmp_path):
    with hardware_run(tmp_path, hardware_task("position")) as run:
        run.finish_a_trial()
        run.get_moving()
        run.robot.call("spoil", "drop")
        run.probe.until(lambda: run.events and "on /joint_states" in run.refusal())
        reason = run.reasons[0]
    recorded = [each.status[0].message for _, each in read_bag(run.folder / "bag")["/hrl/safety"]]
    assert reason in recorded
    assert reason in run.nodes["skill"].output() + run.nodes["watchdog"].output()
