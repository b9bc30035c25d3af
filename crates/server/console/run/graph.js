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
import { layOut } from "./graph-layout.js";

/** @import { Desk } from "./desk.js" */

/** @type {import("./frame.js").Tab} */
export async function graphTab(desk) {
  /** @type {() => Promise<{steps: Api.Step[]}>} */
  const fetchGraph = () => get(`${desk.path}/graph`);
  let { steps } = await fetchGraph();
  let name = here().query.get("step");
  const canvas = h("div", { class: "scroller graph-canvas", role: "group", "aria-label": t.tabs.steps });
  const panel = h("aside", "panel");
  const current = () => /** @type {HTMLElement | null} */ (canvas.querySelector("[aria-pressed=true]"));

  function draw() {
    const hadFocus = canvas.contains(document.activeElement);
    const live = steps.find(({ status }) => ["failed", "running", "waiting"].includes(status));
    const chosen = steps.find((step) => step.name === name) ?? live ?? steps[0];
    fill(canvas, graph(steps, chosen, choose));
    fill(panel, chosen && about(desk, chosen, steps, choose));
    if (hadFocus) current()?.focus({ preventScroll: true });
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
  requestAnimationFrame(() => current()?.scrollIntoView({ block: "center", inline: "center" }));
  return h("div", "split", canvas, panel);
}

/**
 * @param {Api.Step[]} steps
 * @param {Api.Step | undefined} chosen
 * @param {(name: string) => void} choose
 */
function graph(steps, chosen, choose) {
  const { width, height, boxes, edges } = layOut(steps);
  const pixels = (/** @type {Record<string, number>} */ lengths) =>
    Object.fromEntries(Object.entries(lengths).map(([name, length]) => [name, `${length}px`]));
  const lines = edges.map(({ from, to, d }) =>
    svg("path", { class: from === chosen || to === chosen ? "near" : null, d }),
  );
  const nodes = boxes.map(({ step, ...box }) =>
    styled(
      node(step, step === chosen, () => choose(step.name)),
      pixels(box),
    ),
  );
  return styled(
    h("div", "graph", svg("svg", { width, height, "aria-hidden": true }, lines), nodes),
    pixels({ width, height }),
  );
}

/**
 * @param {Api.Step} step
 * @param {boolean} isChosen
 * @param {() => void} onclick
 */
function node({ title, kind, status, done, total }, isChosen, onclick) {
  return h(
    "button",
    {
      type: "button",
      class: `node by-${kind} ${look(status).tone} ${status}`,
      title,
      "aria-pressed": isChosen,
      onclick,
    },
    stateMark(status),
    h("span", "node-words", title),
    total > 1 && h("span", "hint number", `${done}/${total}`),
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
        button(
          t.steps.output,
          () => openWhy(desk.id, { path: `steps.${step.name}`, title: step.title }),
          "small",
        ),
      ),
  ];
}
