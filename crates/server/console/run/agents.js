// Each agent's conversation: what it was told, what it said, the tools that it called and the passages that it got.

import { here, link } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { dollars, grouped } from "../lib/numbers.js";
import { duration } from "../lib/time.js";
import { byline, disclosure } from "../ui/layout.js";
import { modelText, stateMark, stateTag, tag } from "../ui/marks.js";
import { paged } from "../ui/paged.js";
import { empty } from "../ui/states.js";
import { t, wordFor } from "../words/index.js";

/** Longer text that is not the model's starts folded. */
const LONGEST_OPEN = 600;

/** @type {import("./frame.js").Tab} */
export async function agentsTab(desk) {
  const { query } = here();
  const element = h("div", "agents");
  /** @type {Api.Agent[]} */
  let agents = [];
  const wanted = () =>
    Number(query.get("agent")) ||
    (
      agents.find(
        ({ step, item, current }) => current && step === query.get("step") && item === query.get("item"),
      ) ?? agents[0]
    )?.number;

  const list = await paged(`${desk.path}/agents`, {}, (/** @type {Api.Page<Api.Agent>[]} */ pages) => {
    agents = pages.flatMap(({ items }) => items);
    return h(
      "ul",
      {},
      agents.map((agent) => h("li", {}, agentLink(desk.path, agent, agent.number === wanted()))),
    );
  });
  /** @type {Awaited<ReturnType<typeof paged>> | undefined} */
  let talk;

  async function draw() {
    const number = wanted();
    if (!number) return fill(element, empty("model", t.agents.none, t.agents.noneText));
    talk = await paged(`${desk.path}/agents/${number}`, {}, conversation);
    return fill(
      element,
      h("nav", { class: "agent-list", "aria-label": t.tabs.agents }, list.element),
      h("div", "scroller", talk.element),
    );
  }

  desk.whenMoved(async () => {
    await list.refresh();
    await (talk ? talk.refresh() : draw());
  });
  return draw();
}

/**
 * @param {string} run The run's path.
 * @param {Api.Agent} agent
 * @param {boolean} isChosen
 */
const agentLink = (run, { number, title, item, status, current, turns, usd }, isChosen) =>
  h(
    "a",
    { href: link(`${run}/agents`, { agent: number }), "aria-current": isChosen ? "page" : null },
    stateMark(status),
    h(
      "span",
      {},
      title,
      byline(item, t.agents.turns(turns), usd && dollars(usd), !current && t.agents.superseded),
    ),
  );

/** @param {[Api.Talk, ...Api.Talk[]]} pages */
function conversation(pages) {
  const { agent } = pages[0];
  const about = byline(
    agent.models.join(t.comma),
    t.agents.turns(agent.turns),
    t.agents.calls(agent.calls),
    t.agents.tokens(grouped(agent.input_tokens), grouped(agent.output_tokens)),
    agent.usd && dollars(agent.usd),
    agent.milliseconds !== null && duration(agent.milliseconds),
  );
  const head = h("header", {}, h("div", "inline", h("h2", {}, agent.title), stateTag(agent.status)), about);
  return h(
    "div",
    "talk",
    head,
    h(
      "ol",
      {},
      pages.flatMap(({ entries }) => entries.map(entry)),
    ),
  );
}

/** @param {Api.Entry} entry */
function entry({ kind, by_model, title, text, cut, failed, passages }) {
  if (kind === "opened") return h("li", "or", t.agents.kinds.opened, " · ", text);
  const head = [
    h("strong", {}, wordFor(t.agents.kinds, kind)),
    title && h("code", "muted", title),
    failed && tag("bad", t.states.failed),
  ];
  const words = [text && h("pre", {}, text), cut > 0 && h("p", "hint", t.agents.cut(grouped(cut)))];
  const isLong = !by_model && (text.length > LONGEST_OPEN || passages.length > 0);
  const said = isLong
    ? disclosure([...head, h("span", "hint", t.agents.characters(grouped(text.length + cut)))], () => words)
    : [h("div", "inline", head), by_model ? modelText(words) : words];
  const found = disclosure(
    h("strong", {}, t.agents.passages(passages.length)),
    () => h("div", "stack", passages.map(passage)),
    kind === "result",
  );
  return h("li", by_model ? "entry-line by-model" : "entry-line", said, passages.length > 0 && found);
}

/** @param {Api.Passage} passage */
const passage = ({ id, title, text, source, standing }) =>
  h(
    "figure",
    "passage",
    h("figcaption", {}, h("strong", {}, title || id), byline(source, standing)),
    h("blockquote", "prose", text),
  );
