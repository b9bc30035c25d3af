// The name and the language switch, which stand on every screen.

import { link, redraw } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { switchLanguage, t } from "../words/index.js";
import { button } from "./controls.js";

export const brand = () =>
  h(
    "a",
    { class: "brand", href: link("/") },
    h("img", { src: "/console/icon.svg", alt: "", width: 24, height: 24 }),
    "Countersign",
  );

export function languageButton() {
  const onclick = () => {
    switchLanguage();
    redraw();
  };
  return Object.assign(button(t.other.name, onclick, "plain small"), { lang: t.other.locale });
}
