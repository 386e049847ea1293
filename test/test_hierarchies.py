"""Each planner on its paper's own problem, against exact values where there are any."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from bench import hierarchies
from bench.problems.domain import STEPS, WON, Domain, planner_for, play
from bench.problems.rooms import CELLS, GAMMA, FourRooms, hallways
from bench.problems.taxi import Taxi
from hrl_control import Hierarchy, Machine, Model, Option, State, Subtask, value_iteration

EXACT = {"gamma": 0.9, "learning_rate": 1, "epsilon": 0.5, "optimism": 0}


class Line(Domain):
    """Six cells. Going east from the last pays 1."""

    variables, starts = ("x",), tuple(range(6))

    def outcomes(self, cell, name):
        after = max(cell + STEPS[name][1], 0)
        return [(1, WON, 1) if after == 6 else (1, after, 0)]

    def describe(self, cell):
        return {"x": cell}


def taken(planner, start=0, limit=20, problem=None):
    """Return the initials of the sub-goals of a trial without exploration."""
    problem, random, names = problem or Line(), np.random.default_rng(0), ""
    planner.begin_trial(random, explore=False)
    state = problem.states[start]
    while len(names) < limit:
        planner.learn(step := problem.take(state, planner.choose(state), random))
        state, names = step.next_state, names + problem.subgoal_names[step.subgoal][0]
        if step.terminal:
            break
    return names


def taught(kind, hierarchy=None, trials=200, **settings):
    planner = planner_for(problem := Line(), kind, hierarchy, **EXACT | settings)
    hierarchies.lengths(problem, planner, 0, trials, 200)
    return planner


def learned(planner, situation):
    (row,) = (row for name, row in planner.table.rows.items() if name.startswith(f"{situation} #"))
    return {choice: entry.value for choice, entry in row.items()}


@given(st.integers(0, 1000))
def test_value_iteration_solves_a_semi_mdp_as_its_own_policy_evaluates(seed):
    random = np.random.default_rng(seed)
    chances = random.dirichlet(np.ones(5), (3, 5)) * 0.9 ** random.integers(1, 6, (3, 5, 1))
    rewards = random.normal(size=(3, 5))
    values = value_iteration(Model(rewards, sparse.csr_array(chances.reshape(15, 5))))
    best = values.argmax(axis=0), np.arange(5)
    exact = np.linalg.solve(np.eye(5) - chances[best], rewards[best])
    assert values == pytest.approx(rewards + chances @ exact)


def test_hallway_options_plan_a_room_with_each_sweep():
    rooms = FourRooms(starts=CELLS)
    moves, options = rooms.model(GAMMA), rooms.option_models()
    collect = moves.rewards[0] > 0
    at_goal = Model(np.where(collect, 1.0, -np.inf)[None], 0 * options[0].transitions)
    model = Model.joined([at_goal, *options])
    early, exact = value_iteration(model, sweeps=3), value_iteration(model)
    assert early.max(axis=0).min() > 0 == value_iteration(moves, sweeps=3).max(axis=0).min()
    assert np.mean(early.argmax(axis=0) == exact.argmax(axis=0)) > 0.95
    flat, both = value_iteration(moves), value_iteration(Model.joined([moves, *options]))
    assert both.max(axis=0) == pytest.approx(flat.max(axis=0))


def test_flat_q_learning_finds_the_exact_values():
    planner, exact = taught("q_learning", epsilon=1), value_iteration(Line().model(0.9))
    for x in range(6):
        assert list(learned(planner, f"x={x}").values()) == pytest.approx(exact[:, x])


@pytest.mark.parametrize("replay_sweeps", [0, 200], ids=["values", "multi-time models"])
def test_options_are_learned_from_random_moves_alone(replay_sweeps):
    rooms, random = FourRooms(starts=CELLS), np.random.default_rng(0)
    settings = {
        "gamma": GAMMA,
        "learning_rate": 0.1,
        "optimism": 0,
        "replay_sweeps": replay_sweeps,
    }
    planner = planner_for(rooms, "options", hallways(), **settings)
    planner.begin_trial(random)
    for _ in range(50_000):
        planner.learn(rooms.take(rooms.first(random), int(random.integers(4)), random))
    planner.begin_trial(random)
    exact = value_iteration(Model.joined([*rooms.option_models(), rooms.model(GAMMA)]))
    errors = [
        abs(value - exact[[*hallways().options].index(name), number])
        for number, cell in enumerate(rooms.cells)
        for name, value in learned(planner, f"root: place={cell}").items()
        if name not in STEPS
    ]
    assert len(errors) > 200
    assert np.mean(errors) < 0.03


def test_options_help_in_the_four_rooms_from_the_first_trials():
    steps = hierarchies.four_rooms(1)
    assert steps["steps in trials 1 to 10, SMDP"] < steps["steps in trials 1 to 10, moves"] / 2


def test_interruption_shortens_the_mass_task():
    assert hierarchies.mass(0) == {"steps": 210, "steps, interrupted": 122}


def test_nested_and_semi_markov_options_run_and_are_valued_by_their_length():
    options = {
        "root": Option(children=["dance", "west"]),
        "dance": Option(children=["three", "north"], in_order=True),
        "three": Option(policy={"east": {}}, timeout=3),
    }
    planner = taught("options", Hierarchy(options=options))
    assert taken(planner) == "eeeneee"
    assert learned(planner, "root: x=0")["dance"] == pytest.approx(0.9**6)


def test_an_option_learns_its_own_policy_for_each_goal():
    options = {
        "root": Option(children=["to(2)", "to(0)", "east"], in_order=True),
        "to": Option(parameter={"goal": [0, 2]}, children=["east", "west"], until={"x": "goal"}),
    }
    planner = planner_for(Line(), "options", Hierarchy(options=options), **EXACT)
    hierarchies.lengths(Line(), planner, 0, 30, 50)
    assert taken(planner, limit=5) == "eewwe"


def test_an_option_ends_by_chance():
    options = {
        "root": Option(children=["wait"]),
        "wait": Option(children=["north"], ends=lambda _: 0.25),
    }
    planner = planner_for(Line(), "options", Hierarchy(options=options), intra_option=False)
    play(Line(), planner, np.random.default_rng(0), 2000, state=Line().states[0])
    ((entry,),) = (row.values() for name, row in planner.table.rows.items() if "root" in name)
    assert entry.tries == pytest.approx(500, abs=60)


def test_a_ham_learns_only_at_its_choice_points():
    machines = {
        "root": Machine(states={"pick": State(choice=["stride", "west", "idle"])}),
        "stride": Machine(states={name: State(action="east") for name in "abc"}),
        "idle": Machine(states={"end": State(stop=True)}),
    }
    planner = taught("ham", Hierarchy(machines=machines))
    assert taken(planner) == "eeeeee"
    assert len(planner.table.rows) == 6
    assert learned(planner, "root.pick: x=0") == pytest.approx(
        {"stride": 0.9**5, "west": 0.9**6, "idle": 0.9**6}
    )


def test_a_ham_crosses_the_maze_long_before_flat_q_learning_has():
    name = "ham that sees the hallway"
    figures = hierarchies.ham_maze(0, {name: hierarchies.HAM_LEARNERS[name]})
    assert 3500 < figures["states"] < 3700
    assert figures[f"steps, {name}"] < 20 * figures["states"]


def test_maxq_solves_the_fickle_taxi_soon_and_in_few_values():
    problem = Taxi(0.8, 0.3)
    planner = planner_for(
        problem, "maxq", gamma=1, optimism=0.123, learning_rate=0.1, interrupt=True
    )
    assert hierarchies.steps_to_converge(problem, planner, 1) <= 20_000
    assert planner.table.size <= 632


def test_greedy_execution_follows_a_passenger_who_changes_their_mind():
    problem, totals = Taxi(1, 1), []
    planner = planner_for(problem, "maxq", gamma=1, optimism=0.123, learning_rate=0.3)
    hierarchies.lengths(problem, planner, 0, 400, 500)
    for interrupt in (False, True):
        planner.settings = planner.settings.changed({"interrupt": interrupt})
        random = np.random.default_rng(0)
        totals.append(
            np.mean([play(problem, planner, random, 99, False).reward for _ in range(200)])
        )
    assert totals[1] > totals[0] + 1


def test_a_pseudo_reward_steers_its_subtask_and_stays_hidden_from_the_root():
    subtasks = {
        "root": Subtask(children=["leave", "finish"]),
        "leave": Subtask(
            children=["east", "west"], when={"x": [0, 1, 2]}, until={"x": 3}, pseudo_reward=50
        ),
        "finish": Subtask(children=["east"], when={"x": [3, 4, 5]}),
    }
    planner = taught("maxq", Hierarchy(subtasks=subtasks))
    assert taken(planner) == "eeeeee"
    assert 0 < planner.table.rows["root: x=0"]["leave"].value < 0.6
    assert planner.table.rows["leave: x=0 for its parents"]["east"].value == 0


def test_maxq_solves_gymnasiums_taxi():
    figures = hierarchies.gymnasium_taxi(1)
    assert figures["success %"] == 100
    assert figures["return"] > 7


def test_feudal_learning_overtakes_flat():
    steps = hierarchies.feudal_maze(0, trials=100)
    assert (
        steps["steps in trials 51 to 100, feudal"]
        < steps["steps in trials 51 to 100, q_learning"] / 2
    )


def test_hexq_finds_the_taxis_hierarchy():
    figures = hierarchies.hexq_taxi(1)
    assert (figures["exits of place"], figures["exits of parcel"]) == (8, 4)
    assert figures["values"] <= 776
    assert figures["steps in 220 trials, hexq"] < figures["steps in 220 trials, q_learning"] / 2


def test_the_bottlenecks_of_the_four_rooms_are_their_doorways():
    assert hierarchies.doorways(1) == {"doorways found": 4, "other options": 0}


def test_two_taxis_that_cooperate_carry_the_most():
    cooperative, selfish, alone = hierarchies.taxis(0, shifts=30).values()
    assert cooperative > selfish > alone
