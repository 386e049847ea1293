"""What a launch file starts, as plain data, so that it is tested without launch_ros."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

from hrl_control.errors import UserError
from hrl_control.nodes.network import LOCAL_ONLY
from hrl_control.runs.folder import RunOptions, resolve
from hrl_control.settings import setting


class LaunchOptions(RunOptions):
    out: str = setting("", "The run's folder. Empty: runs/TASK-DATE-TIME.")
    record: bool = setting(True, "Record a bag in the run's folder.")
    params_file: str = setting("", "A ROS parameter file for the nodes.")
    namespace: str = setting("", "The nodes' namespace.")
    network: bool = setting(False, "Allow discovery beyond this machine.")


def arguments(task: str) -> list[tuple[str, str, str]]:
    """Return the name, default and description of each launch argument."""
    defaults = LaunchOptions(task=task)
    return [
        (name, _text(getattr(defaults, name)), field.description or "")
        for name, field in LaunchOptions.model_fields.items()
    ]


def nodes(given: Mapping[str, str]) -> list[dict[str, Any]]:
    """Return the keyword arguments of a launch_ros Node for each process."""
    options = LaunchOptions.parse(dict(given))
    if not options.out:
        stamp = datetime.now().astimezone().strftime("%Y%m%d-%H%M%S")
        options = options.changed({"out": f"runs/{Path(options.task).stem}-{stamp}"})
    config = resolve(options, {})  # One message for a mistake, not one from each node.
    files = [str(Path(options.params_file).expanduser())] if options.params_file else []
    if files and not Path(files[0]).is_file():
        raise UserError(f"params_file {files[0]} does not exist")
    shared = {name: getattr(options, name) for name in RunOptions.model_fields}
    names = ["planner", config.skill, "simulator", *(["recorder"] if options.record else [])]
    return [
        {
            "package": "hrl_control",
            "executable": f"hrl_{name}",
            "namespace": options.namespace,
            "parameters": [*files, shared],
            "additional_env": {} if options.network else LOCAL_ONLY,
            "output": "screen",
        }
        for name in names
    ]


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
