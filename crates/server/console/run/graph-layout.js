// Where the steps and their edges go. The API gives each step a layer and a place in it.

/** In pixels. */
const [WIDTH, HEIGHT, ACROSS, DOWN, LANE] = [184, 44, 12, 26, 8];

/** @typedef {{step: Api.Step, left: number, top: number, width: number, height: number}} Box */

/**
 * Layers run from the top down, each centred.
 * @param {Api.Step[]} steps
 */
export function layOut(steps) {
  const breadth = (/** @type {number} */ layer) => steps.filter((step) => step.layer === layer).length;
  const widest = Math.max(1, ...steps.map(({ layer }) => breadth(layer)));
  /** @type {Box[]} In reading order, which is also the Tab key's. */
  const boxes = steps
    .toSorted((one, other) => one.layer - other.layer || one.position - other.position)
    .map((step) => {
      const left = (step.position + (widest - breadth(step.layer)) / 2) * (WIDTH + ACROSS);
      return { step, left, top: step.layer * (HEIGHT + DOWN), width: WIDTH, height: HEIGHT };
    });

  /** @type {{x: number, top: number, bottom: number}[]} */
  const lanes = [];

  /**
   * Where an edge runs down past the layers in between: straight if no box is in the way, or else around them.
   * @param {Box} from
   * @param {Box} to
   */
  function laneOf(from, to) {
    const between = boxes.filter(({ top }) => top > from.top && top < to.top);
    const isClear = (/** @type {number} */ x) =>
      between.every(({ left }) => x < left - LANE || x > left + WIDTH + LANE);
    const straight = [middle(from), middle(to)].find(isClear);
    if (straight !== undefined) return straight;
    const lefts = between.map(({ left }) => left);
    const [first, last] = [Math.min(...lefts), Math.max(...lefts) + WIDTH];
    const isLeft = middle(from) + middle(to) < first + last;
    let x = isLeft ? first - 2 * LANE : last + 2 * LANE;
    while (lanes.some((lane) => lane.x === x && lane.top < to.top && from.top < lane.bottom))
      x += isLeft ? -LANE : LANE;
    lanes.push({ x, top: from.top, bottom: to.top });
    return x;
  }

  const edges = boxes.flatMap((to) =>
    boxes
      .filter((from) => to.step.after.includes(from.step.name))
      .map((from) => {
        const [foot, isLong] = [from.top + HEIGHT, to.step.layer - from.step.layer > 1];
        const lane = isLong ? laneOf(from, to) : middle(from);
        const descent = isLong ? `${bend(middle(from), lane, foot)}V${to.top - DOWN}` : "";
        const d = `M${middle(from)} ${foot}${descent}${bend(lane, middle(to), to.top - DOWN)}`;
        return { from: from.step, to: to.step, d };
      }),
  );
  return {
    boxes,
    edges,
    width: widest * (WIDTH + ACROSS) - ACROSS,
    height: (boxes.at(-1)?.top ?? 0) + HEIGHT,
  };
}

/** @param {Box} box */
const middle = ({ left }) => left + WIDTH / 2;

/**
 * A curve across the gap between two layers.
 * @param {number} start
 * @param {number} end
 * @param {number} top
 */
const bend = (start, end, top) =>
  `C${start} ${top + DOWN * 0.7} ${end} ${top + DOWN * 0.3} ${end} ${top + DOWN}`;
