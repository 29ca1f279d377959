import { Notification } from "@jupyterlab/apputils";
import { progressOf, waitOf } from "../../src/state/status";
import type { Snapshot } from "../../src/wire";
import { type Entry, type Lists, snapshotOf } from "./lists";
import type { Sidebar } from "./sidebar";

const MARK = "● ";
const NEWS_SHOWN_MS = 8000;

interface Alert {
  /** The same for as long as its reason lasts. */
  id: string;
  message: string;
  type: "warning" | "success";
  /** Whether the agent stands still until the person acts. */
  waits?: boolean;
}

/** What the person should be told of a list. */
function alertsOf(snapshot: Snapshot): Alert[] {
  const alerts: Alert[] = [];
  const wait = waitOf(snapshot);
  if (wait) alerts.push({ ...wait, type: "warning", waits: true });
  for (const { key, items, staged } of snapshot.lists) {
    for (const { id, text, status } of items) {
      if (status !== "blocked" || staged.some((change) => change.id === id)) continue;
      alerts.push({ id: `${key} blocked ${id}`, message: `“${text}” is blocked`, type: "warning" });
    }
  }
  const list = snapshot.lists[0];
  const { finished = 0, total = 0 } = list ? progressOf(list) : {};
  if (total && finished === total) {
    const message = `Finished ${list?.title ? `“${list.title}”` : "the list"}, ${finished}/${total}`;
    alerts.push({ id: `finished ${list?.task}`, message, type: "success" });
  }
  return alerts;
}

/** Tells of a list that is out of sight, with a notification, and a mark in the title. */
export class Alerts {
  enabled = true;
  #known = new WeakMap<Entry, Set<string>>();
  /** At most one notification a list. */
  #open = new Map<Entry, { alert: string; notification: string }>();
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
    const alerts = new Map(this.lists.shown().map((entry) => [entry, alertsOf(snapshotOf(entry))]));
    for (const [entry, { alert }] of this.#open) {
      const lasts = this.enabled && alerts.get(entry)?.some(({ id }) => id === alert);
      if (!lasts || this.#isInSight(entry)) this.#dismiss(entry);
    }
    for (const [entry, now] of alerts) {
      const known = this.#known.get(entry);
      this.#known.set(entry, new Set(now.map(({ id }) => id)));
      // Of a list that is new to this page, only a wait is news.
      const alert = now.find(({ id, waits }) => (known ? !known.has(id) : waits));
      if (alert && this.enabled && !this.#isInSight(entry)) this.#notify(entry, alert);
    }
    const leftWaiting = document.hidden && [...alerts.values()].flat().some((alert) => alert.waits);
    this.#mark(this.enabled && (this.#open.size > 0 || leftWaiting));
  }

  #isInSight(entry: Entry) {
    return !document.hidden && (this.sidebar.shows(entry) || !!entry.isInSight?.());
  }

  #notify(entry: Entry, { id, message, type, waits }: Alert) {
    this.#dismiss(entry);
    const notification = Notification.emit(`${entry.label()}: ${message}`, type, {
      autoClose: waits || document.hidden ? false : NEWS_SHOWN_MS,
      actions: [{ label: "Show", caption: "Show the todo list", callback: () => this.show(entry) }],
    });
    this.#open.set(entry, { alert: id, notification });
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
