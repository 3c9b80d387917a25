import { saveFile } from "../lib/files.js";
import { account } from "./account.js";

/** The most that the route gives at once. */
const pageSize = 200;
const searchedPages = 5;

/** The page that was read last. The route allows few requests, and a finished hand never changes. @type {Wire.PastHand[]} */
let latest = [];
account.addEventListener("change", () => (latest = []));

/** @returns {Promise<Wire.PastHand[]>} The newest first. */
export async function readHands(page = 0) {
  latest = (await account.call("GET", `/api/me/hand-history?limit=${pageSize}&offset=${page * pageSize}`)).hands;
  return latest;
}

/** @param {string} id */
export async function findHand(id) {
  const among = (/** @type {Wire.PastHand[]} */ hands) => hands.find(({ hand_id }) => hand_id === id);
  for (let page = 0; !among(latest) && page < searchedPages; page++) {
    if ((await readHands(page)).length < pageSize) break;
  }
  return among(latest) ?? null;
}

/**
 * Saves hands as PHH. A plain link could not carry the key, except in its URL.
 * @param {Wire.PastHand} [only]
 */
export async function downloadHands(only) {
  const period = only && new URLSearchParams({ start_date: only.started_at, end_date: new Date(Date.parse(only.started_at) + 1).toISOString() });
  const response = await account.send("GET", `/api/me/hand-history/export?format=phh&${period ?? ""}`, { timeoutMs: 120_000 });
  saveFile(only ? `hand-${only.hand_number}.phhs` : "hands.phhs", await response.blob());
}
