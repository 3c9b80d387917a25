import { h } from "../lib/dom.js";
import { redraw, show } from "../lib/screen.js";
import { Stored } from "../lib/stored.js";
import { call, fitsHeader, hasStatus } from "../net/rest.js";
import { Task, field, form } from "../ui/form.js";
import { badge, brand, toasts } from "../ui/widgets.js";
import { dashboard } from "./dashboard.js";

/** The key is kept only as long as the tab. @type {Stored<string>} */
const adminKey = new Stored(sessionStorage, "admin-key");
const unlocking = new Task();
let unlocked = new AbortController();
/** @type {(() => import("../lib/dom.js").Content) | null} */
let view = null;

/** @param {string} key */
async function unlock(key) {
  const wrong = new Error("that is not the admin key");
  if (!fitsHeader(key)) throw wrong;
  const read = (/** @type {string} */ path, /** @type {number} */ timeoutMs = 15_000) => call("GET", path, { headers: { "x-admin-key": key }, timeoutMs });
  const temporal = await read("/admin/temporal").catch((error) => {
    throw hasStatus(error, 401) ? wrong : error;
  });
  adminKey.set(key);
  view = dashboard(read, temporal, unlocked.signal);
}

function lock() {
  adminKey.set(null);
  unlocked.abort();
  unlocked = new AbortController();
  view = null;
  redraw();
}

const kept = adminKey.get();
if (kept) unlocking.run(() => unlock(kept));

show(() => [
  h("header.masthead", null, brand("/", badge("operator", "warn")), h("nav", null, view && h("button", { onclick: lock }, "Lock"))),
  h("main", null, view?.() ?? h("section.panel.gate", null, h("h1", null, "Operators only"),
    form(unlocking, "Unlock", ({ key }) => unlock(key), field("Admin key", { name: "key", type: "password", autofocus: true }, "The value of PITBOSS_ADMIN_KEY. It is forgotten when this tab closes.")))),
  toasts(),
]);
