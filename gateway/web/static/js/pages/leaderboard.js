import { h } from "../lib/dom.js";
import { chips } from "../lib/format.js";
import { Poll } from "../lib/poll.js";
import { account } from "../net/account.js";
import { call } from "../net/rest.js";
import { empty, grid, loaded } from "../ui/widgets.js";

const refreshMs = 15_000;

/** @param {Wire.Standing} standing */
const handsWon = ({ hands_won, hands_played }) => (hands_played ? `${Math.round((100 * hands_won) / hands_played)}%` : "–");

/** @type {import("../router.js").Opener} */
export function leaderboardPage(signal) {
  /** @type {Poll<Wire.LeaderboardRow[]>} */
  const board = new Poll(() => call("GET", "/api/season/leaderboard?limit=100"), refreshMs, signal);
  return {
    title: () => "Leaderboard",
    view: () => h("div.page.narrow", null,
      h("header", null, h("h1", null, "Leaderboard"), h("p.quiet", null, "A score is all of a player's chips, less any that they were granted after going broke.")),
      h("section.panel", null, loaded(board, (rows) => (rows.length === 0 ? empty("Nobody has played yet.") : grid(rows, [
        ["#", ({ rank }) => h("span", { class: { medal: rank <= 3 }, "data-rank": rank }, rank), ".rank"],
        ["Player", ({ bot_name }) => h("bdi", null, bot_name), ".wide"],
        ["Hands", ({ hands_played }) => chips(hands_played), ".number"],
        ["Won", handsWon, ".number.roomy"],
        ["Score", ({ score }) => h("strong", null, chips(score)), ".number"],
      ], ({ bot_name }) => ({ key: bot_name, class: { own: bot_name === account.name } })))))),
  };
}
