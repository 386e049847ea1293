// The page.
const runs = JSON.parse(document.getElementById("data").textContent).map((run, number) => ({
  ...run, colour: colour(number), steps: unpack(run.steps), timing: unpack(run.timing), motion: unpack(run.motion),
}));
const WINDOW = 10 * Math.max(2, ...runs.map((run) => Math.min(Math.round(run.trials.trial.length / 150), 20)));
const details = h("div");
let pickTrial = () => {};

function curves() {
  const learning = runs.filter((run) => run.trials.trial.length), one = learning.length === 1;
  const marks = learning.flatMap((run) => run.changes.map((change) => ({
    x: change.trial, text: `${change.node}.${change.name} = ${change.value}`, colour: run.colour,
  })));
  const curve = (column, title, about, size, { average = mean, ...options } = {}) => {
    const having = learning.filter((run) => run.trials[column].some(Number.isFinite));
    const series = having.flatMap((run) => [
      one && { x: run.trials.trial, y: run.trials[column], colour: GREY, dots: true },
      { name: !one && run.name, x: run.trials.trial, y: smooth(run.trials[column], size, average), colour: run.colour, width: 2.5 },
    ]).filter(Boolean);
    const plot = chart(series, { x: "trial", y: column, marks, onpick: (x) => pickTrial(x), wide: true, ...options });
    return having.length && card(title, `${about} The line is the ${average.name} of the last ${size} trials.`, plot, true);
  };
  return section("Learning",
    curve("success", "Success", "Dashed lines are live changes of parameters. Click to see a trial.", WINDOW, { limits: [0, 1] }),
    curve("cost", "Cost", "Of each roll-out.", 5, { average: median }) ||
      curve("progress", "Progress", "The best at the end of a sub-goal.", WINDOW, { limits: [0, 1], height: 190 }));
}

function choiceCards(run, byTrial) {
  const { trials, steps } = run;
  if (!trials.trial.length) return [];
  const count = (values) => [...values.reduce((seen, x) => seen.set(x, (seen.get(x) ?? 0) + 1), new Map())].sort((a, b) => b[1] - a[1]);
  const names = { success: "success", failure: "failure, such as a fall", time_limit: "out of sub-goals" };
  const endings = count(trials.ending).map(([ending, times]) => ({
    name: `${names[ending] ?? ending} (${times})`, x: trials.trial, colour: { success: colour(2), failure: colour(3) }[ending] ?? GREY,
    y: smooth(trials.ending.map((each) => +(each === ending)), WINDOW),
  }));
  const sequences = count(trials.subgoals.toReversed()).slice(0, 50).map(([sequence, times]) => [
    sequence.split(" ").map((index) => labelOf(run, index)).join(" → "), times,
    trials.success.filter((won, i) => won && trials.subgoals[i] === sequence).length, trials.trial[trials.subgoals.lastIndexOf(sequence)],
  ]);
  const rows = [...byTrial.values()].flat();
  const errors = Object.keys(steps).filter((name) => name.endsWith("/td_error")).map((name, i) => ({
    name: name.split("/")[0], x: rows.map((row) => steps.trial[row]), colour: colour(i),
    y: smooth(rows.map((row) => Math.abs(steps[name][row])), 50),
  }));
  const targets = Object.keys(steps).filter((name) => name.startsWith("target/"));
  const postures = [...new Map(rows.map((row) => [steps.index[row], row]))].sort((a, b) => a[0] - b[0]);
  return [
    card("Why trials ended", `As a share of the last ${WINDOW}.`, chart(endings, { x: "trial", y: "share", limits: [0, 1], height: 270 })),
    card("Sequences of sub-goals", "The most often tried, and then the latest.", table(["sequence", "trials", "successes", "last"], sequences)),
    errors.length && card("TD errors", "Their mean size over 50 sub-goals.", chart(errors, { x: "trial", y: "|δ|", height: 270 })),
    !run.names.length && postures.length && card("The sub-goals", "Each joint's target, in rad or m.",
      table(["sub-goal", ...targets.map((name) => name.slice(7))], postures.map(([index, row]) => [index, ...targets.map((name) => +steps[name][row].toFixed(3))]))),
    run.cells.rows.length && card("The planner's values at the end", "Of each choice, in the situations that it met most often.",
      table(["situation", ...run.cells.choices.map((choice) => labelOf(run, choice))], run.cells.rows.map(([cell, values]) => [cell, ...shaded(values)])), true),
  ].filter(Boolean);
}

function trialSection(run, byTrial) {
  pickTrial = () => {};
  if (!run.motion.time) return null;
  if (!byTrial.size) return section("The joints", trialCards(run, []));
  const numbers = [...byTrial.keys()], body = h("div"), about = h("span", { class: "quiet" });
  const inputs = ["number", "range"].map((type) =>
    h("input", { type, min: numbers[0], max: last(numbers), "aria-label": "trial", onchange: (event) => pickTrial(+event.target.value) }));
  pickTrial = (wanted) => {
    const trial = numbers.reduce((best, each) => (Math.abs(each - wanted) < Math.abs(best - wanted) ? each : best));
    for (const input of inputs) input.value = trial;
    about.textContent = `ending: ${run.trials.ending?.[run.trials.trial.lastIndexOf(trial)] ?? "none"}`;
    body.replaceChildren(cards(trialCards(run, byTrial.get(trial))));
  };
  const won = run.trials.success?.lastIndexOf(1) ?? -1, best = run.trials.progress?.lastIndexOf(extent([run.trials.progress])[1]);
  pickTrial(run.trials.trial[won < 0 ? best : won] ?? last(numbers));
  return h("section", { id: "trial" }, h("h2", {}, "One trial"), h("div", { class: "controls" }, inputs, about), body);
}

function healthCards({ timing, intervals, stops, changes, parameters, interface: commanded }) {
  const missed = timing.missed_ticks?.reduce((sum, x) => sum + x, 0), common = [...(intervals ?? [])].sort((a, b) => b[1] - a[1]);
  const times = (row) => [row.time.toFixed(2), row.trial];
  return [
    timing.time && card("The control loop", `How long the skill took to answer. Missed ticks: ${missed}.`, chart([
      { name: "longest", x: timing.time, y: timing.longest_ms ?? [], colour: colour(1), width: 1.5 },
      { name: "mean", x: timing.time, y: timing.mean_ms ?? [], colour: colour(0) },
    ], { x: "robot s", y: "ms", limits: [0, extent([timing.longest_ms ?? []])[1]] })),
    common.length && card("Between joint states", `By their stamps. The longest: ${last(intervals)[0]} ms${last(intervals)[0] < 1000 ? "" : " or more"}.`,
      table(["ms", "times"], common.slice(0, 50))),
    commanded && intervals && card("Safety stops", stops.length ? "" : "None.",
      stops.length ? table(["s", "trial", "by", "as"], stops.map((row) => [...times(row), row.node, row.reason])) : null),
    parameters.length && card("Live changes", changes.length ? "" : "None.", changes.length
      ? table(["s", "trial", "parameter", "from", "to"], changes.map((row) => [...times(row), `${row.node}.${row.name}`, row.before, String(row.value)])) : null),
    parameters.length && card("Parameters at the start", "",
      table(["node", "parameter", "value"], parameters.map((row) => [row.node, row.name, String(row.value)])), true),
  ].filter(Boolean);
}

function showRun(run) {
  const byTrial = stepsByTrial(run);
  details.replaceChildren(...[
    trialSection(run, byTrial), section("The moves", moveCards(run, byTrial)),
    section("The choices", choiceCards(run, byTrial)), section("Timing, safety and parameters", healthCards(run)),
  ].filter(Boolean));
}

const chooser = h("select", { onchange: () => showRun(runs[chooser.selectedIndex]) }, runs.map((run) => h("option", {}, run.name)));
fill(document.querySelector("main"), {}, [
  runs.map(({ name, colour, verdict, notes }) => h("header", {},
    h("p", { class: "quiet" }, h("b", { style: `color: ${colour}` }, "━ "), name), h("h1", {}, verdict[0]),
    h("p", {}, verdict.slice(1).join(" ")), h("p", { class: "quiet" }, notes.join(" ")))),
  curves(), runs.length > 1 && h("label", { class: "controls" }, "The rest of this page shows", chooser), details,
]);
document.title = `${runs.map((run) => run.name).join(", ")}: hrl_control report`;
showRun(runs[0]);
document.body.dataset.ready = "";
