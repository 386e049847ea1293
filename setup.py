from glob import glob

from setuptools import find_packages, setup

NAME = "hrl_control"
NODES = ["planner", "controller", "dmp_executor", "simulator", "recorder", "watchdog"]

setup(
    name=NAME,
    version="0.1.0",
    description="Hierarchical reinforcement learning of multi-step robot movements, for ROS 2",
    license="Apache-2.0",
    python_requires=">=3.11",
    packages=find_packages(include=[NAME, f"{NAME}.*"]),
    package_data={NAME: ["py.typed", "reports/page/*"]},
    data_files=[
        ("share/ament_index/resource_index/packages", [f"resource/{NAME}"]),
        (f"share/{NAME}", ["package.xml"]),
        *(
            (f"share/{NAME}/{folder}", glob(f"{folder}/*.*"))
            for folder in (
                "launch",
                "config",
                "config/tasks",
                "config/controllers",
                "config/demonstrations",
                "urdf",
            )
        ),
    ],
    install_requires=[
        "gymnasium>=1.0",
        "matplotlib>=3.6",
        "mcap>=1.6",
        "networkx>=2.8",
        "numba>=0.59",
        "numpy>=1.26",
        "pillow>=10.1",
        "pybullet>=3.2.7",
        "pydantic>=2.7",
        "pyyaml>=6",
        "rosbags>=0.10",
        "scipy>=1.11",
        "tqdm>=4.66",
        "xacro>=2.0",
        "zstandard",
    ],
    extras_require={
        # Community builds of ROS 2 Jazzy, only for machines that have no ROS.
        "ros": [
            "ros-jazzy-rclpy[fastrtps]==7.1.6",
            "ros-jazzy-diagnostic-msgs==5.3.6",
            "ros-jazzy-geometry-msgs==5.3.6",
            "ros-jazzy-sensor-msgs==5.3.6",
            "ros-jazzy-std-msgs==5.3.6",
            "ros-jazzy-std-srvs==5.3.6",
            "ros-jazzy-trajectory-msgs==5.3.6",
            "ros-jazzy-visualization-msgs==5.3.6",
        ],
        "fun": ["torch"],
        "cluster": ["dask[distributed]"],
        "bench": ["cma", "movement_primitives==0.9.1", "pytransform3d", "stable-baselines3"],
        "test": ["hypothesis", "pytest", "pytest-rerunfailures"],
        "dev": ["import-linter", "mypy", "pytest-xdist", "ruff", "types-PyYAML", "types-tqdm"],
    },
    entry_points={
        "console_scripts": [
            f"hrl = {NAME}.cli.main:main",
            *(f"hrl_{node} = {NAME}.nodes.process:{node}" for node in NODES),
        ]
    },
)
