name: ROS 2 Jazzy

on: [push, pull_request]

jobs:
  colcon:
    runs-on: ubuntu-24.04
    container: ros:jazzy
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
        with:
          path: src/hrl_control
      - name: Install dependencies
        run: |
          apt-get update
          apt-get install --yes python3-pip
          rosdep update
          rosdep install --from-paths src --ignore-src --yes
          pip install --break-system-packages 'numpy<2' 'pydantic>=2.7' numba pybullet gymnasium mcap rosbags
      - name: Build
        run: source /opt/ros/jazzy/setup.bash && colcon build
      - name: Test, with the real ros2 launch
        run: |
          pip install --break-system-packages torch
          source install/setup.bash && pytest src/hrl_control/test

  without-ros:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/run
