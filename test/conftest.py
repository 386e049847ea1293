import os

import pytest
from hypothesis import settings
from support import hrl

from hrl_control.nodes.network import LOCAL_ONLY

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

# Each worker has a domain of its own, on this machine only.
os.environ.update(LOCAL_ONLY, ROS_DOMAIN_ID=str(30 + os.getpid() % 60), OPENBLAS_NUM_THREADS="1")


def pytest_collection_modifyitems(items):
    """Start the longest test first, so that the others run beside it."""
    items.sort(key=lambda item: "random_sequences" not in item.name)


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """A finished stand-up run. Tests only read it."""
    run = tmp_path_factory.mktemp("trained") / "run"
    assert hrl("train", "standup", "--out", run, "--seed", 1) == 0
    return run


@pytest.fixture
def run(tmp_path):
    return tmp_path / "run"
