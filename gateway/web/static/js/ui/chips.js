import { h } from "../lib/dom.js";

const denominations = [1, 5, 25, 100, 500, 1000];
const tallest = 5;

/** A pile that suggests an amount: its largest chips, as far as they go. @param {number} amount */
export function chipPile(amount) {
  let rest = amount;
  while (rest >= 1e4) rest = Math.floor(rest / 1000);
  const pile = denominations.toReversed().flatMap((worth) => {
    const chips = Array(Math.floor(rest / worth)).fill(worth);
    rest %= worth;
    return chips;
  });
  return h("svg.pile", { viewBox: "0 0 24 16", "aria-hidden": true }, pile.slice(0, tallest).map((worth, i) =>
    h("g", { class: { [`worth-${worth}`]: true }, transform: `translate(0 ${-3 * i})` },
      h("ellipse.edge", { cx: 12, cy: 10, rx: 11, ry: 6 }),
      h("ellipse.face", { cx: 12, cy: 7.5, rx: 11, ry: 6 }),
      h("ellipse.spots", { cx: 12, cy: 7.5, rx: 9.4, ry: 4.9, pathLength: 12 }),
      h("ellipse.inlay", { cx: 12, cy: 7.5, rx: 4.6, ry: 2.3 }))));
}
