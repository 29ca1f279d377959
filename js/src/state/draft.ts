/**
 * What the person has changed and not yet saved. It holds only differences, by id, so the
 * agent's updates show through and Save sends nothing stale. It is plain data, to be stored.
 */
import type { Item } from "../wire";
import { byId, EDGE, type Place, patch } from "./order";
import { type Edit, fieldsOf, type Row, typedIn } from "./rows";

export type Fields = Partial<Pick<Row, "text" | "status" | "note" | "removed">>;

interface Entry {
  /** The row and its neighbours when first touched, to keep showing it if the agent drops it. */
  was: Row;
  near: Place;
  fields: Fields;
}

export interface Draft {
  /** Set in a quick edit: the one row that is open. */
  only?: number;
  entries: Record<number, Entry>;
  places: Place[];
  added: number;
}

export const newDraft = (only?: number): Draft => ({ only, entries: {}, places: [], added: 0 });

/** A draft that the functions here can change, leaving this one as it is. */
export const copyDraft = (draft = newDraft()): Draft => ({
  ...draft,
  entries: { ...draft.entries },
  places: [...draft.places],
});

export function draftRows(live: Row[], draft: Draft): Row[] {
  const entries = Object.values(draft.entries);
  const known = byId(entries.length ? live : []);
  const changed = new Map<number, Row>();
  const kept: Place[] = [];
  for (const { was, near, fields } of entries) {
    const row = known.get(was.id);
    if (!row) kept.push(near);
    const base = row && !row.removed ? row : { ...was, dropped: was.id > 0 };
    changed.set(was.id, { ...base, ...fields });
  }
  return patch(live, changed, [...kept, ...draft.places]);
}

const between = (id: number, after?: Row, before?: Row): Place => ({
  id,
  after: after?.id ?? EDGE,
  before: before?.id ?? EDGE,
});

/** Sets fields of one of `rows`. With none, it only keeps that row from vanishing. */
export function change(draft: Draft, rows: Row[], row: Row, fields: Fields = {}) {
  const index = rows.indexOf(row);
  const near = between(row.id, rows[index - 1], rows[index + 1]);
  const entry = draft.entries[row.id] ?? { was: row, near, fields: {} };
  draft.entries[row.id] = { ...entry, fields: { ...entry.fields, ...fields } };
}

/** A field that is back as the list has it is no edit, and must not undo a later update. */
export function forgetUnchanged(draft: Draft, item: Item) {
  const fields = draft.entries[item.id]?.fields ?? {};
  if (fields.text === item.text) delete fields.text;
  if (fields.note === (item.note ?? "")) delete fields.note;
  if (fields.status === (item.status ?? "pending")) delete fields.status;
}

export function add(draft: Draft, fields: Fields, before = EDGE): number {
  const id = -++draft.added;
  draft.entries[id] = { was: { id, text: "" }, near: { id }, fields };
  draft.places.push({ id, before });
  return id;
}

export function move(draft: Draft, rows: Row[], row: Row, index: number) {
  change(draft, rows, row);
  if (draft.places.at(-1)?.id === row.id) draft.places.pop();
  const others = rows.filter((other) => other.id !== row.id);
  draft.places.push(between(row.id, others[index - 1], others[index]));
}

/** The draft as one batch: moves, then adds, then changed fields and deletions. */
export function toEdits(live: Row[], draft: Draft): Edit[] {
  const listed = byId(live.filter((row) => !row.removed && !row.unborn));
  const blank = (row: Row) => !row.text.trim() && !(row.id < 0 && row.note?.trim());
  const rows = draftRows(live, draft).filter((row) => !row.removed && !blank(row));
  const kept = byId(rows);
  const order = rows.filter((row) => listed.has(row.id));
  const oldOrder = [...listed.keys()].filter((id) => kept.has(id));
  const reordered = order.some((row, index) => row.id !== oldOrder[index]);

  const isNew = (id: number) => {
    const entry = draft.entries[id];
    if (!entry || listed.has(id)) return false;
    return id < 0 || (entry.was.provisional && fieldEdits(entry.was, entry.fields).length > 0);
  };

  // Moving a dropped item brings it back, at the place where the person sees it.
  const moved = byId(draft.places);
  const returns = (id: number) => {
    const entry = draft.entries[id];
    if (!entry || listed.has(id) || isNew(id) || entry.was.provisional) return false;
    return moved.has(id) || fieldEdits(entry.was, entry.fields).length > 0;
  };

  const moves: Edit[] = [];
  const adds: Edit[] = [];
  let before: number | undefined;
  for (const { id, text, status, note } of rows.toReversed()) {
    if (listed.has(id) || returns(id)) {
      if (!listed.has(id) || (reordered && moved.has(id))) moves.push({ op: "move", id, before });
      before = id;
    } else if (isNew(id)) {
      adds.push({ op: "add", text: text.trim(), status, note: note?.trim() || undefined, before });
    }
  }
  const changes = Object.values(draft.entries).flatMap(({ was, fields }): Edit[] => {
    const { id } = was;
    if (isNew(id)) return [];
    if (kept.has(id)) return fieldEdits(listed.get(id) ?? was, fields);
    return listed.has(id) ? [{ op: "delete", id }] : [];
  });
  return [...moves, ...adds.reverse(), ...changes];
}

function fieldEdits(item: Item, { text, status, note }: Fields): Edit[] {
  const { id } = item;
  const edits: Edit[] = [];
  if (text && text.trim() !== item.text) edits.push({ op: "rename", id, text: text.trim() });
  if (status && status !== (item.status ?? "pending")) edits.push({ op: "set_status", id, status });
  if (typeof note === "string" && note.trim() !== (item.note ?? "")) {
    edits.push({ op: "set_note", id, note: note.trim() || null });
  }
  return edits;
}

/** Puts edits that were not taken back into a draft. Text typed for an unknown item makes a row. */
export function reopen(draft: Draft, live: Row[], edits: Edit[]) {
  const known = byId(live.filter((row) => !row.removed));
  for (const edit of edits) {
    const fields = edit.op === "delete" ? { removed: true } : fieldsOf(edit);
    if (fields.note === null) fields.note = "";
    const row = edit.op !== "add" && known.get(edit.id);
    if (edit.op === "add") add(draft, fields, (edit.before && known.get(edit.before)?.id) || EDGE);
    else if (row) {
      change(draft, live, row, fields);
      if (edit.op === "move") draft.places.push({ id: row.id, before: edit.before ?? EDGE });
    } else for (const text of typedIn(edit)) add(draft, { text });
  }
}
