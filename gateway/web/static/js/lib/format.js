import { secondsUntil } from "./clock.js";

const whole = new Intl.NumberFormat("en");
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4, roundingMode: "trunc" });
const moment = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

/** @param {number} n */
export const chips = (n) => whole.format(n);

/** @param {number} n An amount that must fit on a seat or a button. */
export const shortChips = (n) => (Math.abs(n) < 1e6 ? chips(n) : compact.format(n));

/** @param {number} n */
export const signed = (n) => (n > 0 ? "+" : n < 0 ? "−" : "") + chips(Math.abs(n));

/** @param {string} time */
export const when = (time) => moment.format(new Date(time));

/** @param {number} n @param {string} noun */
export const count = (n, noun) => `${chips(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @param {string} code Such as "custody_divergence". */
export const words = (code) => code.replaceAll("_", " ");

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {{ small_blind: number, big_blind: number, ante?: number }} level */
export const stakes = ({ small_blind, big_blind, ante }) =>
  `${shortChips(small_blind)}/${shortChips(big_blind)}${ante ? `, ante ${shortChips(ante)}` : ""}`;

/** @param {Wire.Rules} rules @param {string} id */
export const tableName = (rules, id) => (rules.kind === "lobby" ? `Lobby table ${id.slice(-4)}` : rules.name);

/** @param {number} n */
export function ordinal(n) {
  /** @type {Record<string, string>} */
  const endings = { one: "st", two: "nd", few: "rd" };
  return n + (endings[ordinals.select(n)] ?? "th");
}

/** @param {number} seconds */
export function duration(seconds) {
  const two = (/** @type {number} */ n) => String(n % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}:${two(seconds)}` : `${Math.floor(minutes / 60)}:${two(minutes)}:${two(seconds)}`;
}

/** @param {number} deadline */
export const timeLeft = (deadline) => duration(secondsUntil(deadline));

/**
 * Writes an amount of a token exactly, which a float could not.
 * @param {string} units In the token's smallest units.
 * @param {number} decimals
 */
export function tokens(units, decimals) {
  const digits = units.padStart(decimals + 1, "0");
  const point = digits.length - decimals;
  return `${digits.slice(0, point)}.${digits.slice(point)}`.replace(/\.?0*$/, "");
}
