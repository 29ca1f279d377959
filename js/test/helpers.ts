import type { Item, ListSnapshot, Snapshot } from "../src/wire";

export const items = (...texts: string[]): Item[] =>
  texts.map((text, index) => ({ id: index + 1, text }));

export const list = (fields: Partial<ListSnapshot> = {}): ListSnapshot => ({
  key: 0,
  task: 1,
  revision: 1,
  acts: [],
  applied: 0,
  read: 0,
  unread: [],
  with_activity: [],
  progress: {},
  earlier: [],
  items: items("a", "b", "c"),
  staged: [],
  holds: [],
  waiting_on: [],
  last_update: [],
  dropped: [],
  ...fields,
});

export const snapshot = (fields: Partial<Snapshot> = {}): Snapshot => ({
  wire: 2,
  widget: "w",
  enabled: true,
  version: 1,
  now: 0,
  window: 8,
  show: true,
  ping: 0,
  lists: [list()],
  received: {},
  refusals: [],
  ...fields,
});

export const texts = (rows: { text: string }[]) => rows.map((row) => row.text).join("");

export function at<T>(values: T[], index: number): T {
  const value = values.at(index);
  if (value === undefined) throw new Error(`Nothing at ${index}`);
  return value;
}

/** Like the browser's, it has its entries as its own properties. */
export function memoryStorage(): Storage {
  const entries: Record<string, string> = Object.create({
    getItem: (key: string) => entries[key],
    setItem: (key: string, value: string) => Object.assign(entries, { [key]: value }),
    removeItem: (key: string) => delete entries[key],
  });
  return entries as unknown as Storage;
}
