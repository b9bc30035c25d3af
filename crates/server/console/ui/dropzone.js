// A place to drop or choose files and folders.

import { fill, h } from "../lib/dom.js";
import { fileSize } from "../lib/numbers.js";
import { t } from "../words/index.js";
import { button, iconButton } from "./controls.js";
import { icon } from "./icon.js";
import { fileName } from "./layout.js";
import { notice } from "./marks.js";

/** What one run takes. */
const MOST_FILES = 1000;
const MOST_ENTRIES = 10 * MOST_FILES;
const MOST_NAMED = 8;

/**
 * @param {{label: string, hint?: string | null, single?: boolean, compact?: boolean, onchange?: () => void}} options
 * @returns {{element: HTMLElement, files: () => File[]}}
 */
export function dropzone({ label, hint, single = false, compact = false, onchange }) {
  /** @type {File[]} */
  let files = [];
  const list = h("ul", "chosen");
  const refusal = h("div", "refusal");
  const skipped = h("div", "refusal stack skipped");

  /** @param {File[]} next */
  function keep(next) {
    const isTooMany = next.length > MOST_FILES;
    fill(refusal, isTooMany && notice("bad", t.files.tooMany(MOST_FILES)));
    if (isTooMany) return;
    files = single ? next.slice(-1) : next;
    fill(
      list,
      files.map((file) => line(file, () => keep(files.filter((other) => other !== file)))),
    );
    onchange?.();
  }

  /** @param {File[]} added */
  function add(added) {
    const litter = added.filter(({ name }) => isLitter(name));
    // One empty file would have the whole submission refused.
    const empty = added.filter(({ name, size }) => size === 0 && !isLitter(name));
    const wanted = added.filter(({ name, size }) => size > 0 && !isLitter(name));
    fill(
      skipped,
      empty.length > 0 && notice("warn", t.files.empty(namesOf(empty))),
      litter.length > 0 && notice("quiet", t.files.litter(namesOf(litter))),
    );
    keep([...files.filter((file) => !wanted.some((other) => isSame(file, other))), ...wanted]);
  }

  const pickFiles = picker({ "aria-label": label, multiple: !single }, add);
  const pickFolder = picker({ webkitdirectory: true }, add);
  const zone = h(
    "div",
    {
      class: compact ? "dropzone compact" : "dropzone",
      ondragover: (/** @type {DragEvent} */ event) => {
        event.preventDefault();
        zone.classList.add("over");
      },
      ondragleave: () => zone.classList.remove("over"),
      ondrop: (/** @type {DragEvent} */ event) => {
        event.preventDefault();
        zone.classList.remove("over");
        if (!event.dataTransfer) return;
        dropped(event.dataTransfer).then(add, () => fill(refusal, notice("bad", t.files.unreadable)));
      },
    },
    !compact && icon("upload"),
    h("div", "dropzone-words", h("strong", {}, label), hint && h("p", "hint", hint)),
    h(
      "div",
      "actions",
      !compact && h("span", "muted drop-here", t.files.drop),
      button(single ? t.files.chooseOne : t.files.choose, () => pickFiles.click(), "small"),
      !single && !compact && button(t.files.chooseFolder, () => pickFolder.click(), "small"),
    ),
  );
  const element = h(
    "div",
    { role: "group", "aria-label": label },
    zone,
    pickFiles,
    pickFolder,
    list,
    skipped,
    refusal,
  );
  return { element, files: () => files };
}

/**
 * @param {import("../lib/dom.js").Attributes} attributes
 * @param {(files: File[]) => void} add
 */
function picker(attributes, add) {
  const element = h("input", { type: "file", hidden: true, ...attributes });
  element.addEventListener("change", () => {
    add([...(element.files ?? [])].map((file) => named(file, file.webkitRelativePath || file.name)));
    element.value = "";
  });
  return element;
}

/**
 * @param {File} file
 * @param {() => void} remove
 */
const line = (file, remove) =>
  h(
    "li",
    {},
    icon("file"),
    fileName(file.name),
    h("span", "muted", fileSize(file.size)),
    iconButton("close", t.files.remove(file.name), remove),
  );

/**
 * What operating systems and Office leave in folders.
 * @param {string} path
 */
const isLitter = (path) => /(^|\/)(\.|~\$|__MACOSX(\/|$)|thumbs\.db$|desktop\.ini$)/i.test(path);

/** @param {File[]} files */
function namesOf(files) {
  const names = files
    .slice(0, MOST_NAMED)
    .map(({ name }) => name)
    .join(t.comma);
  return files.length > MOST_NAMED ? `${names} ${t.andMore(files.length - MOST_NAMED)}` : names;
}

/**
 * Its path tells it from a file of the same name in another folder.
 * @param {File} file
 * @param {string} path
 */
const named = (file, path) => new File([file], path, { type: file.type, lastModified: file.lastModified });

/**
 * @param {File} one
 * @param {File} other
 */
const isSame = (one, other) =>
  one.name === other.name && one.size === other.size && one.lastModified === other.lastModified;

/**
 * The dropped files, and all those in dropped folders.
 * @param {DataTransfer} transfer
 */
async function dropped(transfer) {
  const queue = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!queue.some((entry) => entry.isDirectory)) return [...transfer.files];
  /** @type {File[]} */
  const files = [];
  for (const entry of queue) {
    if (queue.length > MOST_ENTRIES) throw new RangeError("too many entries");
    const path = entry.fullPath.slice(1);
    if (isLitter(path)) {
      // It is only to be named, so it is not opened.
      files.push(new File([], path));
      continue;
    }
    if (entry.isFile) {
      /** @type {File} */
      const file = await new Promise((give, fail) =>
        /** @type {FileSystemFileEntry} */ (entry).file(give, fail),
      );
      files.push(named(file, path));
      continue;
    }
    // A reader gives a folder in parts, and then an empty one.
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    while (queue.length <= MOST_ENTRIES) {
      /** @type {FileSystemEntry[]} */
      const part = await new Promise((give, fail) => reader.readEntries(give, fail));
      if (part.length === 0) break;
      queue.push(...part);
    }
  }
  return files.sort((one, other) => one.name.localeCompare(other.name));
}
