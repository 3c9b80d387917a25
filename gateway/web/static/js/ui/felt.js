import { bestHand } from "../game/ranking.js";
import { secondsUntil } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { shortChips } from "../lib/format.js";
import { playingCard } from "./card.js";
import { chipPile } from "./chips.js";
import { placeOf } from "./places.js";

const hurrySeconds = 10;
const roomySeats = 6;
const boardSlots = [0, 1, 2, 3, 4];

/**
 * @typedef {import("../game/scene.js").Scene} Scene
 * @typedef {import("../game/scene.js").Sitter} Sitter
 * @typedef {import("../lib/dom.js").Content} Content
 */

/**
 * @param {Scene} scene
 * @param {{ bottom?: number, sit?: (seat: number) => void, note?: string, overlay?: Content }} [extras]
 */
export function felt(scene, { bottom = scene.hero, sit, note, overlay } = {}) {
  const size = scene.seats.length;
  const place = (/** @type {number} */ seat) => placeOf((seat - Math.max(bottom, 0) + size) % size, size);
  return h("div.stage", null, h("div.felt", { class: { "run-out": scene.runOut, crowded: size > roomySeats }, role: "group", "aria-label": "The table" },
    h("div.cloth"),
    middle(scene, note),
    scene.seats.map((sitter, seat) => (sitter ? taken(scene, sitter, seat, place(seat).seat) : vacant(seat, place(seat).seat, sit))),
    scene.seats.map((sitter, seat) => sitter && wager(sitter, seat, place(seat).bet)),
    scene.seats[scene.dealer] && h("span.placed.dealer", { vars: place(scene.dealer).seat, role: "img", "aria-label": `${scene.seats[scene.dealer]?.name} has the button` }, "D"),
    overlay));
}

/** @param {Scene} scene @param {string} [note] */
function middle({ handID, seats, board, best, pots, verdict }, note) {
  const total = [...pots, ...seats.map((sitter) => sitter?.bet ?? 0)].reduce((sum, chips) => sum + chips, 0);
  return h("div.middle", null,
    h("div.pots", null,
      total > 0 && h("span.pot", null, pots.length > 0 && chipPile(pots[0]), h("small", null, "Pot"), " ", shortChips(total)),
      pots.length > 1 && h("span.split", null, `Main ${shortChips(pots[0])} · side ${pots.slice(1).map(shortChips).join(" · ")}`)),
    h("div.board", { key: `board ${handID}` }, board.length > 0 && boardSlots.map((i) => (board[i] ? playingCard(board[i], best) : h("span.slot")))),
    board.length === 0 && !note && h("span.emblem", { "aria-hidden": true }, "PITBOSS"),
    verdict && h("p.verdict", { key: `verdict ${handID}` }, h("strong", null, verdict.title), verdict.detail && h("span", null, verdict.detail)),
    note && !verdict && h("p.note", null, note));
}

/** @param {Scene} scene @param {Sitter} sitter @param {number} seat @param {object} vars */
function taken(scene, sitter, seat, vars) {
  const [hero, acting] = [seat === scene.hero, seat === scene.actor];
  const faceUp = Boolean(sitter.cards[0]);
  const holding = hero && faceUp && !sitter.folded && scene.board.length > 0 ? bestHand([...sitter.cards, ...scene.board]).name.split(",")[0] : "";
  const label = sitter.label || holding;
  const marks = { hero, acting, folded: sitter.folded, away: sitter.away, winner: sitter.won };
  return h("div.placed.seat", { key: `seat ${seat}`, vars, class: marks },
    h("div.hole", { key: `hole ${scene.handID}`, class: { "face-up": faceUp } }, sitter.cards.map((card) => playingCard(card, scene.best))),
    h("div.plate", null,
      h("bdi.name", { title: sitter.name }, sitter.name),
      h("span.stack", null, shortChips(sitter.stack)),
      acting && scene.clock && clock(scene.clock)),
    label && h("span.label", { "data-move": label }, label));
}

/** @param {{ endsAt: number, seconds: number }} turn */
function clock({ endsAt, seconds }) {
  const left = secondsUntil(endsAt);
  return h("span.clock", { key: endsAt, class: { hurry: left <= hurrySeconds }, vars: { left: Math.min(1, left / seconds) } });
}

/** @param {number} seat @param {object} vars @param {(seat: number) => void} [sit] */
function vacant(seat, vars, sit) {
  if (!sit) return h("div.placed.vacant", { key: `vacant ${seat}`, vars }, "Empty");
  return h("button.placed.vacant", { key: `sit ${seat}`, vars, "aria-label": `Sit in seat ${seat + 1}`, onclick: () => sit(seat) }, "Sit here");
}

/** @param {Sitter} sitter @param {number} seat @param {object} vars */
function wager({ bet, won }, seat, vars) {
  if (won) return h("span.placed.wager.won", { key: `won ${seat}`, vars }, chipPile(won), `+${shortChips(won)}`);
  return bet > 0 && h("span.placed.wager", { key: `bet ${seat}`, vars }, chipPile(bet), shortChips(bet));
}
