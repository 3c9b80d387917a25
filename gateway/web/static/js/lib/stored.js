/**
 * One JSON value in the browser's storage.
 * @template T
 */
export class Stored {
  /** @param {Storage} storage @param {string} name */
  constructor(storage, name) {
    this.storage = storage;
    this.name = `pitboss.${name}`;
  }

  /** @returns {T | null} */
  get() {
    return JSON.parse(this.storage.getItem(this.name) ?? "null");
  }

  /** @param {T | null} value */
  set(value) {
    if (value === null) this.storage.removeItem(this.name);
    else this.storage.setItem(this.name, JSON.stringify(value));
  }
}
