"""The runs of one launch, and what follows when one of their processes ends.

`ros2 launch` imports this under the system's Python, so it needs only the standard library.
"""

import itertools
import re
from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import Any

type Process = dict[str, Any]
"""The keyword arguments of a launch_ros Node."""

OWN = ("task", "out", "namespace")
"""The arguments that tell one run from another."""


class _Taken(str):
    """An argument that an earlier include has used. launch leaves it set for all that follows."""


class Roster:
    def __init__(self) -> None:
        self.namespaces: set[str] = set()
        """Those in which a run is under way."""

    def admit(
        self, defaults: Mapping[str, str], configurations: MutableMapping[str, Any]
    ) -> dict[str, str]:
        """Return the arguments of an include, with a namespace that is absolute and its own."""
        given = {name: configurations.get(name, default) for name, default in defaults.items()}
        for name in configurations.keys() & OWN:
            # task.launch.py has no task of its own, so it takes the last one that was named.
            if isinstance(given[name], _Taken) and (name != "task" or defaults[name]):
                given[name] = defaults[name]
            configurations[name] = _Taken(configurations[name])

        pushed = configurations.get("ros_namespace", "") * (given["namespace"][:1] != "/")
        wanted = "/" + f"{pushed.rstrip('/')}/{given['namespace']}".strip("/")
        if wanted in self.namespaces and given["hardware"] == "robot":
            raise ValueError(f"another run of this launch has the namespace {wanted}")
        name = re.sub(r"\W|^(?=\d)", "_", Path(given["task"]).stem, flags=re.ASCII)
        spare = (f"{wanted.rstrip('/')}/{name}_{number}" for number in itertools.count(2))
        namespace = next(n for n in itertools.chain([wanted], spare) if n not in self.namespaces)
        self.namespaces.add(namespace)
        return given | {"namespace": namespace}


def restarted(process: Process, status: int) -> Process | None:
    """Return how a node of the package that was killed rejoins its run."""
    if process["package"] != "hrl_control" or status >= 0 or "simulator" in process["executable"]:
        return None
    # The run's folder has all parameters by now, with the live changes.
    options = process["parameters"][-1]
    return process | {"parameters": [options | rejoining(options["out"])]}


def rejoining(out: str) -> dict[str, Any]:
    """Return the options with which a process joins a run that is under way."""
    return {"task": f"{out}/config.yaml", "resume": True, "trust_code": True}


def ends_the_run(process: Process, status: int) -> bool:
    return process["executable"] != "rviz2" and bool(status or process["executable"] != "spawner")
