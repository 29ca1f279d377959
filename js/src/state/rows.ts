/** A list as it is shown: the snapshot, with what is on its way laid over it. */
import type { Batch, Change, Item, ListSnapshot, Wire } from "../wire";
import { byId, EDGE, type Place, patch } from "./order";

export type Edit = Wire["edit"];

/** Rows that Python has not numbered yet have negative ids. */
export interface Row extends Item {
  /** Deleted by an edit or a proposal, and shown struck out. */
  removed?: boolean;
  /** Added by a batch that is on its way, so that no edit can name it yet. */
  unborn?: boolean;
  /** No longer in the list, and shown only because the person is working on it. */
  dropped?: boolean;
  /** Only in the open proposal. If that is withdrawn, Python forgets the id. */
  provisional?: boolean;
}

/** How far the person's edits to one item have got. */
export interface Mark {
  state: "applied" | "staged" | "sending";
  changes: Change[];
}

export interface Overlay {
  rows: Row[];
  marks: Map<number, Mark>;
  proposed: Map<number, Change[]>;
  holds: Set<number>;
}

/** Far below the ids of a draft's new rows. */
const FIRST_UNBORN_ID = -1e9;

export const isFinished = (item: Item) => item.status === "completed" || item.status === "skipped";

export const countBlocked = (items: Item[]) =>
  items.filter((item) => item.status === "blocked").length;

export const currentRow = (rows: Row[]) =>
  rows.find((row) => !row.removed && row.status === "in_progress") ??
  rows.find((row) => !row.removed && !isFinished(row));

/** The fields of an item that an edit sets. */
export function fieldsOf(edit: Edit): Partial<Row> {
  const { op, id, before, ...fields } = edit as Edit & { id?: number; before?: number };
  return fields;
}

export function typedIn(edit: Edit): string[] {
  const { text, note } = fieldsOf(edit);
  return [text, note].filter((typed): typed is string => !!typed);
}

export function overlay(list: ListSnapshot, batches: Batch[]): Overlay {
  const marks = marksOf(list);
  const proposed = byItem(list.proposal?.changes ?? []);
  const holds = new Set(list.holds);
  const changed = new Map<number, Row>();
  const places: Place[] = [];
  for (const { kind, id, text, after } of [...list.staged, ...(list.proposal?.changes ?? [])]) {
    if (kind !== "delete") continue;
    changed.set(id, { id, text, removed: true });
    places.push({ id, after: after ?? EDGE });
  }
  for (const item of list.proposal ? list.items : []) {
    if (proposed.get(item.id)?.[0]?.kind === "add")
      changed.set(item.id, { ...item, provisional: true });
  }
  const known = byId(batches.length ? [...list.dropped, ...list.items] : []);
  const listed = new Set(batches.length ? list.items.map((item) => item.id) : []);
  let unbornId = FIRST_UNBORN_ID;
  for (const { edits = [], action } of batches) {
    for (const edit of edits) {
      const id = edit.op === "add" ? unbornId-- : edit.id;
      const row = changed.get(id) ?? known.get(id);
      const fields = fieldsOf(edit);
      if (!row && fields.text === undefined) continue;
      const state = { removed: edit.op === "delete", unborn: id < 0 };
      changed.set(id, { id, text: "", ...row, ...fields, ...state });
      if (edit.op === "add" || edit.op === "move") places.push({ id, before: edit.before ?? EDGE });
      else if (!listed.has(id) && !places.some((place) => place.id === id)) places.push({ id });
      marks.set(id, { state: "sending", changes: [] });
    }
    if (action?.op === "hold") holds.add(action.id);
    if (action?.op === "release") holds.delete(action.id);
    if ((action?.op === "hold" || action?.op === "take_back") && action.id) {
      marks.set(action.id, { state: "sending", changes: [] });
    }
  }
  return { rows: patch<Row>(list.items, changed, places), marks, proposed, holds };
}

/** `rows`, with those of `ids` that have left since `earlier` struck out in their old places. */
export function keepStruckOut(rows: Row[], earlier: Row[], ids: unknown[]): Row[] {
  const gone = new Set(ids.filter((id) => !rows.some((row) => row.id === id)));
  if (!gone.size) return rows;
  const places = earlier.flatMap(({ id }, index) =>
    gone.has(id) ? { id, after: earlier[index - 1]?.id ?? EDGE } : [],
  );
  const struck = earlier.filter(({ id }) => gone.has(id)).map((row) => ({ ...row, removed: true }));
  return patch(rows, byId(struck), places);
}

function byItem(changes: Change[]): Map<number, Change[]> {
  const groups = new Map<number, Change[]>();
  for (const change of changes) groups.set(change.id, [...(groups.get(change.id) ?? []), change]);
  return groups;
}

function marksOf(list: ListSnapshot): Map<number, Mark> {
  const marks = new Map<number, Mark>();
  const applied = list.last_update.flatMap((it) => (it.author === "user" ? it.changes : []));
  for (const [id, changes] of byItem(applied)) marks.set(id, { state: "applied", changes });
  for (const [id, changes] of byItem(list.staged)) marks.set(id, { state: "staged", changes });
  return marks;
}
