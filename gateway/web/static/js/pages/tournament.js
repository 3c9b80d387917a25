import { h } from "../lib/dom.js";
import { chips, duration, ordinal, shortChips, stakes, timeLeft, words } from "../lib/format.js";
import { Poll } from "../lib/poll.js";
import { account } from "../net/account.js";
import { call } from "../net/rest.js";
import { session } from "../net/session.js";
import { Task } from "../ui/form.js";
import { asPlayer } from "../ui/sign-in.js";
import { badge, copy, empty, figure, grid, loaded, panel } from "../ui/widgets.js";

const refreshMs = 2000;
const levelsShown = 8;

/** @param {Wire.TournamentSummary} event */
export const stateBadge = ({ state, paused }) =>
  (paused && state === "running" ? badge("paused", "warn") : badge(state, state === "registering" ? "good" : state === "running" ? "warn" : "plain"));

/** @param {Wire.TournamentSummary} event */
export function entries({ state, registered, entrants, players_left }) {
  if (state === "running") return `${players_left} of ${registered}`;
  return state === "registering" && entrants ? `${registered} of ${entrants}` : String(registered);
}

/** @type {import("../router.js").Opener} */
export function tournamentPage(signal, id) {
  /** @type {Poll<Wire.Tournament>} */
  const tournament = new Poll(() => call("GET", `/api/tournaments/${id}`), refreshMs, signal);
  const task = new Task();

  /** @param {"register" | "unregister"} verb */
  const change = (verb) => asPlayer(() => task.run(async () => {
    await account.call("POST", `/api/tournaments/${id}/${verb}`);
    if (verb === "register") session.connect(); // The seat is announced on the socket.
    await tournament.refresh();
  }));

  /** @param {Wire.Tournament} event */
  function entry(event) {
    const own = event.standings.find(({ name }) => name === account.name);
    const button = (/** @type {string} */ label, /** @type {() => void} */ onclick, style = ".primary") => h(`button.button${style}`, { key: label, onclick, "aria-busy": task.busy }, label);
    if (own?.table_id) return h("a.button.primary", { href: `#/tables/${own.table_id}` }, "Go to your table");
    if (event.state !== "registering") return null;
    if (!own) return button(event.buy_in ? `Register for ${chips(event.buy_in)}` : "Register", () => change("register"));
    return [button("Unregister", () => change("unregister"), ""), !session.active && button("Wait for it here", () => session.connect())];
  }

  return {
    title: () => tournament.value?.name ?? "Tournament",
    view: () => h("div.page", null, loaded(tournament, (event) => [
      h("header.heading", null,
        h("div", null, h("h1", null, h("bdi", null, event.name)), h("p.quiet", null, stateBadge(event), " ", outlook(event))),
        h("div.answers", null, h("button.button", { onclick: () => copy(location.href, "The tournament's link") }, "Share"), entry(event))),
      task.failure(),
      h("dl.figures", null,
        figure("Prize pool", chips(event.prize_pool)),
        figure(event.state === "running" ? "Players left" : "Players", entries(event)),
        event.state === "running" && event.level
          ? [figure(`Level ${event.level.number}`, stakes({ ...event.level, ante: 0 })), figure("Blinds rise in", event.level_ends_at ? timeLeft(Date.parse(event.level_ends_at)) : "–")]
          : [figure("Buy-in", chips(event.buy_in)), figure("Starting stack", shortChips(event.starting_stack))]),
      h("div.columns", null,
        panel("Standings", null, event.standings.length ? standings(event) : empty("Nobody has registered yet.")),
        h("div.page", null, prizes(event), panel("Levels", null, levels(event)))),
    ])),
  };
}

/** @param {Wire.Tournament} event */
function outlook({ state, entrants, starts_at, paused, cancel_reason, seats }) {
  if (state === "cancelled") return h("bdi", null, `Called off: ${words(cancel_reason ?? "")}.`);
  if (state === "finished") return "The prizes have been paid.";
  if (state === "running") return paused ? "A table is frozen, so the clock has stopped." : `${seats} seats to a table.`;
  return entrants ? `Starts when ${entrants} have registered.` : `Starts in ${timeLeft(Date.parse(starts_at))}.`;
}

/** @param {Wire.Tournament} event */
function standings({ standings, state }) {
  return grid(standings.map((entrant, i) => ({ ...entrant, rank: entrant.place ?? i + 1 })), [
    ["#", ({ rank }) => rank, ".rank"],
    ["Player", ({ name, place, connected }) => [h("bdi", null, name), state === "running" && !place && !connected && [" ", badge("offline")]], ".wide"],
    ["Stack", ({ stack, place }) => (state === "registering" || place === 1 ? "" : place ? "Out" : shortChips(stack)), ".number"],
    ["Prize", ({ prize }) => (prize ? h("span.gain", null, chips(prize)) : ""), ".number"],
    [state === "running" ? "Table" : "", ({ table_id }) => table_id && h("a", { href: `#/tables/${table_id}` }, "Watch"), ".number"],
  ], ({ name }) => ({ key: name, class: { own: name === account.name } }));
}

/** @param {Wire.Tournament} event */
const prizes = (event) => event.prizes.length > 0 && panel("Prizes", null, grid(event.prizes.map((prize, i) => ({ prize, place: i + 1 })), [
  ["Place", ({ place }) => ordinal(place), ".wide"],
  ["Chips", ({ prize }) => chips(prize), ".number"],
]));

/** @param {Wire.Tournament} event */
function levels({ levels, level, state }) {
  const now = level?.number ?? 1;
  // Past the planned levels, the server makes them up as it goes.
  const coming = level && now > levels.length ? [level] : levels.slice(now - 1, now - 1 + levelsShown);
  return grid(coming, [
    ["#", ({ number }) => number, ".rank"],
    ["Blinds", stakes, ".wide"],
    ["Lasts", ({ seconds }) => duration(seconds), ".number"],
  ], ({ number }) => ({ class: { own: state === "running" && number === now } }));
}
