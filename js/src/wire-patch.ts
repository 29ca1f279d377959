import type { Patch, Snapshot } from "./wire";

/** The newer snapshot, or the same one if a patch in between was missed. */
export function patched(old: Snapshot, { base, snapshot, items }: Patch): Snapshot {
  if (base !== old.version) return old;
  const lists = snapshot.lists.map((list) => {
    const had = old.lists.find(({ key }) => key === list.key)?.items ?? [];
    const pieces = items[list.key] ?? [];
    return {
      ...list,
      items: pieces.flatMap((it) => ("id" in it ? it : had.slice(it.start, it.end))),
    };
  });
  return { ...snapshot, lists };
}
