// The run's steps as a graph, which follows the run as it goes.

import { openWhy } from "../evidence/why.js";
import { here, link, remember } from "../lib/address.js";
import { get } from "../lib/api.js";
import { fill, h, styled, svg } from "../lib/dom.js";
import { duration, exactTime } from "../lib/time.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icon.js";
import { byline, facts } from "../ui/layout.js";
import { look, modelTag, stateMark, stateTag } from "../ui/marks.js";
import { t, wordFor } from "../words/index.js";

/** @import { Desk } from "./desk.js" */

/** In pixels. */
const [WIDTH, HEIGHT, ACROSS, DOWN] = [196, 48, 16, 26];

/** @type {import("./frame.js").Tab} */
export async function graphTab(desk) {
  /** @type {() => Promise<{steps: Api.Step[]}>} */
  const fetchGraph = () => get(`${desk.path}/graph`);
  let { steps } = await fetchGraph();
  let name = here().query.get("step");
  const canvas = h("div", { class: "scroller graph-canvas", role: "group", "aria-label": t.tabs.steps });
  const panel = h("aside", "panel");

  function draw() {
    const hadFocus = canvas.contains(document.activeElement);
    const live = steps.find(({ status }) => ["failed", "running", "waiting"].includes(status));
    const chosen = steps.find((step) => step.name === name) ?? live ?? steps[0];
    fill(canvas, graph(steps, chosen, choose));
    fill(panel, chosen && about(desk, chosen, steps, choose));
    if (hadFocus)
      /** @type {HTMLElement | null} */ (canvas.querySelector("[aria-pressed=true]"))?.focus({
        preventScroll: true,
      });
  }

  /** @param {string} step */
  function choose(step) {
    name = step;
    remember({ step });
    draw();
  }

  desk.whenMoved(async () => {
    const now = (await fetchGraph()).steps;
    if (JSON.stringify(now) === JSON.stringify(steps)) return;
    steps = now;
    draw();
  });
  draw();
  return h("div", "split", canvas, panel);
}

/**
 * Layers run from the top down, each centred.
 * @param {Api.Step[]} steps
 * @param {Api.Step | undefined} chosen
 * @param {(name: string) => void} choose
 */
function graph(steps, chosen, choose) {
  const breadth = (/** @type {number} */ layer) => steps.filter((step) => step.layer === layer).length;
  const widest = Math.max(1, ...steps.map(({ layer }) => breadth(layer)));
  const place = (/** @type {Api.Step} */ { layer, position }) => ({
    x: (position + (widest - breadth(layer)) / 2) * (WIDTH + ACROSS),
    y: layer * (HEIGHT + DOWN),
  });
  const width = widest * (WIDTH + ACROSS) - ACROSS;
  const height = Math.max(0, ...steps.map((step) => place(step).y)) + HEIGHT;

  const edges = steps.flatMap((to) =>
    steps
      .filter((from) => to.after.includes(from.name))
      .map((from) => {
        const isNear = to === chosen || from === chosen;
        return svg("path", { class: isNear ? "near" : null, d: curve(place(from), place(to)) });
      }),
  );
  const nodes = steps
    .toSorted((one, other) => one.layer - other.layer || one.position - other.position)
    .map((step) => {
      const { x, y } = place(step);
      const box = { left: `${x}px`, top: `${y}px`, width: `${WIDTH}px`, height: `${HEIGHT}px` };
      return styled(
        node(step, step === chosen, () => choose(step.name)),
        box,
      );
    });
  const lines = svg("svg", { width, height, "aria-hidden": true }, edges);
  return styled(h("div", "graph", lines, nodes), { width: `${width}px`, height: `${height}px` });
}

/**
 * From the foot of one box to the head of another. A long edge drops first and turns in the last gap.
 * @param {{x: number, y: number}} from
 * @param {{x: number, y: number}} to
 */
function curve(from, to) {
  const [start, end, turn] = [from.x + WIDTH / 2, to.x + WIDTH / 2, to.y - DOWN];
  const middle = turn + DOWN / 2;
  return `M${start} ${from.y + HEIGHT}V${turn}C${start} ${middle + 4} ${end} ${middle - 4} ${end} ${to.y}`;
}

/**
 * @param {Api.Step} step
 * @param {boolean} isChosen
 * @param {() => void} onclick
 */
function node({ title, kind, status, done, total }, isChosen, onclick) {
  const { tone, word } = look(status);
  const progress = total > 1 ? `${done}/${total}` : word;
  return h(
    "button",
    { type: "button", class: `node ${tone} ${status}`, title, "aria-pressed": isChosen, onclick },
    stateMark(status),
    h(
      "span",
      "node-words",
      h("span", "clipped", title),
      h("span", "hint clipped", `${wordFor(t.steps.kinds, kind)} · ${progress}`),
    ),
    kind === "agent" && h("span", "mark model", icon("model")),
    kind === "gate" && h("span", "mark quiet", icon("person")),
  );
}

/**
 * @param {Desk} desk
 * @param {Api.Step} step
 * @param {Api.Step[]} steps
 * @param {(name: string) => void} choose
 */
function about(desk, step, steps, choose) {
  const links = (/** @type {string[]} */ names) =>
    names.length > 0 &&
    h(
      "div",
      "links",
      steps
        .filter(({ name }) => names.includes(name))
        .map(({ name, title }) =>
          h("button", { type: "button", class: "link", onclick: () => choose(name) }, title),
        ),
    );
  const [only] = step.total === 1 ? step.instances : [];
  const talk = (/** @type {Api.Instance} */ { agent }) =>
    agent !== null && h("a", { href: link(`${desk.path}/agents`, { agent }) }, t.steps.conversation);
  const instance = (/** @type {Api.Instance} */ each) =>
    h(
      "li",
      {},
      h("span", "inline", stateMark(each.status), h("code", {}, each.item)),
      byline(each.reason, talk(each)),
    );
  return [
    h("h2", {}, step.title),
    h("div", "inline", stateTag(step.status), step.kind === "agent" && modelTag()),
    step.reason && h("p", "prose", step.reason),
    facts([
      [t.steps.name, h("code", {}, step.name)],
      [t.steps.kind, wordFor(t.steps.kinds, step.kind)],
      [t.steps.work, step.work && h("code", {}, step.work)],
      [t.steps.started, only?.started && exactTime(only.started)],
      [t.steps.took, step.milliseconds !== null && duration(step.milliseconds)],
      [t.steps.attempts, only && only.attempts > 1 && only.attempts],
      [t.steps.revision, only && only.revision > 1 && only.revision],
      [t.steps.reads, links(step.reads)],
      [t.steps.judgedBy, links(step.judged_by)],
    ]),
    only ? talk(only) : h("ul", "pairs", step.instances.map(instance)),
    step.total > step.instances.length && h("p", "hint", t.andMore(step.total - step.instances.length)),
    step.status === "finished" &&
      h(
        "div",
        "actions",
        button(t.steps.output, () => openWhy(desk.id, `steps.${step.name}`, step.title), "small"),
      ),
  ];
}
