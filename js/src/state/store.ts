import { type Signal, signal, batch as together } from "@preact/signals";
import type { Batch, HistoryPage, RevisionSummary, Snapshot, Wire } from "../wire";
import { Outbox } from "./outbox";
import { overlay, typedIn } from "./rows";
import { load, save } from "./storage";
import type { Connection, Transport } from "./transport";
import { NOTHING_TYPED, type Typed, type Unsent, unsentOf, withUnsent } from "./typed";

interface Options {
  /** Two stores of one list in a page need different names, to keep their drafts apart. */
  name?: string;
  /** Sends nothing. */
  readOnly?: boolean;
}

/** One list and its subtasks in the page, shared by all their views. Lists are named by key. */
export class Store {
  readonly snapshot: Signal<Snapshot>;
  readonly connection = signal<Connection>("live");
  readonly errors = signal<Record<number, string | undefined>>({});
  readonly history = signal<Record<number, { revisions: RevisionSummary[]; complete: boolean }>>(
    {},
  );
  /** True while there is work that a page reload would lose. */
  readonly unstored = signal(false);
  readonly readOnly: boolean;
  readonly storageKey: string;
  #transport: Transport;
  #outbox: Outbox;
  #typed: Signal<Record<number, Typed>>;
  /** Python's clock minus the browser's, by the snapshot that was quickest to arrive. */
  #skew?: number;

  /** Follows the list until `lifetime` aborts. */
  constructor(transport: Transport, lifetime: AbortSignal, options: Options = {}) {
    this.#transport = transport;
    this.snapshot = signal(transport.current());
    this.readOnly = !!options.readOnly;
    this.storageKey = `${options.name ?? "cell"}:${this.snapshot.value.widget}`;
    const stored = this.readOnly ? undefined : load(this.storageKey);
    this.#typed = signal(stored?.typed ?? {});
    this.#outbox = new Outbox(stored?.batches ?? [], (batch) => this.#send(batch));
    this.#settle();
    transport.subscribe(
      {
        snapshot: (snapshot) => together(() => this.#receive(snapshot)),
        reply: (reply) => reply.type === "history" && this.#receiveHistory(reply),
        connection: (state) => this.#setConnection(state),
      },
      lifetime,
    );
    lifetime.addEventListener("abort", () => this.#setConnection("gone"));
    this.#greet();
  }

  /** True when nothing sent will ever be answered. */
  get over() {
    return this.connection.value === "gone" || !!this.snapshot.value.ended;
  }

  /** Whether the agent is at work. It turns false by itself at the snapshot's `busy_until`. */
  get busy() {
    return !this.over && this.now() < (this.snapshot.value.busy_until ?? Infinity);
  }

  now = () => Date.now() / 1000 + (this.#skew ?? 0);

  list(key: number) {
    return this.snapshot.value.lists.find((list) => list.key === key);
  }

  typed(key: number): Typed {
    return this.#typed.value[key] ?? NOTHING_TYPED;
  }

  type(key: number, fields: Partial<Typed>) {
    this.#typed.value = { ...this.#typed.value, [key]: { ...this.typed(key), ...fields } };
    this.#keep();
  }

  /** What is on its way to a list. */
  batches(key: number) {
    return this.#outbox.batches.value.filter((batch) => batch.key === key);
  }

  post(content: Pick<Batch, "key" | "edits" | "action">) {
    this.#outbox.post(content);
    this.#keep();
  }

  setError(key: number, message?: string) {
    this.errors.value = { ...this.errors.value, [key]: message };
  }

  /** Opens edits that never got through. Their ids mean something only in the same list. */
  takeOver(unsent: Unsent, sameList: boolean) {
    const list = sameList && this.list(unsent.key);
    const key = list ? list.key : 0;
    const rows = list ? overlay(list, this.batches(key)).rows : [];
    this.type(key, withUnsent(this.typed(key), rows, unsent));
  }

  askHistory(key: number, before?: number) {
    this.#send({ type: "history", key, before });
  }

  #greet() {
    this.#send({ type: "hello" });
    if (this.connection.value === "live" && !this.over) this.#outbox.resume();
  }

  #setConnection(state: Connection) {
    // A restarted kernel connects again, but without this list.
    if (this.connection.value === state || this.connection.value === "gone") return;
    this.connection.value = state;
    this.#outbox.pause();
    this.#greet();
  }

  #receive(snapshot: Snapshot) {
    const { version, ping } = this.snapshot.value;
    if (snapshot.version < version) return;
    this.#skew = Math.max(this.#skew ?? -Infinity, snapshot.now - Date.now() / 1000);
    this.snapshot.value = snapshot;
    this.#settle();
    if (this.over) this.#outbox.pause();
    if (snapshot.ping !== ping) this.#send({ type: "hello" });
  }

  /** Pages reach every tab, so one is taken only where it fits. */
  #receiveHistory({ key, before, revisions }: HistoryPage) {
    const known = this.history.value[key]?.revisions ?? [];
    const isNewest = typeof before !== "number";
    if (!isNewest && before !== known.at(-1)?.number) return;
    this.history.value = {
      ...this.history.value,
      [key]: {
        revisions: isNewest ? revisions : [...known, ...revisions],
        complete: (revisions.at(-1)?.number ?? 0) <= 1,
      },
    };
  }

  /** Stores what has not reached Python, for a reload or for the list that replaces this one. */
  #keep() {
    const { file, lists } = this.snapshot.value;
    const batches = this.#outbox.batches.value;
    const unsent = lists
      .map((list) => unsentOf(list, this.batches(list.key), this.typed(list.key)))
      .filter(({ edits, feedback }) => edits.length || feedback);
    const any = unsent.length > 0 || batches.length > 0;
    const key = this.storageKey;
    const stored = { key, file, typed: this.#typed.value, batches, unsent };
    this.unstored.value = !save(key, any ? stored : undefined) && any;
  }

  #settle() {
    const settled = this.#outbox.settle(this.snapshot.value.received);
    for (const batch of settled) this.#reopenIfRefused(batch);
    if (settled.length) this.#keep();
  }

  #reopenIfRefused({ client, seq, key, edits = [], action }: Batch) {
    const { refusals } = this.snapshot.value;
    const refusal = refusals.find((it) => it.client === client && it.seq === seq);
    if (!refusal) return;
    this.setError(this.list(key) ? key : 0, refusal.message);
    const feedback = (action && "feedback" in action && action.feedback) || "";
    // One click is quicker made again than found in edit mode.
    const worthKeeping = edits.length > 1 || edits.flatMap(typedIn).length > 0;
    const lost = worthKeeping && !refusal.edits_taken ? edits : [];
    this.takeOver({ key, edits: lost, feedback }, true);
  }

  #send(message: Wire["message"]) {
    if (this.readOnly || this.connection.value !== "live") return;
    try {
      this.#transport.send(message);
    } catch {
      this.#setConnection("gone");
    }
  }
}
