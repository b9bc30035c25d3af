// A run as its reader has seen it. What they sign is this, and never something newer.

import { path } from "../lib/address.js";
import { get } from "../lib/api.js";
import { workChanged } from "../lib/live.js";

/** Sends `drawn` when it holds a newer state, and `stale` when the server does and the reader has yet to look. */
export class Desk extends EventTarget {
  /** Each item that the last refresh changed, with what it showed before. */
  changes = /** @type {Map<string, string>} */ (new Map());
  isStale = false;
  #acts = 0;
  /** @type {(() => Promise<unknown>) | undefined} */
  #follow;

  /**
   * @param {Api.Run} run
   * @param {Api.Review} review
   * @param {boolean} isReviewing If not, the review is wanted only for its title.
   */
  constructor(run, review, isReviewing) {
    super();
    this.id = run.run;
    this.path = path`/runs/${run.run}`;
    this.run = run;
    this.review = review;
    this.isReviewing = isReviewing;
  }

  /**
   * @param {string} id
   * @param {boolean} isReviewing
   */
  static async open(id, isReviewing) {
    const { run, review } = await fetchBoth(path`/runs/${id}`, isReviewing);
    return new Desk(run, review, isReviewing);
  }

  /**
   * Lets a tab follow every event, those too that change nothing here.
   * @param {() => Promise<unknown>} follow
   */
  whenMoved(follow) {
    this.#follow = follow;
  }

  async refresh() {
    const { run, review } = await fetchBoth(this.path, this.isReviewing);
    if (run.content !== this.run.content) {
      this.changes = this.run.status === "running" ? new Map() : differences(this.review, review);
    }
    Object.assign(this, { run, review, isStale: false });
    workChanged();
    this.dispatchEvent(new Event("drawn"));
  }

  async more() {
    /** @type {Api.Review} */
    const { items, next } = await get(`${this.path}/review`, { after: this.review.next });
    this.review = { ...this.review, items: [...this.review.items, ...items], next };
    this.dispatchEvent(new Event("drawn"));
  }

  /**
   * Does something to the run, and shows what came of it.
   * @param {() => Promise<unknown>} deed
   */
  async act(deed) {
    this.#acts += 1;
    try {
      await deed();
      await this.refresh();
    } finally {
      this.#acts -= 1;
      void this.look().catch(() => {});
    }
  }

  /** Finds out whether the run has moved on. Figures never change under a reviewer's eyes: they are told, and ask. */
  async look() {
    await this.#follow?.();
    const seen = this.run;
    /** @type {Api.Run} */
    const now = await get(this.path);
    if (this.#acts > 0 || this.isStale || seen !== this.run || standing(now) === standing(seen)) return;
    const isBusy = document.querySelector("dialog, .correction") !== null;
    // Results that arrive while it runs are expected.
    const isMaterial = now.content !== seen.content && seen.status !== "running";
    if (this.isReviewing && (isMaterial || isBusy)) {
      this.isStale = true;
      this.dispatchEvent(new Event("stale"));
    } else {
      await this.refresh();
    }
  }
}

/**
 * The run first: should it change in between, its digest is the older, and a signature on that is refused.
 * @param {string} runPath
 * @param {boolean} isReviewing
 */
async function fetchBoth(runPath, isReviewing) {
  /** @type {Api.Run} */
  const run = await get(runPath);
  /** @type {Api.Review} */
  const review = await get(`${runPath}/review`, { limit: isReviewing ? null : 1 });
  return { run, review };
}

/** @param {Api.Run} run */
const standing = ({ content, status, gates, waits, signatures, corrections }) =>
  JSON.stringify([content, status, gates.map(({ id }) => id), waits, signatures.length, corrections.length]);

/**
 * @param {Api.Review} before
 * @param {Api.Review} after
 */
function differences(before, after) {
  const all = (/** @type {Api.Review} */ review) => [...review.headline, ...review.items];
  const earlier = new Map(all(before).map((item) => [item.id, item]));
  /** @type {Map<string, string>} */
  const changes = new Map();
  for (const item of all(after)) {
    const old = earlier.get(item.id);
    if (!old) changes.set(item.id, "");
    else if (old.shown !== item.shown) changes.set(item.id, old.shown);
    else if (!old.gate && old.state?.name !== item.state?.name) changes.set(item.id, old.state?.title ?? "");
    else if (particulars(old) !== particulars(item)) changes.set(item.id, "");
  }
  return changes;
}

/**
 * What a reviewer reads under an item. The reason of a check that passes only repeats other figures.
 * @param {Api.Item} item
 */
const particulars = ({ details, check, reason }) =>
  JSON.stringify([details.map(({ shown }) => shown), check?.result !== "pass" && reason]);
