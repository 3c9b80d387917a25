const firstMs = 100;
const slowestMs = 2000;

/** Waits that grow to a bound, with a jitter of half either way. */
export class Backoff {
  #wait = firstMs;

  next() {
    const wait = this.#wait;
    this.#wait = Math.min(2 * wait, slowestMs);
    return wait * (0.5 + Math.random());
  }

  reset() {
    this.#wait = firstMs;
  }
}
