import { h } from "../lib/dom.js";
import { redraw } from "../lib/screen.js";

/** @type {{ title: string, view: () => import("../lib/dom.js").Content } | null} */
let current = null;

/** @param {string} title @param {() => import("../lib/dom.js").Content} view */
export function openDialog(title, view) {
  closeDialog();
  current = { title, view };
}

export function closeDialog() {
  document.querySelector("dialog")?.close(); // This, unlike removing it, gives the focus back.
  current = null;
  redraw();
}

export function dialog() {
  const shown = current;
  return shown && h("dialog", {
    key: shown, "aria-label": shown.title,
    mounted: (/** @type {HTMLDialogElement} */ element) => element.showModal(),
    onclose: () => shown === current && closeDialog(),
  }, h("h2", null, shown.title), shown.view(), h("button.close", { "aria-label": "Close", onclick: closeDialog }, "×"));
}
