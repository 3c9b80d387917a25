// Deadlines are the server's, and this device's clock may be wrong.

let offset = 0;
let exact = false;

/** The server's time, in milliseconds. */
export const serverNow = () => Date.now() + offset;

/** @param {string} ts The time on a frame that has just been made. */
export function setClock(ts) {
  offset = Date.parse(ts) - Date.now();
  exact = true;
}

/** @param {string | null} date An HTTP Date header, which is good to a second. */
export function estimateClock(date) {
  const lag = Date.parse(date ?? "") - Date.now();
  if (!exact && Math.abs(lag) > 2000) offset = lag;
}

/** @param {number} deadline */
export const secondsUntil = (deadline) => Math.max(0, Math.ceil((deadline - serverNow()) / 1000));
