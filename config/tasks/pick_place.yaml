# An arm moves a tall object from the middle shelf to the top one. To move it down, set
# task.target to [0.67, 0, 0.02] and the last skill to down.csv.
task:
  type: pick_place
  target: [0.67, 0.0, 0.62]

robot:
  urdf: package://hrl_control/urdf/arm.urdf
  start: {shoulder_lift: 0.3607, elbow: 2.4202, wrist_bend: -1.2101, left_finger: 0.07, right_finger: 0.07}
  hand_link: hand
  hand_balls: [[0, 0, 0, 0.03], [0, 0, -0.24, 0.15]]  # the fingers; the wrist and forearm
  gripper: {left_finger: 0.028, right_finger: 0.028}  # a little inside the object

scene:
  boxes:
    table: {centre: [0.55, 0, -0.02], size: [0.7, 0.9, 0.04]}
    bottom_shelf: {centre: [0.75, 0, 0.01], size: [0.26, 0.68, 0.02]}
    middle_shelf: {centre: [0.75, 0, 0.31], size: [0.26, 0.68, 0.02]}
    top_shelf: {centre: [0.75, 0, 0.61], size: [0.26, 0.68, 0.02]}
    roof: {centre: [0.55, 0, 0.89], size: [0.7, 0.9, 0.02]}
    left_post: {centre: [0.52, 0.36, 0.435], size: [0.03, 0.03, 0.87]}
    right_post: {centre: [0.52, -0.36, 0.435], size: [0.03, 0.03, 0.87]}
  object:
    places: [[0.67, 0.15, 0.32], [0.67, -0.15, 0.32]]
    spread: 0.01
    radius: 0.03

subgoals:
  moves:
    from_left: {skill: package://hrl_control/config/demonstrations/reach.csv, after: [], turn: -0.5, grip: close}
    from_right: {skill: package://hrl_control/config/demonstrations/reach.csv, after: [], turn: 0.5, grip: close}
    place: {skill: package://hrl_control/config/demonstrations/up.csv, after: [from_left, from_right], grip: open}

trials:
  minimum: 60
  return_speed: 0.8

planner:
  gamma: 0.95
  optimism: 1.0
  generalisation: 1.0

hierarchy:  # For planner.type options, maxq and ham.
  options:
    root: {children: [pick, place], sees: [move]}
    pick: {children: [from_left, from_right], until: {move: [from_left, from_right]}, sees: [object_y]}
  subtasks:
    root: {children: [pick, place], sees: [move]}
    pick: {children: [from_left, from_right], until: {move: [from_left, from_right]}, sees: [object_y]}
  machines:
    root:
      states:
        pick: {choice: [from_left, from_right], sees: [object_y]}
        put: {action: place}

simulator:
  servo_bandwidth: 60.0
  settle_time: 0.2
