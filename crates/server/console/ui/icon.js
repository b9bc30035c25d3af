// Line icons on a 16-unit grid. They are decoration: the meaning is always in words beside them.

import { svg } from "../lib/dom.js";

const RING = "M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5Z";

const PATHS = {
  pass: `${RING}M5.4 8.2l1.8 1.8 3.4-3.8`,
  fail: `${RING}M5.9 5.9l4.2 4.2m0-4.2-4.2 4.2`,
  doubt: "M8 2.2 1.6 13.3h12.8ZM8 6.6v3m0 1.8v.05",
  unknown: `${RING}M6.3 6.4a1.75 1.75 0 1 1 2.5 1.6c-.5.3-.8.6-.8 1.2m0 1.9v.05`,
  skipped: `${RING}M5.5 8h5`,
  waiting: `${RING}M8 4.8V8l2.2 1.4`,
  running: "M8 1.75A6.25 6.25 0 1 1 1.75 8",
  stopped: `${RING}M6.25 6.25h3.5v3.5h-3.5Z`,
  info: `${RING}M8 7.5V11m0-5.9v.05`,
  ring: RING,
  dot: "M8 7.2a.8.8 0 1 0 0 1.6.8.8 0 0 0 0-1.6Z",
  model: "M8 1.8c.5 3.6 2.6 5.7 6.2 6.2-3.6.5-5.7 2.6-6.2 6.2C7.5 10.6 5.4 8.5 1.8 8 5.4 7.5 7.5 5.4 8 1.8Z",
  inbox: "M2 9l1.8-6h8.4L14 9v4H2Zm0 0h3.5l1 1.7h3l1-1.7H14",
  runs: "M5.5 4H14M5.5 8H14m-8.5 4H14M2.3 4h.4m-.4 4h.4m-.4 4h.4",
  chart: "M2 13.5h12M4 11V8m4 3V3m4 8V6",
  ledger: "M8 1.8 2.8 3.6v4.1c0 3 2.1 5.3 5.2 6.5 3.1-1.2 5.2-3.5 5.2-6.5V3.6ZM5.8 8l1.6 1.6 2.9-3.2",
  versions: "M8 2 1.8 5.2 8 8.4l6.2-3.2ZM1.8 8.1 8 11.3l6.2-3.2M1.8 11 8 14.2l6.2-3.2",
  person: "M8 2.3a2.7 2.7 0 1 0 0 5.4 2.7 2.7 0 0 0 0-5.4ZM2.8 13.7c.5-2.3 2.5-3.6 5.2-3.6s4.7 1.3 5.2 3.6",
  file: "M3.5 1.8h5.7l3.3 3.4v9H3.5ZM9 2v3.5h3.3",
  upload: "M8 10.5v-8m-3 3 3-3 3 3M2.5 10.5v3h11v-3",
  download: "M8 2.5v8m-3-3 3 3 3-3M2.5 10.5v3h11v-3",
  open: "M6.5 3H3v10h10V9.5M9.5 2.5h4v4m0-4-6 6",
  sign: "M2 13.8h12M3.3 11l.6-2.7 6.3-6.3 2.1 2.1L6 10.4Z",
  formula: "M12 3H4l4.5 5L4 13h8",
  tool: "M5.5 4.5 2 8l3.5 3.5m5-7L14 8l-3.5 3.5",
  why: "M3.5 2.5v7a2 2 0 0 0 2 2H13M3.5 6H13",
  grid: "M2 3h12v10H2Zm0 3.3h12M2 9.7h12M6.5 3v10",
  key: "M5.3 7.7a3 3 0 1 0 0 6 3 3 0 0 0 0-6Zm2.2.8L13.5 2.5m-2.3 2.3 1.8 1.8",
  keyboard: "M1.5 4h13v8h-13Zm3.5 5.7h6M4.2 6.7h.1m2.4 0h.1m2.4 0h.1m2.4 0h.1",
  copy: "M5.5 5.5h8v8h-8Zm5 0v-3h-8v8h3",
  check: "m3.2 8.5 3.2 3.2 6.4-7.2",
  close: "m4 4 8 8m0-8-8 8",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  up: "M3.5 10 8 5.5l4.5 4.5",
  down: "M3.5 6 8 10.5 12.5 6",
  left: "M10 3.5 5.5 8l4.5 4.5",
  right: "M6 3.5 10.5 8 6 12.5",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 16 16", "aria-hidden": true },
    svg("path", { d: PATHS[name] }),
  );
