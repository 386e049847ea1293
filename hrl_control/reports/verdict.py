"""A run in plain words: whether it learned, and the likeliest reason if not."""

from collections import Counter

import numpy as np

from hrl_control.core.re_exploration import SOLVED_AFTER
from hrl_control.reports.story import Story
from hrl_control.tasks.settings import Config

WINDOW = 20  # trials
MEASURES = {"standup": "the standing height", "pendulum": "the upright height"}
ENDINGS = {"time_limit": "ran out of sub-goals", "failure": "ended in a failure"}


def verdict(story: Story, config: Config | None = None) -> list[str]:
    """Return a headline, and then sentences."""
    trials, counts = story.trials, story.counts
    told = _outcome(story, config) if trials["trial"] else ["No trial was finished."]
    if costs := [cost for cost in trials["cost"] if cost is not None]:
        early, late = np.median(costs[:5]), np.median(costs[-5:])
        told.append(f"The median cost of five roll-outs went from {early:.3g} to {late:.3g}.")
    if counts["stops"]:
        told.append(f"Safety stops: {counts['stops']}, the first as {story.stops[0]['reason']}.")
    if counts["aborted"]:
        told.append(f"Trials that were interrupted, and run again: {counts['aborted']}.")
    return told


def _outcome(story: Story, config: Config | None) -> list[str]:
    trials = story.trials
    success, count = np.array(trials["success"]), len(trials["trial"])
    if not success.any():
        ending, times = Counter(trials["ending"]).most_common(1)[0]
        how = f"{times} of its {count} trials {ENDINGS.get(ending, ending)}."
        if not any(trials["reached"]):
            advice = "Check that it follows its commands, and subgoals.duration and tolerance."
            return ["It did not learn: the robot never reached a sub-goal.", how, advice]
        best = max(trials["progress"])
        measure = MEASURES.get(config.task.type if config else "", "the way to the goal")
        return [f"It did not learn: no sub-goal ended above {best:.0%} of {measure}.", how]

    size = min(WINDOW, count)
    rates = np.convolve(success, np.ones(size), "valid") / size
    lately = f"{rates[-1]:.0%} of the last {size} trials succeeded, exploration included."
    if rates[-1] < rates.max() / 2 and rates.max() >= 0.5:
        peak = trials["trial"][len(rates) - 1 - int(np.argmax(rates[::-1])) + size - 1]
        told = [f"It learned, and then got worse: {rates.max():.0%} succeeded by trial {peak}."]
        if changes := [each for each in story.changes if each["trial"] > peak - size]:
            told.append("In trial {trial}, {node}.{name} became {value}.".format_map(changes[0]))
        if config and (config.controller.review_noise or config.planner.review_temperature):
            told.append("This task explores much more after its tenth success, for a while.")
        return [*told, lately]
    won = np.flatnonzero(success)
    if len(won) < SOLVED_AFTER:
        first = trials["trial"][won[0]]
        few = (
            f"It has not yet learned: {len(won)} of {count} trials succeeded, first trial {first}."
        )
        return [few, lately]
    trial, seconds = (trials[name][won[SOLVED_AFTER - 1]] for name in ("trial", "robot_seconds"))
    return [f"It learned: the tenth success came in trial {trial}, after {seconds:.0f} s.", lately]
