rosbag2_bagfile_information:
  version: 8
  storage_identifier: mcap
  starting_time:
    nanoseconds_since_epoch: 0
  duration:
    nanoseconds: 2460000000
  message_count: 786
  topics_with_message_count:
  - topic_metadata:
      name: /joint_states
      type: sensor_msgs/msg/JointState
      serialization_format: cdr
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n
        \   nsec: 854775807\n    sec: 9223372036\n  depth: 10\n  durability: 2\n  history:
        1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness: 1\n
        \ liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n  reliability:
        1\n"
      type_description_hash: RIHS01_a13ee3a330e346c9d87b5aa18d24e11690752bd33a0350f11c5882bc9179260e
    message_count: 247
  - topic_metadata:
      name: /imu_sensor_broadcaster/imu
      type: sensor_msgs/msg/Imu
      serialization_format: cdr
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n
        \   nsec: 854775807\n    sec: 9223372036\n  depth: 10\n  durability: 2\n  history:
        1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness: 1\n
        \ liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n  reliability:
        1\n"
      type_description_hash: RIHS01_7d9a00ff131080897a5ec7e26e315954b8eae3353c3f995c55faf71574000b5b
    message_count: 247
  - topic_metadata:
      name: /forward_position_controller/commands
      type: std_msgs/msg/Float64MultiArray
      serialization_format: cdr
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n
        \   nsec: 854775807\n    sec: 9223372036\n  depth: 10\n  durability: 2\n  history:
        1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness: 1\n
        \ liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n  reliability:
        1\n"
      type_description_hash: RIHS01_1025ddc6b9552d191f89ef1a8d2f60f3d373e28b283d8891ddcc974e8c55397f
    message_count: 246
  - topic_metadata:
      name: /hrl/safety
      type: diagnostic_msgs/msg/DiagnosticArray
      serialization_format: cdr
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n
        \   nsec: 854775807\n    sec: 9223372036\n  depth: 10\n  durability: 2\n  history:
        1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness: 1\n
        \ liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n  reliability:
        1\n"
      type_description_hash: RIHS01_5a8a36efb05fb25070fa0fb3810290c0e6cd4862b54a8fb975a1ee8dc55a333e
    message_count: 0
  - topic_metadata:
      name: /hrl/subgoal
      type: diagnostic_msgs/msg/DiagnosticArray
      serialization_format: cdr
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n
        \   nsec: 854775807\n    sec: 9223372036\n  depth: 10\n  durability: 2\n  history:
        1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness: 1\n
        \ liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n  reliability:
        1\n"
      type_description_hash: RIHS01_5a8a36efb05fb25070fa0fb3810290c0e6cd4862b54a8fb975a1ee8dc55a333e
    message_count: 10
  - topic_metadata:
      name: /hrl/outcome
      type: diagnostic_msgs/msg/DiagnosticArray
      serialization_format: cdr
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n
        \   nsec: 854775807\n    sec: 9223372036\n  depth: 10\n  durability: 2\n  history:
        1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness: 1\n
        \ liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n  reliability:
        1\n"
      type_description_hash: RIHS01_5a8a36efb05fb25070fa0fb3810290c0e6cd4862b54a8fb975a1ee8dc55a333e
    message_count: 10
  - topic_metadata:
      name: /hrl/trial
      type: diagnostic_msgs/msg/DiagnosticArray
      serialization_format: cdr
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n
        \   nsec: 854775807\n    sec: 9223372036\n  depth: 10\n  durability: 2\n  history:
        1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness: 1\n
        \ liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n  reliability:
        1\n"
      type_description_hash: RIHS01_5a8a36efb05fb25070fa0fb3810290c0e6cd4862b54a8fb975a1ee8dc55a333e
    message_count: 1
  - topic_metadata:
      name: /hrl/learning
      type: diagnostic_msgs/msg/DiagnosticArray
      serialization_format: cdr
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n
        \   nsec: 854775807\n    sec: 9223372036\n  depth: 10\n  durability: 2\n  history:
        1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness: 1\n
        \ liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n  reliability:
        1\n"
      type_description_hash: RIHS01_5a8a36efb05fb25070fa0fb3810290c0e6cd4862b54a8fb975a1ee8dc55a333e
    message_count: 16
  - topic_metadata:
      name: /diagnostics
      type: diagnostic_msgs/msg/DiagnosticArray
      serialization_format: cdr
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n
        \   nsec: 854775807\n    sec: 9223372036\n  depth: 10\n  durability: 2\n  history:
        1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness: 1\n
        \ liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n  reliability:
        1\n"
      type_description_hash: RIHS01_5a8a36efb05fb25070fa0fb3810290c0e6cd4862b54a8fb975a1ee8dc55a333e
    message_count: 4
  - topic_metadata:
      name: /hrl/parameters
      type: diagnostic_msgs/msg/DiagnosticArray
      serialization_format: cdr
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n
        \   nsec: 854775807\n    sec: 9223372036\n  depth: 10\n  durability: 1\n  history:
        1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness: 1\n
        \ liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n  reliability:
        1\n"
      type_description_hash: RIHS01_5a8a36efb05fb25070fa0fb3810290c0e6cd4862b54a8fb975a1ee8dc55a333e
    message_count: 3
  - topic_metadata:
      name: /robot_description
      type: std_msgs/msg/String
      serialization_format: cdr
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n
        \   nsec: 854775807\n    sec: 9223372036\n  depth: 10\n  durability: 1\n  history:
        1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness: 1\n
        \ liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n  reliability:
        1\n"
      type_description_hash: RIHS01_df668c740482bbd48fb39d76a70dfd4bd59db1288021743503259e948f6b1a18
    message_count: 1
  - topic_metadata:
      name: /hrl/run
      type: std_msgs/msg/String
      serialization_format: cdr
      offered_qos_profiles: "- avoid_ros_namespace_conventions: false\n  deadline:\n
        \   nsec: 854775807\n    sec: 9223372036\n  depth: 10\n  durability: 1\n  history:
        1\n  lifespan:\n    nsec: 854775807\n    sec: 9223372036\n  liveliness: 1\n
        \ liveliness_lease_duration:\n    nsec: 854775807\n    sec: 9223372036\n  reliability:
        1\n"
      type_description_hash: RIHS01_df668c740482bbd48fb39d76a70dfd4bd59db1288021743503259e948f6b1a18
    message_count: 1
  compression_format: ''
  compression_mode: ''
  relative_file_paths:
  - bag_0.mcap
  files:
  - path: bag_0.mcap
    starting_time:
      nanoseconds_since_epoch: 0
    duration:
      nanoseconds: 2460000000
    message_count: 786
  custom_data: {}
  ros_distro: jazzy
