// Tokens, by which scripts and assistants act in a person's name.

import { path, redraw } from "../lib/address.js";
import { get, send } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { relativeTime } from "../lib/time.js";
import { button, choice, copyable, field, input, secretInput } from "../ui/controls.js";
import { dialog, formDialog } from "../ui/dialog.js";
import { byline, card, table } from "../ui/layout.js";
import { t } from "../words/index.js";

/** @param {boolean} all Everyone's, for an administrator. */
export async function tokensCard(all) {
  /** @type {Api.Page<Api.Token>} */
  const { items } = await get("/tokens", { all });
  if (all && items.length === 0) return null;
  /** @type {import("../ui/layout.js").Column<Api.Token>[]} */
  const columns = [
    {
      title: t.tokens.label,
      kind: "main",
      cell: (token) => [
        token.label,
        byline(all && token.user, token.read_only ? t.tokens.reads : t.tokens.prepares),
      ],
    },
    { title: t.tokens.issued, kind: "tight minor muted", cell: ({ issued }) => relativeTime(issued) },
    { title: t.tokens.expires, kind: "tight muted", cell: ({ expires }) => relativeTime(expires) },
    { title: "", kind: "tight", cell: (token) => button(t.revoke, () => revoke(token), "small plain") },
  ];
  return card(
    { title: t.tokens.title, about: t.tokens.about, actions: !all && button(t.tokens.issue, issue, "small") },
    items.length > 0 && table(columns, items),
  );
}

function issue() {
  formDialog(
    { title: t.tokens.issue, action: t.tokens.issueAction },
    async (text, data) => {
      const wanted = {
        label: text("label"),
        days: Number(text("days")),
        read_only: data.has("read_only"),
        passphrase: text("passphrase"),
      };
      const { token } = await send("POST", "/tokens", wanted);
      dialog(
        t.tokens.issue,
        h("div", "stack", h("p", {}, t.tokens.once), copyable(t.tokens.token, token)),
        "wide",
      ).addEventListener("close", redraw);
    },
    field(t.tokens.label, input("label", { required: true }), t.tokens.labelHint),
    field(t.tokens.days, input("days", { type: "number", min: 1, max: 366, value: 90, required: true })),
    choice(t.tokens.reads, { name: "read_only" }),
    field(t.yourPassphrase, secretInput("passphrase", "off")),
  );
}

/** @param {Api.Token} token */
function revoke({ id, label }) {
  formDialog(
    { title: t.users.revokeOf(label), action: t.revoke, kind: "danger" },
    () => send("DELETE", path`/tokens/${id}`).then(redraw),
    h("p", {}, t.tokens.revokeText),
  );
}
