import { tableOf } from "../game/table.js";
import { describeDeparture, describeRemoval } from "../game/wording.js";
import { serverNow, setClock } from "../lib/clock.js";
import { complain, notify } from "../lib/notices.js";
import { redraw } from "../lib/screen.js";
import { Stored } from "../lib/stored.js";
import { account } from "./account.js";
import { Deposits } from "./deposit.js";
import { Asker, answers } from "./errands.js";
import { Link } from "./link.js";
import { Seat } from "./seat.js";
import { Stream } from "./stream.js";
import { Turn } from "./turn.js";

const usualWindowSeconds = 120;
const busy = ["unavailable", "rate_limited"];
const seatGone = ["not_at_table", "table_not_found", "table_closed"];
/** Refusals of a repeat, whose first sending worked. */
const harmless = ["already_in_lobby", "leave_pending", "no_blind_request", "cannot_rebuy", "auth_failed"];

/** Whether this tab plays. Any other would take the seat from it, or from a bot with the same key. @type {Stored<true>} */
const playsHere = new Stored(sessionStorage, "plays");

/**
 * The player's seat, across connections. Frames and clicks only change its state, and what to send
 * follows from that state. It announces each new seat with the event "seated".
 */
class Session extends EventTarget {
  /** @type {Seat | null} */
  seat = null;
  /** @type {Turn | null} */
  turn = null;
  /** What the player has asked for, in order, and has had no answer to. @type {Wire.Request[]} */
  errands = [];
  deposits = new Deposits();
  /** When the connection was lost, until the seat has been recovered. */
  lostAt = 0;
  displaced = false;
  /** @type {Link | null} */
  #link = null;
  #resuming = false;
  #stream = new Stream((frame) => this.#apply(frame));
  #asker = new Asker(() => this.#need(), (request) => this.#send(request));

  get active() {
    return this.#link !== null;
  }

  /** Whether what is on the screen is the table as it stands. */
  get live() {
    return Boolean(this.#link?.ready) && !this.lostAt;
  }

  /** The earliest time at which the server may give up the seat. */
  get heldUntil() {
    return this.lostAt + this.#windowMs();
  }

  /** Picks up after a reload. */
  resume() {
    if (playsHere.get() && account.key) this.connect({ resuming: true });
  }

  connect({ resuming = false } = {}) {
    const key = account.key;
    this.#resuming = resuming;
    this.displaced = false;
    playsHere.set(true);
    this.#link ??= new Link(key, {
      prepare: async () => {
        if (this.seat && !this.#windowOver()) return;
        const game = await this.#lookUpSeat();
        if (this.#resuming && !game.playing && !game.tournament_id) this.close();
        this.#resuming = false;
      },
      receive: (frame) => this.#step(() => this.#receive(frame)),
      quiet: () => this.#step(() => this.#probe()),
      lost: () => this.#step(() => {
        this.lostAt ||= serverNow();
        if (this.seat) this.#stream.beginRecovery();
      }),
      ended: (why) => {
        this.close();
        this.displaced = why === "displaced";
        if (why === "refused") account.revoke(key);
      },
    });
    redraw();
  }

  /** Stops playing here. The server holds the seat as for any lost connection. */
  close() {
    this.#link?.close();
    this.#stream.follow("");
    this.#link = this.seat = this.turn = null;
    this.errands = [];
    this.lostAt = 0;
    this.displaced = false;
    playsHere.set(null);
    redraw();
  }

  /** @param {Wire.Request["type"]} type */
  awaits(type) {
    return this.errands.some((errand) => errand.type === type);
  }

  /** @param {Wire.Request} errand */
  request(errand) {
    this.connect();
    this.#step(() => {
      if (errand.type === "leave_table") this.errands = [];
      if (!this.awaits(errand.type)) this.errands.push(errand);
    });
  }

  /** @param {number} amount */
  deposit(amount) {
    this.#step(() => this.seat && this.deposits.begin(this.seat.tableID, amount));
  }

  /** @param {Turn} turn The one that the player was shown. @param {Wire.ActionKind} kind @param {number} [amount] */
  act(turn, kind, amount) {
    if (this.live) this.#step(() => turn.answer(kind, amount));
  }

  /** @param {() => void} change */
  #step(change) {
    change();
    this.#asker.ask();
    redraw();
  }

  #need() {
    if (!this.#link?.ready) return null;
    // A pending deposit is repeated too, since news of its failure can be lost.
    return this.#stream.recovery?.request ?? this.turn?.unresolved ?? this.errands[0] ?? this.deposits.open?.request ?? null;
  }

  /** @param {Wire.Request} request */
  #send(request) {
    this.#link?.send(request);
    if (this.#windowOver()) this.#lookUpSeat().catch(() => {}); // The next request looks again.
  }

  #windowMs() {
    return 1000 * ((this.seat && tableOf(this.seat.tableID).rules?.disconnect_window_seconds) ?? usualWindowSeconds);
  }

  #windowOver() {
    return this.#stream.recovery !== null && Date.now() - this.#stream.recovery.began >= this.#windowMs();
  }

  async #lookUpSeat() {
    const [link, seat] = [this.#link, this.seat];
    /** @type {Wire.ActiveGame} */
    const game = await account.call("GET", "/api/me/active-game");
    if (link !== this.#link || seat !== this.seat) return game; // The socket has had later news.
    this.#step(() => (game.table_id ? this.#recover(game.table_id, game.seat ?? 0) : this.#loseSeat("disconnected")));
    return game;
  }

  /** Finds out whether a silent socket is dead. */
  #probe() {
    if (this.seat) this.#stream.beginRecovery();
    else this.#lookUpSeat().catch(() => this.#link?.drop());
  }

  /** Takes the server's word that the player has a seat. @param {string} tableID @param {number} index */
  #recover(tableID, index) {
    if (this.seat?.tableID !== tableID || this.seat.index !== index) {
      this.#stream.follow(tableID);
      this.#sit(index);
    }
    this.#stream.beginRecovery();
  }

  /** @param {number} index */
  #sit(index) {
    if (this.seat?.tableID === this.#stream.tableID && this.seat.index === index) return;
    this.seat = new Seat(this.#stream.tableID, index);
    this.turn = null;
    if (this.deposits.open?.tableID !== this.seat.tableID) this.deposits.forget();
    this.errands = [];
    // A seat found after a reload is no reason to leave the page that was reloaded.
    if (!this.#resuming) this.dispatchEvent(new Event("seated"));
  }

  /** @param {string} [cause] @param {number} [stack] */
  #stand(cause, stack) {
    const news = this.seat && cause && describeDeparture(cause, tableOf(this.seat.tableID).rules, stack);
    if (news) notify(news);
    this.seat = this.turn = null;
    this.errands = [];
    this.deposits.abandon();
  }

  /** The server knows of no seat. @param {string} [cause] */
  #loseSeat(cause) {
    this.#stream.endRecovery();
    if (this.#link?.ready) this.lostAt = 0;
    if (this.seat) this.#stand(cause);
    else this.deposits.forget();
  }

  /** @param {Wire.Frame} frame */
  #receive(frame) {
    if (frame.type === "resync_response") return this.#resynced(frame);
    if (frame.type === "action_rejected") return this.#rejected(frame);
    if (frame.type === "error") return this.#refused(frame);
    if ("table_seq" in frame) return this.#receiveLive(frame);
    if (frame.type === "connected") {
      this.#asker.asked = null;
      if (frame.table_id) this.#recover(frame.table_id, frame.seat ?? 0);
      if (!this.#stream.recovery) this.lostAt = 0;
    }
    this.#follow(frame);
  }

  /** @param {Wire.TableFrame} frame */
  #receiveLive(frame) {
    if (frame.table_id !== this.#stream.tableID) {
      if (this.seat && frame.type !== "table_joined") return; // A straggler from the table before.
      this.#stream.follow(frame.table_id);
    }
    if (frame.type === "table_state") setClock(frame.ts);
    if (!this.#stream.take(frame) || frame.type !== "your_turn") return;
    this.#sit(frame.seat);
    // Only a live frame opens a turn, and only on a table that is seen as the server sees it.
    if (tableOf(frame.table_id).agreesWith(frame)) this.#offer(frame.hand_id, frame.turn_token, frame.valid_actions, frame.deadline);
    else this.#stream.beginRecovery();
  }

  /** Takes a frame of the table, live or replayed. @param {Wire.TableFrame} frame */
  #apply(frame) {
    tableOf(frame.table_id).apply(frame);
    if (frame.type === "table_joined" || frame.type === "seat_reserved") this.#sit(frame.seat);
    this.turn?.follow(frame, this.seat?.index);
    this.#follow(frame);
    if (frame.type === "table_state" && frame.hero?.deadline && this.turn) this.turn.deadline = Date.parse(frame.hero.deadline);
    if (frame.type === "player_left" && frame.seat === this.seat?.index) this.#stand(frame.cause, frame.stack);
    if (frame.type === "reservation_released") this.#stand(frame.reason);
    if (frame.type === "table_closed") this.#loseSeat();
  }

  /** @param {Wire.Frame} frame */
  #follow(frame) {
    this.seat?.follow(frame);
    if (frame.type === "leave_scheduled" && describeRemoval(frame.cause)) notify(`${describeRemoval(frame.cause)}. Play this hand as usual.`);
    this.deposits.follow(frame);
    if (this.errands.length && answers(frame, this.errands[0], this.seat?.index)) this.errands.shift();
  }

  /** @param {string | null} handID @param {string} token @param {Wire.ValidAction[]} menu @param {string} deadline */
  #offer(handID, token, menu, deadline) {
    if (this.turn?.token !== token) this.turn = new Turn(handID, token, menu, Date.parse(deadline));
    this.turn.open = true;
  }

  /** @param {Wire.ResyncResponse} response */
  #resynced({ snapshot, role, replayed_events, to_table_seq, complete, ts }) {
    const stream = this.#stream;
    if (snapshot.table_id !== stream.tableID || (!stream.recovery && to_table_seq <= stream.mark)) return;
    setClock(ts);
    const table = tableOf(snapshot.table_id);
    // With no mark, the replay may tell of earlier holders of the seat. It only fills the log.
    const cold = stream.mark === 0;
    if (cold) table.recall(replayed_events);
    stream.endRecovery(cold ? [] : replayed_events);
    if (cold || !complete) table.load();

    const hero = role === "player" ? snapshot.hero : undefined;
    if (hero) {
      this.#sit(hero.seat);
      if (this.lostAt) this.seat?.forgetRequests();
      stream.advance(snapshot);
    }
    stream.mark = Math.max(stream.mark, to_table_seq);
    this.lostAt = 0;
    this.#asker.refusals.reset();
    if (!hero) this.#loseSeat("disconnected");
    else if (hero.turn_token && hero.valid_actions && hero.deadline) this.#offer(snapshot.hand_id, hero.turn_token, hero.valid_actions, hero.deadline);
    // An action whose fate the replay did not tell is sent again, which will.
    else if (!this.turn?.unresolved || this.turn.handID !== snapshot.hand_id) this.turn = null;
  }

  /** @param {Wire.ActionRejected} rejection */
  #rejected({ code, reason, client_action_id }) {
    const turn = this.turn;
    if (busy.includes(code)) return this.#asker.askLater();
    if (!turn?.unresolved || client_action_id !== turn.unresolved.client_action_id) return;
    complain(`your action did not count: ${reason}`);
    if (code === "invalid_action" || code === "action_id_conflict") turn.action = null; // The token is still good.
    else turn.open = false;
    if (seatGone.includes(code)) this.#loseSeat("disconnected");
  }

  /** @param {Wire.Refusal} refusal */
  #refused(refusal) {
    const { code, table_id } = refusal;
    if (busy.includes(code)) return this.#asker.askLater();
    const aboutErrand = !refusal.request_id && this.#asker.asked === this.errands[0];
    const errand = aboutErrand ? this.errands[0] : null;
    this.#follow(refusal);
    if (code === "already_seated" && table_id) this.#recover(table_id, refusal.seat ?? 0);
    else if (seatGone.includes(code) && this.seat) {
      // With nothing asked, it is about the table before this one.
      if (this.#stream.recovery || errand || refusal.request_id) this.#loseSeat(refusal.cause ?? code);
    } else if (!refusal.request_id && !harmless.includes(code)) complain(refusal.message);
    if (code !== "already_in_lobby") this.errands = this.errands.filter((other) => other !== errand);
  }
}

export const session = new Session();
