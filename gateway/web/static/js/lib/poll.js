import { explain } from "./notices.js";
import { redraw } from "./screen.js";

/**
 * A value that is read again and again until a signal ends it. The last good one outlives a failure.
 * @template T
 */
export class Poll {
  /** @type {T | undefined} */
  value;
  error = "";
  #read;
  #latest = 0;

  /** @param {() => Promise<T>} read @param {number} everyMs @param {AbortSignal} signal */
  constructor(read, everyMs, signal) {
    this.#read = read;
    const loop = async () => {
      if (signal.aborted) return;
      if (!document.hidden || this.value === undefined) await this.refresh();
      setTimeout(loop, this.error ? Math.min(everyMs, 5000) : everyMs);
    };
    loop();
  }

  async refresh() {
    const attempt = ++this.#latest;
    try {
      const value = await this.#read();
      if (attempt === this.#latest) [this.value, this.error] = [value, ""];
    } catch (error) {
      if (attempt === this.#latest) this.error = explain(error);
    }
    redraw();
  }
}
