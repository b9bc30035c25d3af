// Numbers the lines of a difference, and finds the words in which a line and its replacement differ.

/**
 * @typedef {object} Line
 * @property {Api.DiffLine["kind"]} kind
 * @property {number | null} before
 * @property {number | null} after
 * @property {[head: string, changed: string, tail: string]} parts Together they are its text.
 * @property {boolean} opensHunk
 */

/** A number or a name is one word, so that `0.70` to `0.75` is not shown as a change of one digit. */
const WORD = /\d+(?:\.\d+)*|[A-Za-z_]\w*|[^]/gu;

/**
 * @param {Api.Hunk} hunk
 * @returns {Line[]}
 */
export function numbered({ before_line, after_line, lines }) {
  let [before, after] = [before_line, after_line];
  const partners = partnersOf(lines);
  return lines.map(({ kind, text }, place) => ({
    kind,
    before: kind === "added" ? null : before++,
    after: kind === "removed" ? null : after++,
    parts: parted(text, partners.get(place)),
    opensHunk: place === 0,
  }));
}

/**
 * Where some lines give way to as many others, each one's counterpart, by its place.
 * @param {Api.DiffLine[]} lines
 */
function partnersOf(lines) {
  /** @type {Map<number, string | undefined>} */
  const partners = new Map();
  const shape = lines.map(({ kind }) => kind[0]).join("");
  for (const { index, 1: removed = "", 2: added = "" } of shape.matchAll(/(r+)(a*)/g)) {
    if (removed.length !== added.length) continue;
    for (let place = index; place < index + removed.length; place += 1) {
      partners.set(place, lines[place + removed.length]?.text);
      partners.set(place + removed.length, lines[place]?.text);
    }
  }
  return partners;
}

/**
 * @param {string} text
 * @param {string | undefined} other
 * @returns {Line["parts"]}
 */
function parted(text, other) {
  if (other === undefined) return [text, "", ""];
  const [own, theirs] = [text.match(WORD) ?? [], other.match(WORD) ?? []];
  const most = Math.min(own.length, theirs.length);
  let [head, tail] = [0, 0];
  while (head < most && own[head] === theirs[head]) head += 1;
  while (head + tail < most && own.at(-1 - tail) === theirs.at(-1 - tail)) tail += 1;
  const end = own.length - tail;
  return [own.slice(0, head).join(""), own.slice(head, end).join(""), own.slice(end).join("")];
}
