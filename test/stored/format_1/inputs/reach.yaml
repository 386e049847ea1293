# A reach in joint space, in radians and metres. docs/parameters.md lists every key.
# Before it runs on hardware, check that the start and the grid are free of collisions.
task:
  type: reach  # or your own class, as my_task.py:MyTask
  goal:  # Success: at rest within these ranges for hold_time seconds.
    "shoulder": [0.425, 0.575]
    "elbow": [0.425, 0.575]
  hold_time: 0.5
  fail_outside:  # Failure: leaving one of these ranges.
    "shoulder": [-0.5, 1.0]
    "elbow": [-0.5, 1.0]

robot:
  urdf: "folding.urdf"
  xacro_arguments: {}
  joints: ["shoulder", "elbow"]  # in the order of the controller's own `joints`
  command_interface: position  # or velocity, or effort
  rate: 100.0
  start:
    "shoulder": 0.0
    "elbow": 0.0
  limits:  # They narrow the URDF's, and may also have lower, upper and effort.
    "shoulder": {"velocity": 1.0}
    "elbow": {"velocity": 1.0}

topics:
  joint_states: joint_states
  commands: ""  # Empty: forward_position_controller/commands, or the usual one for the skill.

subgoals:
  skill: controller  # or dmp_executor, for a joint_trajectory_controller
  duration: 0.8
  grid:  # Every combination is a sub-goal.
    "shoulder": [0.0, 0.25, 0.5]
    "elbow": [0.0, 0.25, 0.5]

trials:
  reset: motion  # or operator: wait for a call of hrl/next_trial before each trial
  return_speed: 0.5  # of the speed limits
  max_subgoals: 6

planner:  # The rewards.
  success_reward: 1.0
  failure_reward: -1.0
  progress_reward: 0.1  # for all the way from the start to the goal
  generalisation: 0.5

controller:
  authority: 0.025  # the most that learning adds to a command

simulator:
  floor: false
