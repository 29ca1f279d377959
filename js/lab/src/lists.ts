import { Token } from "@lumino/coreutils";
import { Signal } from "@lumino/signaling";
import { waitOf } from "../../src/state/status";
import type { ListTransport } from "./transport";

/** A list, and the notebook or chat that it belongs to. */
export interface Entry {
  transport: ListTransport;
  /** The name of the notebook or chat. */
  label(): string;
  /** Whether that is the one in which the person works. Its lists come first. */
  isCurrent(): boolean;
  /** Brings it to the front. */
  reveal(): void;
  /** Whether it shows the list on the screen now, so that no notification is needed. */
  isInSight?(): boolean;
  /** Set if somebody made the list on purpose, so that it shows before it has an item. */
  showEmpty?: boolean;
  revealCell?(id: string): void;
}

export const snapshotOf = (entry: Entry) => entry.transport.current();

/** The lists of the sidebar, the status bar and the notifications. Each source is a plugin. */
export class Lists {
  static readonly token = new Token<Lists>("todo-widget:lists");
  readonly changed = new Signal<this, void>(this);
  #entries = new Set<Entry>();

  /** Shows a list for its transport's lifetime. */
  add(entry: Entry) {
    const { signal } = entry.transport.lifetime;
    const snapshot = () => this.refresh();
    entry.transport.subscribe({ snapshot, reply() {}, connection() {} }, signal);
    signal.addEventListener("abort", () => {
      this.#entries.delete(entry);
      this.refresh();
    });
    this.#entries.add(entry);
    this.refresh();
  }

  /** Also for when a label, or which list is current, may have changed. */
  refresh() {
    this.changed.emit();
  }

  /** The lists that have something to show, those of the current notebook or chat first. */
  shown(): Entry[] {
    const entries = [...this.#entries].filter(hasContent);
    // Two notebooks that share a kernel both give its lists.
    const first = new Map<string, Entry>();
    for (const entry of [...entries.filter((it) => it.isCurrent()), ...entries]) {
      const { widget } = snapshotOf(entry);
      if (!first.has(widget)) first.set(widget, entry);
    }
    return [...first.values()];
  }

  /** A list that waits comes first, wherever it is. */
  forStatusBar(): Entry | undefined {
    return this.shown().find(waits) ?? this.forCommands();
  }

  forCommands(): Entry | undefined {
    const shown = this.shown();
    const current = shown.filter((entry) => entry.isCurrent());
    const nearest = current.length ? current : shown;
    return nearest.find(waits) ?? nearest.findLast(isBusy) ?? nearest.at(-1);
  }
}

const waits = (entry: Entry) => waitOf(snapshotOf(entry));

function isBusy(entry: Entry) {
  const { now, busy_until } = snapshotOf(entry);
  return now < (busy_until ?? Infinity);
}

function hasContent(entry: Entry) {
  const snapshot = snapshotOf(entry);
  if (snapshot.ended) return false;
  // An agent may ask, or be paused, before it has written a list.
  const used = snapshot.lists.some((list) => list.items.length || list.revision || list.paused);
  return !!waitOf(snapshot) || (snapshot.show && (used || !!entry.showEmpty));
}
