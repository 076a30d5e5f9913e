// The one script that every screen loads. Every screen works without it; it only saves taps and reloads.

import "./forms.js";
import { whenShown } from "./morph.js";
import "./live.js";

// An element asks for a module of this folder with data-module="name". Its default export gets the element.
whenShown("[data-module]", async (element) => {
  for (const name of element.dataset.module.split(" ")) {
    (await import(`./${name}.js`)).default(element);
  }
});
