import { Stored } from "../lib/stored.js";
import { call, fitsHeader, hasStatus, send } from "./rest.js";

/** @type {Stored<{ key: string, name: string }>} */
const stored = new Stored(localStorage, "account");

/** @param {string} key */
const bearer = (key) => ({ Authorization: `Bearer ${key}` });

/** The player who is signed in. Their key travels in headers only. */
class Account extends EventTarget {
  #current = stored.get();

  constructor() {
    super();
    addEventListener("storage", (event) => event.key === stored.name && this.#become(stored.get()));
  }

  get key() {
    return this.#current?.key ?? "";
  }

  get name() {
    return this.#current?.name ?? "";
  }

  /** @param {string} name */
  async register(name) {
    const player = await call("POST", "/api/register", { body: { name, terms_accepted: true } });
    this.#become({ key: player.api_key, name: player.name });
  }

  /** @param {string} key */
  async signIn(key) {
    const unknown = new Error("no player has that key");
    if (!fitsHeader(key)) throw unknown;
    const player = await call("GET", "/api/me", { headers: bearer(key) }).catch((error) => {
      throw hasStatus(error, 401) ? unknown : error;
    });
    this.#become({ key, name: player.name });
  }

  signOut() {
    this.#become(null);
  }

  /** Signs out if the key is the one in use. @param {string} key One that the server has refused. */
  revoke(key) {
    if (!key || key !== this.key) return;
    this.signOut();
    this.dispatchEvent(new Event("revoked"));
  }

  /** @param {string} method @param {string} path @param {import("./rest.js").Options} [options] */
  async send(method, path, options) {
    const key = this.key;
    return send(method, path, { ...options, headers: bearer(key) }).catch((error) => {
      if (hasStatus(error, 401)) this.revoke(key);
      throw error;
    });
  }

  /** @param {string} method @param {string} path @param {unknown} [body] @returns {Promise<any>} */
  async call(method, path, body) {
    return (await this.send(method, path, { body })).json();
  }

  /** @param {{ key: string, name: string } | null} player */
  #become(player) {
    this.#current = player;
    stored.set(player);
    this.dispatchEvent(new Event("change"));
  }
}

export const account = new Account();
