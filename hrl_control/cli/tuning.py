"""`hrl tune`, and the operator's `hrl start`, `pause`, `stop` and `next`."""

import json
from argparse import Namespace

from hrl_control.cli.ros import require_ros
from hrl_control.core.yaml_text import parse_yaml
from hrl_control.nodes.bringup.priority import STOP_CALL, set_priority


def operate(arguments: Namespace) -> int:
    if arguments.service in ("hrl/pause", "hrl/stop"):  # Starting ROS takes long on a busy machine.
        set_priority(STOP_CALL)
    require_ros()
    from hrl_control.nodes.clients.services import call  # noqa: PLC0415

    print(call(arguments.service, arguments.namespace))
    return 0


def tune(arguments: Namespace) -> int:
    require_ros()
    from hrl_control.nodes.clients.parameters import parameters_of  # noqa: PLC0415

    with parameters_of(arguments.node) as remote:
        if arguments.name is None:
            names = sorted(remote.names)
            for name, value, about in zip(
                names, remote.get(names), remote.describe(names), strict=True
            ):
                fixed = " (fixed)" if about.read_only else ""
                print(f"{f'{name}: {json.dumps(value)}':36}  # {about.description}{fixed}")
            return 0
        if arguments.value is not None:
            value = parse_yaml(arguments.value)
            # The node reads numbers from text too, and refuses the rest with a reason.
            remote.set(
                arguments.name, value if isinstance(value, bool | float) else arguments.value
            )
        print(json.dumps(remote.get([arguments.name])[0]))
    return 0
