import itertools
import os
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from processes import finished
from support import hrl

from hrl_control.nodes.bringup.network import LOCAL_ONLY

settings.register_profile("quick", max_examples=40, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")

os.environ.update(LOCAL_ONLY, OPENBLAS_NUM_THREADS="1")
os.environ["XDG_STATE_HOME"] = (STATE := TemporaryDirectory()).name  # not the user's own
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Each new interpreter would compile the package.
WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:])
DOMAINS = itertools.cycle(range(20 + WORKER % 5, 100, 5))


def pytest_collection_modifyitems(items):
    """Start the tests that wait for a robot in real time first, so that others run beside them."""
    items.sort(key=lambda item: item.path.stem != "test_safety")


@pytest.fixture(autouse=True)
def domain(monkeypatch):
    """A killed node leaves Fast DDS's shared memory locked or stale for the next in its domain."""
    monkeypatch.setenv("ROS_DOMAIN_ID", str(next(DOMAINS)))


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """A finished stand-up run. Tests only read it."""
    run = tmp_path_factory.mktemp("trained") / "run"
    assert hrl("train", "standup", "--out", run, "--seed", 1) == 0
    return run


@pytest.fixture(scope="session")
def recorded(tmp_path_factory):
    """A short stand-up run with a bag. Tests only read it."""
    run = tmp_path_factory.mktemp("recorded") / "run"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ROS_DOMAIN_ID", str(next(DOMAINS)))
        finished("up", "standup", "--out", run, "--trials", 5, "--namespace", "lab")
    return run


@pytest.fixture
def run(tmp_path):
    return tmp_path / "run"
