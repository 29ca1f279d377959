import type { Patch, Snapshot } from "./wire";

/** The newer snapshot, or the same one if a patch in between was missed. */
export const patched = (old: Snapshot, { base, snapshot }: Patch): Snapshot =>
  base !== old.version
    ? old
    : {
        ...snapshot,
        lists: snapshot.lists.map((list, at) => {
          const changed = new Map(list.items.map((item) => [item.id, item]));
          const items = old.lists[at]?.items.map((item) => changed.get(item.id) ?? item) ?? [];
          return { ...list, items };
        }),
      };
