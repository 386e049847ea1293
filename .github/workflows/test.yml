name: Tests

on: [push, pull_request]

jobs:
  colcon:
    strategy:
      fail-fast: false
      matrix:
        distribution: [jazzy, lyrical]
    runs-on: ubuntu-24.04
    container: ros:${{ matrix.distribution }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          path: src/hrl_control
      - name: Install and build, as the README does
        run: |
          apt-get update
          rosdep update
          source /opt/ros/${{ matrix.distribution }}/setup.bash
          rosdep install --from-paths src --ignore-src --yes
          make -C src/hrl_control libraries
          colcon build
      - name: Test, with the real ros2 launch
        run: |
          source install/setup.bash
          cd src/hrl_control
          .venv-colcon/bin/pip install --constraint constraints.txt --editable '.[test,mujoco]'
          .venv-colcon/bin/pytest
        env:
          PYTEST_DISABLE_PLUGIN_AUTOLOAD: 1  # ROS's plug-ins need the system's libraries.
          PYTEST_PLUGINS: pytest_timeout

  without-ros:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - run: .ci/run
