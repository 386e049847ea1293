"""`hrl eval`."""

import json
from argparse import Namespace
from statistics import mean

from hrl_control.core.outputs import check_output
from hrl_control.runs import evaluation
from hrl_control.runs.animation import animate
from hrl_control.tasks.files import parse_changes


def evaluate(arguments: Namespace) -> int:
    if arguments.animation:
        check_output(arguments.animation, "animation")
    changes = {
        "seed": arguments.seed,
        **(evaluation.PERTURBED if arguments.perturb else {}),
        **parse_changes(arguments.set),
    }
    history = evaluation.evaluate(
        arguments.run, arguments.episodes, changes, trust_code=arguments.trust_code
    )
    if arguments.animation:
        animate(arguments.run, changes, arguments.animation, arguments.trust_code)
    rate = history.successes / arguments.episodes
    costs = [trial.cost for trial in history.trials if trial.cost is not None]
    if arguments.json:
        result = {
            "success_rate": rate,
            "successes": history.successes,
            "episodes": arguments.episodes,
            "perturb": arguments.perturb,
            "robot_seconds": history.summary()["robot_seconds"],
        }
        print(json.dumps(result | ({"mean_cost": mean(costs)} if costs else {})))
    else:
        cost = f", at a mean cost of {mean(costs):.4g}" if costs else ""
        print(f"The policy succeeded in {rate:.0%} of {arguments.episodes} episodes{cost}.")
        if arguments.animation:
            print(f"The animation is in {arguments.animation}.")
    return 0
