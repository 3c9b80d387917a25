import { h } from "../lib/dom.js";
import { cardsInLine } from "./card.js";

/** @param {import("../game/log.js").Line} line */
export const sentence = ({ who, text, cards }) => [who && h("bdi", null, who), who && " ", text, cards && " ", cards && cardsInLine(cards)];

/** @param {import("../game/log.js").Log} log */
export function actionLog({ hands }) {
  // The scroller is laid out in reverse, which keeps it at its end until the reader scrolls.
  return h("div.log", { role: "log", "aria-label": "Action log", tabindex: 0 }, h("div", null,
    hands.length === 0 && h("p.quiet", null, "Nothing has happened yet."),
    hands.map(({ id, number, lines }) => h("section", { key: id ?? "" },
      id && h("h3", null, number ? `Hand ${number}` : "Hand"),
      lines.map((line) => h("p", { class: { [line.kind]: true } }, sentence(line)))))));
}
