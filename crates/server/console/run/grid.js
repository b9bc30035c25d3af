// A return as its forms print it. Choosing a cell opens what it is made of.

import { here, link, path, remember } from "../lib/address.js";
import { get } from "../lib/api.js";
import { h, styled } from "../lib/dom.js";
import { icon } from "../ui/icon.js";
import { stateMark, tag } from "../ui/marks.js";
import { paged } from "../ui/paged.js";
import { empty, load } from "../ui/states.js";
import { t } from "../words/index.js";
import { cellPanel } from "./cell.js";

/** @type {Record<string, [rows: number, columns: number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @type {import("./frame.js").Tab} */
export async function gridTab(desk) {
  const { query } = here();
  /** @type {Api.Page<Api.GridName>} */
  const { items: grids } = await get(`${desk.path}/grids`);
  const [first] = grids;
  if (!first) return empty("grid", t.grid.none);
  let key = query.get("cell");
  /** @type {(key: string) => Promise<Api.Cell>} */
  const fetchCell = (key) => get(desk.path + path`/cells/${key}`);
  const name = query.get("form") ?? (key && (await fetchCell(key)).grid) ?? first.name;
  const panel = h(
    "aside",
    { class: "panel", "aria-label": t.grid.cell },
    empty("grid", t.grid.choose, t.grid.chooseText),
  );

  function drill() {
    const chosen = key;
    if (chosen) load(panel, async () => cellPanel(desk, await fetchCell(chosen)));
  }

  /** @param {HTMLElement} target */
  function choose(target) {
    form.element.querySelector("[aria-pressed=true]")?.setAttribute("aria-pressed", "false");
    target.setAttribute("aria-pressed", "true");
    key = target.dataset.key ?? null;
    remember({ form: name, cell: key });
    drill();
  }

  const form = await paged(
    desk.path + path`/grids/${name}`,
    {},
    (/** @type {[Api.Grid, ...Api.Grid[]]} */ pages) => sheet(pages, key, choose),
  );
  desk.addEventListener("drawn", () => void form.refresh().then(drill, () => {}));
  drill();
  requestAnimationFrame(() =>
    form.element.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "center" }),
  );

  const forms = grids.map((grid) => {
    const attributes = {
      href: link(`${desk.path}/grid`, { form: grid.name }),
      title: grid.title,
      "aria-current": grid.name === name ? "page" : null,
    };
    return h("a", attributes, grid.name, grid.doubtful > 0 && tag("warn", icon("doubt"), grid.doubtful));
  });
  const main = h(
    "div",
    "forms",
    h("nav", { class: "pills", "aria-label": t.grid.forms }, forms),
    h("div", "scroller", form.element),
  );
  return h("div", "split", main, panel);
}

/**
 * @param {[Api.Grid, ...Api.Grid[]]} pages
 * @param {string | null} chosen
 * @param {(target: HTMLElement) => void} choose
 */
function sheet(pages, chosen, choose) {
  const { title, unit, columns } = pages[0];

  /** @param {Api.GridCell | null} cell */
  function cellOf(cell) {
    if (!cell) return h("td", "void");
    const { key, shown, state, failed, adjusted } = cell;
    const element = h(
      "button",
      {
        type: "button",
        "data-key": key,
        title: key,
        "aria-pressed": key === chosen,
        onclick: () => choose(element),
      },
      failed > 0 && stateMark({ name: "doubtful", title: t.grid.failed(failed), tone: "warn" }),
      state && state.tone !== "good" && state.tone !== "plain" && stateMark(state),
      adjusted &&
        h(
          "span",
          { class: "mark busy", role: "img", title: t.grid.adjusted, "aria-label": t.grid.adjusted },
          icon("sign"),
        ),
      h("span", /^-?0(\.0+)?%?$/.test(shown) ? "muted" : "", shown || "—"),
    );
    return h("td", {}, element);
  }

  const heads = columns.length > 0 ? columns : [{ code: "", title: t.grid.amount }];
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, t.grid.line),
    heads.map(({ code, title }) => h("th", { scope: "col" }, title, code && h("code", {}, code))),
  );
  const rows = pages
    .flatMap((page) => page.rows)
    .map(({ code, title, depth, cells }) => {
      const label = styled(h("th", { scope: "row" }, h("code", "muted", code), " ", title), {
        "--depth": String(depth),
      });
      return h("tr", {}, label, cells.map(cellOf));
    });
  const caption = h("caption", {}, h("h2", {}, title), unit && h("span", "hint", unit));
  const parts = [caption, h("thead", {}, head), h("tbody", {}, rows)];
  const table = h("table", { class: "return", onkeydown: moveByArrow }, parts);
  return styled(table, { "--columns": String(heads.length) });
}

/**
 * Moves to the next cell that holds a figure, as in a spreadsheet.
 * @param {KeyboardEvent & {target: HTMLElement, currentTarget: HTMLTableElement}} event
 */
function moveByArrow(event) {
  const [down, across] = ARROWS[event.key] ?? [];
  const cell = event.target.closest("td");
  if (down === undefined || across === undefined || !cell) return;
  event.preventDefault();
  let [row, column] = [cell.closest("tr")?.rowIndex ?? 0, cell.cellIndex];
  for (;;) {
    const next = event.currentTarget.rows[(row += down)]?.cells[(column += across)];
    const target = next?.querySelector("button");
    target?.focus();
    target?.click();
    if (target || !next) return;
  }
}
