/** What was typed or sent and has not reached Python, kept for the life of the browser tab. */
import type { Batch } from "../wire";
import type { Typed, Unsent } from "./typed";

export interface Stored {
  key: string;
  file?: string | null;
  typed: Record<number, Typed>;
  batches: Batch[];
  unsent: Unsent[];
}

export interface View {
  /** Where its store keeps its work: the store's name, a colon, and the list's id. */
  key: string;
}

const PREFIX = "todo-widget:2:";
export const VIEWS_CHANGED = `${PREFIX}views`;

// Two kernels may send different builds of this module, so views meet on the window.
const page = globalThis as { todoWidgetViews2?: View[] };
const views = () => page.todoWidgetViews2 ?? [];
const isShown = (key: string) => views().some((view) => view.key === key);
const tellViews = () => dispatchEvent(new Event(VIEWS_CHANGED));

/** Storage may be full, or forbidden in a sandboxed frame. */
function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export const load = (key: string) =>
  attempt((): Stored | null => JSON.parse(sessionStorage.getItem(PREFIX + key) ?? "null"));

/** Stores `stored`, or with none forgets the key. Says whether that worked. */
export function save(key: string, stored?: Stored): boolean {
  const saved = attempt(() => {
    // Removed first, so that a failed write does not leave an older state to come back.
    sessionStorage.removeItem(PREFIX + key);
    if (stored) sessionStorage.setItem(PREFIX + key, JSON.stringify(stored));
    return true;
  });
  if (!isShown(key)) tellViews();
  return !!saved;
}

export function announceView(view: View, signal: AbortSignal) {
  page.todoWidgetViews2 = [...views(), view];
  tellViews();
  signal.addEventListener("abort", () => {
    page.todoWidgetViews2 = views().filter((other) => other !== view);
    tellViews();
  });
}

/** What lists that are no longer shown left behind. Only the newest view of a kind gets it. */
export function leftovers(view: View): Stored[] {
  const sameKind = (key: string) => key.split(":")[0] === view.key.split(":")[0];
  if (views().findLast((other) => sameKind(other.key)) !== view) return [];
  return (attempt(() => Object.keys(sessionStorage)) ?? [])
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length))
    .flatMap((key) => (sameKind(key) && !isShown(key) && load(key)) || []);
}
