/** What was typed or sent and has not reached Python. Each browser tab keeps its own. */
import type { Batch } from "../wire";
import { randomId } from "./outbox";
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
  return allStored().filter(({ key }) => sameKind(key) && !isShown(key));
}

const keysOf = (storage: Storage, prefix: string) =>
  Object.keys(storage).filter((key) => key.startsWith(prefix));

const allStored = () =>
  (attempt(() => keysOf(sessionStorage, PREFIX)) ?? []).flatMap(
    (key) => load(key.slice(PREFIX.length)) ?? [],
  );

/** The users of a JupyterHub share an origin, and must not get each other's words. */
const closedTabPrefix = () => `${PREFIX}${location.pathname.match(/\/user\/[^/]+/) ?? ""}:`;

/** A page cannot tell whether it is being closed or reloaded. */
function leaveForNextTab() {
  const all = allStored();
  const name = closedTabPrefix() + performance.timeOrigin;
  if (all.length) attempt(() => localStorage.setItem(name, JSON.stringify(all)));
}

/** Takes over what closed tabs have left, and will leave this tab's work to the next one. */
export const shareWithClosedTabs = () =>
  attempt(() => {
    addEventListener("pagehide", leaveForNextTab);
    for (const name of keysOf(localStorage, closedTabPrefix())) {
      const left: Stored[] = JSON.parse(localStorage[name]);
      if (left.every(takeOver)) localStorage.removeItem(name);
    }
  });

function takeOver(stored: Stored): boolean {
  const own = load(stored.key);
  if (JSON.stringify(own) === JSON.stringify(stored)) return true;
  // Beside this tab's own work on that list, it is offered as a leftover.
  const key = own || isShown(stored.key) ? stored.key + randomId() : stored.key;
  return save(key, { ...stored, key });
}
