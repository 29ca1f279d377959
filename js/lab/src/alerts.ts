import { Notification } from "@jupyterlab/apputils";
import { progressOf, waitOf } from "../../src/state/status";
import type { Snapshot } from "../../src/wire";
import type { Entry, Lists } from "./lists";
import type { Sidebar } from "./sidebar";

const MARK = "● ";
const NEWS_SHOWN_MS = 8000;

interface Call {
  /** The same for as long as its reason lasts. */
  id: string;
  message: string;
  type: "warning" | "success";
  /** Whether the agent stands still until the person acts. */
  waits?: boolean;
}

/** The reasons to call the person to a list. */
function callsOf(snapshot: Snapshot): Call[] {
  const calls: Call[] = [];
  const wait = waitOf(snapshot);
  if (wait) calls.push({ ...wait, type: "warning", waits: true });
  for (const { key, items, staged } of snapshot.lists) {
    for (const { id, text, status } of items) {
      if (status !== "blocked" || staged.some((change) => change.id === id)) continue;
      calls.push({ id: `${key} blocked ${id}`, message: `“${text}” is blocked`, type: "warning" });
    }
  }
  const list = snapshot.lists[0];
  const { finished = 0, total = 0 } = list ? progressOf(list) : {};
  if (total && finished === total) {
    const message = `Finished ${list?.title ? `“${list.title}”` : "the list"}, ${finished}/${total}`;
    calls.push({ id: `finished ${list?.task}`, message, type: "success" });
  }
  return calls;
}

/** Calls the person to a list that is out of sight: a notification, and a mark in the title. */
export class Alerts {
  enabled = true;
  #known = new WeakMap<Entry, Set<string>>();
  /** At most one notification a list. */
  #open = new Map<Entry, { call: string; notification: string }>();
  #marked = false;
  #title = new MutationObserver(() => this.#writeTitle());

  constructor(
    private lists: Lists,
    private sidebar: Sidebar,
    private show: (entry: Entry) => void,
  ) {
    lists.changed.connect(this.#update, this);
    Notification.manager.changed.connect((_, { type, notification }) => {
      const dismissed = [...this.#open].find(([, open]) => open.notification === notification.id);
      if (type !== "removed" || !dismissed) return;
      this.#open.delete(dismissed[0]);
      this.#update();
    });
    document.addEventListener("visibilitychange", () => this.#update());
    document.addEventListener("scrollend", () => this.#open.size && this.#update(), true);
  }

  #update() {
    const calls = new Map(this.lists.shown().map((entry) => [entry, callsOf(entry.snapshot)]));
    for (const [entry, { call }] of this.#open) {
      const lasts = this.enabled && calls.get(entry)?.some(({ id }) => id === call);
      if (!lasts || this.#isInSight(entry)) this.#dismiss(entry);
    }
    for (const [entry, now] of calls) {
      const known = this.#known.get(entry);
      this.#known.set(entry, new Set(now.map(({ id }) => id)));
      // Of a list that is new to this page, only a wait is news.
      const call = now.find(({ id, waits }) => (known ? !known.has(id) : waits));
      if (call && this.enabled && !this.#isInSight(entry)) this.#notify(entry, call);
    }
    const leftWaiting = document.hidden && [...calls.values()].flat().some((call) => call.waits);
    this.#mark(this.enabled && (this.#open.size > 0 || leftWaiting));
  }

  #isInSight(entry: Entry) {
    return !document.hidden && (this.sidebar.shows(entry) || !!entry.source.isInSight?.());
  }

  #notify(entry: Entry, { id, message, type, waits }: Call) {
    this.#dismiss(entry);
    const notification = Notification.emit(`${entry.source.label()}: ${message}`, type, {
      autoClose: waits || document.hidden ? false : NEWS_SHOWN_MS,
      actions: [{ label: "Show", caption: "Show the todo list", callback: () => this.show(entry) }],
    });
    this.#open.set(entry, { call: id, notification });
  }

  #dismiss(entry: Entry) {
    const open = this.#open.get(entry);
    this.#open.delete(entry);
    if (open) Notification.dismiss(open.notification);
  }

  #mark(marked: boolean) {
    if (marked === this.#marked) return;
    this.#marked = marked;
    this.#writeTitle();
    // JupyterLab writes the title anew whenever another document comes to the front.
    if (marked) this.#title.observe(document.head, { childList: true, subtree: true });
    else this.#title.disconnect();
  }

  #writeTitle() {
    const { title } = document;
    if (title.startsWith(MARK) === this.#marked) return;
    document.title = this.#marked ? MARK + title : title.slice(MARK.length);
  }
}
