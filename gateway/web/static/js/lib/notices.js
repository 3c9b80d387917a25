import { redraw } from "./screen.js";

const lifeMs = 8000;
const most = 3;
let made = 0;

/** @type {{ id: number, text: string, bad: boolean }[]} */
export let notices = [];

/** Tells the player something in passing. @param {string} text */
export function notify(text, bad = false) {
  const id = ++made;
  notices = [...notices.filter((notice) => notice.text !== text), { id, text, bad }].slice(-most);
  setTimeout(() => dismiss(id), lifeMs);
  redraw();
}

/** @param {number} id */
export function dismiss(id) {
  notices = notices.filter((notice) => notice.id !== id);
  redraw();
}

/** What went wrong, as a sentence. Wallets throw plain objects. @param {any} error */
export function explain(error) {
  const text = String(error?.message ?? error);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
}

/** @param {unknown} error */
export const complain = (error) => notify(explain(error), true);
