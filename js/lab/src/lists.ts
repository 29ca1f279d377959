import { Signal } from "@lumino/signaling";
import { waitOf } from "../../src/state/status";
import type { Snapshot } from "../../src/wire";
import type { ITodoLists, SourceList } from "./tokens";

export interface Entry {
  source: SourceList;
  snapshot: Snapshot;
  /** Aborts when the source withdraws the list. */
  signal: AbortSignal;
}

/** Every source's lists, with their latest snapshots. */
export class Lists implements ITodoLists {
  readonly changed = new Signal<this, void>(this);
  #entries = new Set<Entry>();

  add(source: SourceList, signal: AbortSignal) {
    const entry = { source, snapshot: source.transport.current(), signal };
    const snapshot = (snapshot: Snapshot) => {
      if (snapshot.version >= entry.snapshot.version) entry.snapshot = snapshot;
      this.refresh();
    };
    source.transport.subscribe({ snapshot, reply() {}, connection() {} }, signal);
    signal.addEventListener("abort", () => {
      this.#entries.delete(entry);
      this.refresh();
    });
    this.#entries.add(entry);
    this.refresh();
  }

  refresh() {
    this.changed.emit();
  }

  /** The lists that have something to show, those of the current notebook or chat first. */
  shown(): Entry[] {
    const entries = [...this.#entries].filter(hasContent);
    // Two notebooks that share a kernel both give its lists.
    const first = new Map<string, Entry>();
    for (const entry of [...entries.filter((it) => it.source.isCurrent()), ...entries]) {
      if (!first.has(entry.snapshot.widget)) first.set(entry.snapshot.widget, entry);
    }
    return [...first.values()];
  }

  /** For the status bar: a list that waits, wherever it is. */
  foremost(): Entry | undefined {
    return this.shown().find((entry) => waitOf(entry.snapshot)) ?? this.main();
  }

  /** The list that the commands act on. */
  main(): Entry | undefined {
    const shown = this.shown();
    const current = shown.filter((entry) => entry.source.isCurrent());
    const nearest = current.length ? current : shown;
    return (
      nearest.find((entry) => waitOf(entry.snapshot)) ??
      nearest.findLast(({ snapshot }) => snapshot.now < (snapshot.busy_until ?? Infinity)) ??
      nearest.at(-1)
    );
  }
}

function hasContent({ snapshot, source }: Entry) {
  if (snapshot.ended) return false;
  // An agent may ask, or be paused, before it has written a list.
  const used = snapshot.lists.some((list) => list.items.length || list.revision || list.paused);
  return !!waitOf(snapshot) || (snapshot.show && (used || !!source.showEmpty));
}
