// One trial, and how the paths of several compare.
const [START, PURSUE] = [0, 1];
const labelOf = (run, index) => run.names[+index] ?? String(index);

// Returns for each trial the rows of its sub-goals, from its last start on.
function stepsByTrial({ steps }) {
  const trials = new Map();
  steps.trial?.forEach((trial, row) => {
    if (steps.phase[row] === START || !trials.has(trial)) trials.set(trial, []);
    if (steps.phase[row] === PURSUE && Number.isFinite(steps.end?.[row])) trials.get(trial).push(row);
  });
  return new Map([...trials].filter(([, rows]) => rows.length));
}

function samplesOf(run, rows) {
  const { steps, motion } = run;
  if (!rows.length) return [0, motion.time.length];
  return [sampleAt(run, steps.start[rows[0]]), Math.min(sampleAt(run, steps.end[last(rows)]) + 1, motion.time.length)];
}

function trialCards(run, rows) {
  const { steps, motion } = run, [first, end] = samplesOf(run, rows);
  if (end - first < 2) return [];
  const origin = motion.time[first], x = motion.time.subarray(first, end).map((time) => time - origin);
  const marks = rows.map((row) => ({ x: Math.max(steps.start[row] - origin, 0), text: labelOf(run, steps.index[row]), short: true }));
  const caption = (time) => {
    const row = rows.findLast((each) => steps.start[each] <= time + 0.002);
    return row === undefined ? "" : `sub-goal ${labelOf(run, steps.index[row])}`;
  };
  const joints = run.joints.flatMap((joint) => {
    const [position, command, target] = [motion[`position/${joint}`], motion[`command/${joint}`], steps[`target/${joint}`]];
    const commanded = command && { name: "command", x, y: command.subarray(first, end), colour: colour(1), width: 1.5 };
    const apart = ["velocity", "effort"].includes(run.interface);
    const series = [
      target && !run.names.length && {
        name: "sub-goal", colour: GREY, dashes: "5 4",
        x: rows.flatMap((row) => [steps.start[row] - origin, steps.end[row] - origin]),
        y: rows.flatMap((row) => [target[row], target[row]]),
      },
      !apart && commanded,
      position && { name: "measured", x, y: position.subarray(first, end), colour: colour(0) },
    ].filter(Boolean);
    return [
      card(joint, "", chart(series, { x: "s", y: "rad or m", marks })),
      apart && commanded && card(`${joint}: command`, "", chart([commanded], { x: "s", y: run.interface, marks })),
    ];
  });
  const about = run.figure?.floor ? "From the joints and the IMU. No sensor says where on the floor it is." : "From the joint states.";
  return [
    run.figure && card("The robot", about, animation(run, first, end, caption)),
    rows.length && stepCard(run, rows, origin), ...joints, rows.length && valueCard(run, rows),
  ].filter(Boolean);
}

function stepCard(run, rows, origin) {
  const { steps } = run, names = Object.keys(steps).filter((name) => /\/(reward|td_error|cost)$/.test(name)).sort();
  const cells = (row) => [
    (steps.start[row] - origin + 0.002).toFixed(1), labelOf(run, steps.index[row]), steps.reached[row] ? "yes" : "no",
    ...names.map((name) => +steps[name][row].toFixed(3)),
  ];
  const head = ["from s", "sub-goal", "reached", ...names.map((name) => name.replace("/", " ").replace("td_", "TD "))];
  return card("Its sub-goals", "And what each learner made of them. A blank: it was not learning.", table(head, rows.map(cells)));
}

function valueCard(run, rows) {
  const { steps } = run, indices = range(64).filter((index) => steps[`planner/value/${index}`]);
  const cells = (row, i) => [i + 1, ...shaded(indices.map((index) => steps[`planner/value/${index}`][row]), steps.index[row])];
  return indices.length && card("The planner's values", "Of each sub-goal at each choice. The chosen one is framed.",
    table(["choice", ...indices.map((index) => labelOf(run, index))], rows.map(cells)), true);
}

function moveCards(run, byTrial) {
  if (!run.moves.length || !byTrial.size) return [];
  const { steps, motion } = run, trials = [...byTrial.keys()], all = [...byTrial.values()].flat();
  const some = [...new Set(range(8).map((i) => trials[Math.round((i * (trials.length - 1)) / 7)]))];
  const plot = h("div"), names = Object.keys(motion).filter((name) => /^(hand|position)\//.test(name)).sort();
  const show = (name) => plot.replaceChildren(...chart(some.map((trial, i) => {
    const [first, end] = samplesOf(run, byTrial.get(trial));
    return {
      name: String(trial), x: motion.time.subarray(first, end).map((time) => time - motion.time[first]),
      y: motion[name].subarray(first, end), colour: `hsl(214 65% ${86 - (60 * (i + 1)) / some.length}%)`,
    };
  }), { x: "s", y: "rad or m" }));
  const select = h("select", { onchange: () => show(select.value), "aria-label": "axis" }, names.map((name) => h("option", {}, name)));
  show((select.value = names.includes("hand/z") ? "hand/z" : names[0]));

  const shifts = Object.keys(steps).filter((name) => name.includes("/goal_shift/"));
  const goals = run.moves.map((move, index) => {
    const rows = all.filter((row) => steps.index[row] === index);
    const series = shifts.map((name, i) => ({
      name: last(name.split("/")), x: rows.map((row) => steps.trial[row]), y: rows.map((row) => steps[name][row]), colour: colour(i),
    })).filter((each) => each.y.some(Number.isFinite));
    return series.length && card(`The goal of ${move}`, "From where it was taught, exploration included.", chart(series, { x: "roll-out", y: "rad or m" }));
  });
  return [card("Paths", "Of early and late roll-outs.", [h("div", { class: "controls" }, select), plot]), ...goals.filter(Boolean)];
}
