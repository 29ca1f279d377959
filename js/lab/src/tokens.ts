import { Token } from "@lumino/coreutils";
import type { Transport } from "../../src/index";

/** A list, and the notebook or chat that it belongs to. */
export interface SourceList {
  /** `current()` must have a snapshot from the start. */
  transport: Transport;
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

/** The lists of the sidebar, the status bar and the notifications. Each source is a plugin. */
export interface ITodoLists {
  /** Shows a list until the signal aborts. */
  add(list: SourceList, signal: AbortSignal): void;
  /** Tells that a label, or which list is current, may have changed. */
  refresh(): void;
}

export const ITodoLists = new Token<ITodoLists>("todo-widget:ITodoLists");
