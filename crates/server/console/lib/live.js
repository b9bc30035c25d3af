// Tells a screen when to look again.

import { API } from "./api.js";

/** Events come in bursts, and one look serves a whole burst. */
const PAUSE_MS = 800;
const RECONNECT_MS = 5000;

/**
 * Calls `look` after changes, one call at a time. A hidden tab gives up its connection, since a browser allows
 * only six to a server, and looks again once it is back.
 * @param {string} stream
 * @param {AbortSignal} signal Ends it.
 * @param {() => Promise<unknown>} look
 */
export function watch(stream, signal, look) {
  /** @type {EventSource | undefined} */
  let source;
  let isDue = false;
  let isLooking = false;

  async function changed() {
    isDue = true;
    if (isLooking) return;
    isLooking = true;
    while (isDue && !signal.aborted) {
      isDue = false;
      // A look that fails leaves the screen as it is, until the next change or reconnection.
      await look().catch(() => {});
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    }
    isLooking = false;
  }

  function connect() {
    source?.close();
    if (document.hidden || signal.aborted) return;
    source = new EventSource(API + stream);
    source.addEventListener("open", changed);
    source.addEventListener("run", changed);
    // The browser reconnects by itself, except after a refusal.
    source.addEventListener("error", () => {
      if (source?.readyState !== EventSource.CLOSED) return;
      void changed();
      setTimeout(connect, RECONNECT_MS);
    });
  }

  document.addEventListener("visibilitychange", connect, { signal });
  signal.addEventListener("abort", connect);
  connect();
}

/** Says that what waits for the reader may have changed, for the count beside the inbox. */
export const workChanged = () => dispatchEvent(new Event("work"));
