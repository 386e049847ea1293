// The robot as a stick figure, between two samples of the motion.
function animation(run, first, end, caption) {
  const { motion, figure } = run, [width, height] = [510, 300];
  const count = Object.keys(motion).filter((name) => name.startsWith("x/")).length;
  const [xs, ys] = ["x", "y"].map((axis, side) => extent([
    ...range(count).map((point) => motion[`${axis}/${point}`]?.subarray(first, end) ?? []),
    ...figure.scenery.map((edge) => [edge[side], edge[side + 2]]),
    figure.floor ? [0] : [],
  ]));
  const scale = Math.min((width - 40) / (xs[1] - xs[0]), (height - 50) / (ys[1] - ys[0]));
  const place = (x, y) => `${width / 2 + (x - (xs[0] + xs[1]) / 2) * scale} ${height - 16 - (y - ys[0]) * scale}`;
  const pen = (stroke, size, d = "") => s("path", { d, stroke, "stroke-width": size, "stroke-linecap": "round", fill: "none" });
  const lines = (pairs, sample) => pairs
    .map((pair) => pair.map((point) => place(motion[`x/${point}`]?.[sample], motion[`y/${point}`]?.[sample])))
    .map(([from, to]) => `M${from}L${to}`).filter((d) => !d.includes("NaN")).join("");

  const ghosts = range(14).map((i) => lines(figure.lines, first + Math.floor((i * (end - first - 1)) / 26)));
  const [robot, thing, label] = [pen(colour(0), 7), pen(colour(1), 12), s("text", { x: 4, y: 14 })];
  const slider = h("input", { type: "range", min: first, max: end - 1, value: first, "aria-label": "time" });
  const show = (sample) => {
    robot.setAttribute("d", lines(figure.lines, sample));
    thing.setAttribute("d", lines(count > figure.size ? [[figure.size, figure.size + 1]] : [], sample));
    label.textContent = `${(motion.time[sample] - motion.time[first]).toFixed(2)} s  ${caption(motion.time[sample])}`;
    slider.value = sample;
  };

  let playing = null;
  const toggle = (on) => {
    playing = on ? { since: performance.now(), from: motion.time[+slider.value < end - 1 ? +slider.value : first] } : null;
    button.textContent = on ? "Pause" : "Play";
    if (on) requestAnimationFrame(advance);
  };
  const advance = () => {
    if (!playing || !slider.isConnected) return;
    const sample = sampleAt(run, playing.from + (performance.now() - playing.since) / 1000);
    show(Math.min(sample, end - 1));
    sample < end - 1 ? requestAnimationFrame(advance) : toggle(false);
  };
  const button = h("button", { onclick: () => toggle(!playing) }, "Play");
  slider.oninput = () => { toggle(false); show(+slider.value); };
  show(first + Math.floor((end - first) / 2));
  return [
    s("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": "the robot", id: "robot" },
      figure.floor && pen(GREY, 2, `M0 ${height - 12}H${width}`),
      pen("#c9ced6", 1.5, figure.scenery.map(([a, b, c, d]) => `M${place(a, b)}L${place(c, d)}`).join("")),
      pen("#dfe7f3", 3, ghosts.join("")), thing, robot, label),
    h("div", { class: "controls" }, button, slider),
  ];
}

function sampleAt({ motion: { time } }, seconds) {
  let [low, high] = [0, time.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (time[middle] < seconds - 0.002) low = middle + 1;
    else high = middle;
  }
  return low;
}
