"""`hrl for-launch`, by which a launch file asks what to declare and what to start."""

import json
from argparse import Namespace
from pathlib import Path

from hrl_control.runs.options import launch_arguments


def answer(arguments: Namespace) -> int:
    if arguments.question == "arguments":
        print(json.dumps(launch_arguments(*arguments.words)))
    else:
        from hrl_control.nodes.bringup.launching import nodes  # noqa: PLC0415

        given, scratch = arguments.words
        print("", json.dumps(nodes(json.loads(given), Path(scratch))), sep="\n")
    return 0
