import type { Batch, Reply, Snapshot, Wire } from "../wire";
import { Outbox, randomId } from "./outbox";
import { overlay, typedIn, wordsIn } from "./rows";
import { load, save, shareWithClosedTabs } from "./storage";
import type { Connection, Transport } from "./transport";
import { isTyping, joinLines, type Typed, type Unsent, unsentOf, withEdits } from "./typed";

interface Options {
  /** Two stores of one list in a page need different names, to keep their drafts apart. */
  name?: string;
  /** Sends nothing. */
  readOnly?: boolean;
}

/** What a list has to tell the person, until the page is reloaded. */
interface Notices {
  error?: string | null;
  /** How many pastes Python is reading. */
  reading?: number;
  /** A paste outside edit mode that can be undone: its items have ids above `lastId`. */
  pasted?: { lastId: number; texts: string[] };
}

const ASK_AGAIN_MS = 2000;
const NO_ANSWER = { error: "That needs the list’s kernel, which has gone." };

/**
 * One list and its subtasks in the page, shared by all their views. Lists are named by key.
 * It fires "change" whenever anything that a view shows has changed.
 */
export class Store extends EventTarget {
  snapshot: Snapshot;
  connection: Connection = "live";
  /** True while there is work that a page reload would lose. */
  unstored = false;
  readonly readOnly: boolean;
  readonly storageKey: string;
  #transport: Transport;
  #outbox: Outbox;
  #notices: Record<number, Notices> = {};
  #requests = new Map<string, (reply: Partial<Reply>) => void>();
  #typed: Record<number, Typed>;
  /** Python's clock minus the browser's, by the snapshot that was quickest to arrive. */
  #skew?: number;

  /** Follows the list until `lifetime` aborts. */
  constructor(transport: Transport, lifetime: AbortSignal, options: Options = {}) {
    super();
    this.#transport = transport;
    this.snapshot = transport.current();
    this.readOnly = !!options.readOnly;
    this.storageKey = `${options.name ?? "cell"}:${this.snapshot.widget}`;
    shareWithClosedTabs();
    const stored = this.readOnly ? undefined : load(this.storageKey);
    this.#typed = stored?.typed ?? {};
    this.#outbox = new Outbox(stored?.batches ?? [], (batch) => this.#send(batch));
    this.#settle();
    transport.subscribe(
      {
        snapshot: (snapshot) => this.#receive(snapshot),
        reply: (reply) => this.#requests.get(reply.id)?.(reply),
        connection: (state) => this.#setConnection(state),
      },
      lifetime,
    );
    lifetime.addEventListener("abort", () => this.#setConnection("gone"));
    this.#greet();
  }

  /** True when nothing sent will ever be answered. */
  get over() {
    return this.connection === "gone" || !!this.snapshot.ended;
  }

  /** Whether the agent is at work. It turns false by itself at the snapshot's `busy_until`. */
  get busy() {
    return !this.over && this.now() < (this.snapshot.busy_until ?? Infinity);
  }

  now = () => Date.now() / 1000 + (this.#skew ?? 0);

  list(key: number) {
    return this.snapshot.lists.find((list) => list.key === key);
  }

  typed(key: number): Typed {
    return this.#typed[key] ?? {};
  }

  type(key: number, fields: Typed) {
    this.#typed[key] = { ...this.typed(key), ...fields };
    this.#keep();
  }

  /** What is on its way to a list. */
  batches(key: number) {
    return this.#outbox.batches.filter((batch) => batch.key === key);
  }

  post(content: Pick<Batch, "key" | "edits" | "action">) {
    this.#outbox.post(content);
    this.#keep();
  }

  notices(key: number): Notices {
    return this.#notices[key] ?? {};
  }

  notify(key: number, notices: Notices) {
    this.#notices[key] = { ...this.notices(key), ...notices };
    this.#changed();
  }

  /** Opens what never got through. The ids in its edits mean something only in the same list. */
  takeOver({ key, edits, words }: Unsent, sameList: boolean) {
    const list = sameList && this.list(key);
    const to = list ? key : 0;
    const rows = list ? overlay(list, this.batches(key)).rows : [];
    this.type(to, withEdits(this.typed(to), rows, edits));
    this.type(0, { message: joinLines([words, this.typed(0).message]) });
  }

  /** Asks Python until it replies. Once `signal` aborts, the promise never settles. */
  ask(key: number, query: Wire["query"], signal?: AbortSignal): Promise<Partial<Reply>> {
    return new Promise((resolve) => {
      if (this.connection === "gone") return resolve(NO_ANSWER);
      const id = randomId();
      const send = () => this.#send({ type: "request", id, key, query });
      const timer = setInterval(send, ASK_AGAIN_MS);
      const end = () => {
        clearInterval(timer);
        this.#requests.delete(id);
      };
      signal?.addEventListener("abort", end);
      this.#requests.set(id, (reply) => {
        end();
        resolve(reply);
      });
      send();
    });
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }

  #greet() {
    this.#send({ type: "hello" });
    if (this.connection === "live" && !this.over) this.#outbox.resume();
  }

  #setConnection(state: Connection) {
    // A restarted kernel connects again, but without this list.
    if (this.connection === state || this.connection === "gone") return;
    this.connection = state;
    this.#changed();
    this.#outbox.pause();
    if (state === "gone") for (const answer of this.#requests.values()) answer(NO_ANSWER);
    this.#greet();
  }

  #receive(snapshot: Snapshot) {
    const { version, ping, ended, lists } = this.snapshot;
    if (snapshot.version < version) return;
    this.#skew = Math.max(this.#skew ?? -Infinity, snapshot.now - Date.now() / 1000);
    // A subtask that leaves stays while it is typed into. Python then refuses and returns the text.
    const inUse = lists.filter(
      ({ key }) => isTyping(this.typed(key)) && !snapshot.lists.some((list) => list.key === key),
    );
    this.snapshot = { ...snapshot, lists: [...snapshot.lists, ...inUse] };
    this.#settle();
    this.#changed();
    if (this.over) this.#outbox.pause();
    // A list that was replaced is live again once its agent works on it.
    else if (ended) this.#greet();
    if (snapshot.ping !== ping) this.#send({ type: "hello" });
  }

  /** Stores what has not reached Python, for a reload or for the list that replaces this one. */
  #keep() {
    const { file, lists } = this.snapshot;
    const batches = this.#outbox.batches;
    const unsent = lists
      .map((list) => unsentOf(list, this.batches(list.key), this.typed(list.key)))
      .filter(({ edits, words }) => edits.length || words);
    const any = unsent.length > 0 || batches.length > 0;
    const key = this.storageKey;
    const stored = { key, file, typed: this.#typed, batches, unsent };
    this.unstored = !save(key, any ? stored : undefined) && any;
    this.#changed();
  }

  #settle() {
    const settled = this.#outbox.settle(this.snapshot.received);
    for (const batch of settled) this.#reopenIfRefused(batch);
    if (settled.length) this.#keep();
  }

  #reopenIfRefused({ client, seq, key, edits = [], action }: Batch) {
    const { refusals } = this.snapshot;
    const refusal = refusals.find((it) => it.client === client && it.seq === seq);
    if (!refusal) return;
    this.notify(this.list(key) ? key : 0, { error: refusal.message });
    const places = new Set(refusal.edits);
    const refused = edits.filter((_, place) => places.has(place));
    // One click is quicker made again than found in edit mode.
    const worthKeeping = refused.length > 1 || refused.flatMap(typedIn).length > 0;
    const words = refusal.said ? "" : wordsIn(action);
    this.takeOver({ key, edits: worthKeeping ? refused : [], words }, true);
  }

  #send(message: Wire["message"]) {
    if (this.readOnly || this.connection !== "live") return;
    try {
      this.#transport.send(message);
    } catch {
      this.#setConnection("gone");
    }
  }
}
