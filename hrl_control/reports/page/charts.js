// Elements, tables and charts. Text only ever becomes a text node.
const COLOURS = ["#2a6bbf", "#e8862a", "#2f9e66", "#c8443c", "#8460b8", "#1f9fb0", "#a87d2c", "#cc5fa3"];
const GREY = "#9aa3b0";
const colour = (number) => COLOURS[number % COLOURS.length];
const brief = (x) => (Number.isFinite(x) ? String(Number.isInteger(x) ? x : +x.toPrecision(3)) : "");
const range = (count) => [...Array(count).keys()];
const last = (items) => items[items.length - 1];

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children.flat(3).filter((child) => child || child === 0));
  return node;
}
const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const s = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const card = (title, about, body, wide) =>
  h("div", { class: wide ? "card wide" : "card" }, h("h3", {}, title), h("p", { class: "quiet" }, about), body);
const cards = (...items) => h("div", { class: "cards" }, items.flat().filter(Boolean));

function section(title, ...items) {
  const grid = cards(...items);
  return grid.children.length ? h("section", {}, h("h2", {}, title), grid) : null;
}

function table(head, rows) {
  const cell = (x) => (x instanceof Node ? x : h("td", {}, typeof x === "number" ? brief(x) : x ?? ""));
  const body = rows.map((row) => h("tr", {}, row.map(cell)));
  return h("div", { class: "scroll" }, h("table", {}, h("tr", {}, head.map((x) => h("th", {}, String(x)))), body));
}

function shaded(values, chosen) {
  const [low, high] = extent([values]);
  return values.map((value, index) => {
    const style = `background: rgba(42, 107, 191, ${(0.55 * (value - low)) / (high - low)})`;
    return h("td", { style, class: index === chosen ? "chosen" : "" }, Number.isFinite(value) ? value.toFixed(3) : "");
  });
}

function extent(lists) {
  let [low, high] = [Infinity, -Infinity];
  for (const list of lists) for (const x of list) if (Number.isFinite(x)) [low, high] = [Math.min(low, x), Math.max(high, x)];
  return low < high ? [low, high] : low === high ? [low - 0.5, low + 0.5] : [0, 1];
}

function ticks([low, high], count) {
  const rough = (high - low) / count, power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.ceil(low / step - 1e-9);
  return range(Math.floor(high / step + 1e-9) - first + 1).map((i) => +((first + i) * step).toPrecision(10));
}

const mean = (values) => values.reduce((sum, x) => sum + x, 0) / values.length;
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
const smooth = (values, size, average = mean) =>
  values.map((_, i) => average(values.slice(Math.max(i + 1 - size, 0), i + 1).filter(Number.isFinite)));

// A series has x, y and a colour, and may have a name, a width, dashes, or dots in place of a line.
function chart(series, { x = "", y = "", wide, height = 220, marks = [], limits, onpick } = {}) {
  const width = wide ? 1060 : 510, [left, right, top, bottom] = [56, width - 10, 18, height - 36];
  const xs = extent(series.map((each) => each.x)), ys = limits ?? extent(series.map((each) => each.y));
  const across = (value) => left + ((value - xs[0]) / (xs[1] - xs[0])) * (right - left);
  const up = (value) => bottom - ((value - ys[0]) / (ys[1] - ys[0])) * (bottom - top);
  const draw = (each) => {
    let pen = "M", d = "";
    for (let i = 0; i < each.x.length; i++) {
      const known = Number.isFinite(each.x[i]) && Number.isFinite(each.y[i]);
      if (known) d += `${pen}${across(each.x[i]).toFixed(1)} ${up(each.y[i]).toFixed(1)}${each.dots ? "h0" : ""}`;
      pen = known && !each.dots ? "L" : "M";
    }
    return s("path", {
      d, fill: "none", stroke: each.colour, "stroke-width": each.width ?? (each.dots ? 5 : 2),
      "stroke-linecap": "round", "stroke-linejoin": "round", "stroke-dasharray": each.dashes ?? "none",
      opacity: each.dots ? 0.6 : 1,
    });
  };
  const svg = s("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${y} by ${x}` },
    ticks(ys, 5).map((value) => [
      s("line", { x1: left, x2: right, y1: up(value), y2: up(value), stroke: "#eceef2" }),
      s("text", { x: left - 6, y: up(value) + 4, "text-anchor": "end" }, String(value)),
    ]),
    ticks(xs, wide ? 12 : 7).map((value) => s("text", { x: across(value), y: bottom + 16, "text-anchor": "middle" }, String(value))),
    s("text", { x: (left + right) / 2, y: height - 3, "text-anchor": "middle" }, x),
    s("text", { transform: `translate(11 ${(top + bottom) / 2}) rotate(-90)`, "text-anchor": "middle" }, y),
    marks.filter((mark) => mark.x >= xs[0] && mark.x <= xs[1]).map((mark, i) => {
      const at = across(mark.x), late = at > right - 170;
      return s("g", { class: "mark" }, s("title", {}, mark.text),
        s("line", { x1: at, x2: at, y1: top - 14, y2: bottom, stroke: mark.colour ?? GREY, "stroke-dasharray": "3 3" }),
        marks.length <= 12 && s("text", {
          x: at + (late && !mark.short ? -4 : 4), y: top - 5 + (mark.short ? 0 : 14 * (i % 4)),
          "text-anchor": late && !mark.short ? "end" : "start",
        }, mark.text));
    }),
    series.map(draw));
  if (onpick) {
    svg.style.cursor = "pointer";
    svg.onclick = (event) => {
      const box = svg.getBoundingClientRect(), at = ((event.clientX - box.left) / box.width) * width;
      onpick(xs[0] + ((at - left) / (right - left)) * (xs[1] - xs[0]));
    };
  }
  const key = (each) => h("span", {}, h("b", { style: `color: ${each.colour}` }, each.dots ? "● " : each.dashes ? "╍ " : "━ "), each.name);
  return [svg, h("div", { class: "legend" }, series.filter((each) => each.name).map((each) => [key(each), " "]))];
}

function unpack(columns = {}) {
  return Object.fromEntries(Object.entries(columns).map(([name, { low, step, coarse, data }]) => {
    const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
    const codes = new (coarse ? Uint16Array : Uint32Array)(bytes.buffer);
    return [name, Float64Array.from(codes, (code) => (code ? low + (code - 1) * step : NaN))];
  }));
}
