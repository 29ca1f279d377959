import type { Batch, Snapshot } from "../wire";

const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 30_000;

export const randomId = () => `tw${Math.random().toString(36).slice(2)}`;

/** Holds each batch, and sends it again, until a snapshot acknowledges it. */
export class Outbox {
  batches: Batch[];
  #client = randomId();
  #seq = 0;
  #open = false;
  #timer?: ReturnType<typeof setTimeout>;
  #send: (batch: Batch) => void;

  constructor(batches: Batch[], send: (batch: Batch) => void) {
    this.batches = batches;
    this.#send = send;
  }

  post(content: Pick<Batch, "key" | "edits" | "action">) {
    const batch: Batch = { type: "batch", client: this.#client, seq: ++this.#seq, ...content };
    this.batches = [...this.batches, batch];
    if (!this.#open) return;
    this.#retryIn(FIRST_RETRY_MS);
    this.#send(batch);
  }

  /** Forgets what Python has dealt with, and returns it. */
  settle(received: Snapshot["received"]): Batch[] {
    const done = (batch: Batch) => batch.seq <= (received[batch.client] ?? 0);
    const settled = this.batches.filter(done);
    this.batches = this.batches.filter((batch) => !done(batch));
    if (!this.batches.length) clearTimeout(this.#timer);
    return settled;
  }

  resume() {
    this.#open = true;
    this.#flush(FIRST_RETRY_MS);
  }

  pause() {
    this.#open = false;
    clearTimeout(this.#timer);
  }

  #flush(nextDelay: number) {
    if (this.batches.length) this.#retryIn(nextDelay);
    for (const batch of this.batches) this.#send(batch);
  }

  #retryIn(delay: number) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#flush(Math.min(2 * delay, LAST_RETRY_MS)), delay);
  }
}
