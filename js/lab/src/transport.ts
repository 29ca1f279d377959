import type { Listener, Transport } from "../../src/state/transport";
import type { Snapshot } from "../../src/wire";

/** One list's connection. Whoever receives its messages passes them on to `show` and `tell`. */
export class ListTransport implements Transport {
  readonly lifetime = new AbortController();
  #listeners = new Set<Listener>();
  #snapshot: Snapshot;

  constructor(
    snapshot: Snapshot,
    readonly send: Transport["send"],
  ) {
    this.#snapshot = snapshot;
  }

  current() {
    return this.#snapshot;
  }

  subscribe(listener: Listener, signal: AbortSignal) {
    this.#listeners.add(listener);
    signal.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  show(snapshot: Snapshot) {
    if (snapshot.version <= this.#snapshot.version) return;
    this.#snapshot = snapshot;
    this.tell((listener) => listener.snapshot(snapshot));
  }

  tell(news: (listener: Listener) => void) {
    for (const listener of [...this.#listeners]) news(listener);
  }
}
