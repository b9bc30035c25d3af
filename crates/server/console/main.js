// The review console: plain ES modules over the JSON API, with no framework and no build step.
//
//   router.js  addresses to screens         screens/   those that have no folder below
//   shell.js   the bar around them          run/       a run's frame and tabs
//   ui/        controls and layout          review/    a run's first tab
//   lib/       DOM, API, numbers and times  evidence/  sources and the why tree
//   words/     English and Chinese          styles/    colours first, in base.css
//                                           versions/  packs' versions and their evidence

import { get } from "./lib/api.js";
import { setSession } from "./lib/session.js";
import { setTheme, theme } from "./lib/theme.js";
import { draw } from "./router.js";

setTheme(theme());
// A file dropped beside its zone would replace the console, and all that was typed into it.
for (const name of ["dragover", "drop"]) addEventListener(name, (event) => event.preventDefault());
setSession(await get("/session").catch(() => null));
addEventListener("hashchange", draw);
await draw();
