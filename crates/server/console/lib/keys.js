// Single-key shortcuts, which yield to typing, to dialogs and to the browser's own.

/**
 * @param {Record<string, () => unknown>} actions By `KeyboardEvent.key`.
 * @param {AbortSignal} signal Ends them.
 */
export function shortcuts(actions, signal) {
  /** @param {KeyboardEvent} event */
  function listen(event) {
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select");
    const isModified = event.ctrlKey || event.metaKey || event.altKey || event.isComposing;
    if (isTyping || isModified || event.defaultPrevented || document.querySelector("dialog:modal")) return;
    const action = actions[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }
  addEventListener("keydown", listen, { signal });
}

/**
 * Lets J and K move among a list's rows, and so Enter open one.
 * @param {Element} list
 * @param {AbortSignal} signal
 */
export function rowKeys(list, signal) {
  /** @param {number} by */
  function move(by) {
    const links = /** @type {HTMLElement[]} */ ([...list.querySelectorAll(".row-link")]);
    links[links.findIndex((each) => each === document.activeElement) + by]?.focus();
  }
  shortcuts({ j: () => move(1), k: () => move(-1) }, signal);
}
