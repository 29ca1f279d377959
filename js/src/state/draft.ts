/**
 * What the person has changed and not yet saved. It holds only differences, by id, so the
 * agent's updates show through and Save sends nothing stale. It is plain data, to be stored.
 */
import type { Item, PastedItem } from "../wire";
import { byId, EDGE, type Place, patch } from "./order";
import { type Edit, fieldsOf, lastSection, type Row, typedIn } from "./rows";

export type Fields = Partial<Pick<Row, "text" | "status" | "user_note" | "section" | "removed">>;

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
  /** For each deletion or paste, the fields that undo it. Later typing is left alone. */
  undo: Undo[];
  /** Whether something was typed after the last of those. */
  typedLast?: boolean;
}

type Undo = [id: number, fields: Fields][];

export const newDraft = (only?: number): Draft => ({
  only,
  entries: {},
  places: [],
  added: 0,
  undo: [],
});

/** A draft that the functions here can change, leaving this one as it is. */
export const copyDraft = (draft = newDraft()): Draft => ({
  ...draft,
  entries: { ...draft.entries },
  places: [...draft.places],
  undo: [...draft.undo],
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
  if (fields.user_note === (item.user_note ?? "")) delete fields.user_note;
  if (fields.status === (item.status ?? "pending")) delete fields.status;
}

export function pushUndo(draft: Draft, undo: Undo) {
  draft.undo.push(undo);
  draft.typedLast = false;
}

export function undo(draft: Draft) {
  for (const [id, fields] of draft.undo.pop() ?? []) {
    const entry = draft.entries[id];
    if (entry) draft.entries[id] = { ...entry, fields: { ...entry.fields, ...fields } };
  }
}

/** Adds the items of a text pasted into `row`, or else after all rows. */
export function paste(draft: Draft, rows: Row[], items: PastedItem[], pasted: string, row?: Row) {
  const section = row ? (row.section ?? "") : lastSection(rows);
  const next = row && rows[rows.indexOf(row) + 1]?.id;
  const own = row ? ownItem(items, pasted, row.text.trim()) : -1;
  const undo: Undo = [];
  items.forEach((item, index) => {
    if (row && index === own) {
      const fields = fieldsOf(item);
      const before = Object.keys(fields).map((name) => [name, row[name as keyof Fields]]);
      undo.unshift([row.id, Object.fromEntries(before)]);
      change(draft, rows, row, fields);
    } else {
      const id = add(draft, { section, ...fieldsOf(item) }, index < own ? row?.id : next);
      undo.push([id, { removed: true }]);
    }
  });
  pushUndo(draft, undo);
}

/** Which item is the row that was pasted into. None, if the reader passed over its text. */
function ownItem(items: PastedItem[], pasted: string, text: string): number {
  const same = items.findIndex((item) => item.text === text);
  if (same >= 0) return same;
  return pasted.includes(text) ? items.findIndex((item) => item.text.includes(text)) : 0;
}

export function add(draft: Draft, fields: Fields, before = EDGE): number {
  const id = -++draft.added;
  draft.entries[id] = { was: { id, text: "" }, near: { id }, fields };
  draft.places.push({ id, before });
  return id;
}

export function move(draft: Draft, rows: Row[], row: Row, index: number, section?: string | null) {
  change(draft, rows, row, { section: section ?? "" });
  if (draft.places.at(-1)?.id === row.id) draft.places.pop();
  const others = rows.filter((other) => other.id !== row.id);
  draft.places.push(between(row.id, others[index - 1], others[index]));
}

/** The draft as one batch: moves, then adds, then changed fields and deletions. */
export function toEdits(live: Row[], draft: Draft): Edit[] {
  const listed = byId(live.filter((row) => !row.removed && !row.unborn));
  const blank = (row: Row) => !row.text.trim() && !(row.id < 0 && row.user_note?.trim());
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
  for (const row of rows.toReversed()) {
    const { id, text, status, user_note } = row;
    const section = row.section ?? "";
    if (listed.has(id) || returns(id)) {
      const old = listed.get(id);
      const changedPlace = (reordered && moved.has(id)) || section !== (old?.section ?? "");
      if (!old || changedPlace) moves.push({ op: "move", id, before, section });
      before = id;
    } else if (isNew(id)) {
      const note = user_note?.trim() || undefined;
      adds.push({ op: "add", text: text.trim(), status, note, before, section });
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

function fieldEdits(item: Item, { text, status, user_note: note }: Fields): Edit[] {
  const { id } = item;
  const edits: Edit[] = [];
  if (text && text.trim() !== item.text) edits.push({ op: "rename", id, text: text.trim() });
  if (status && status !== (item.status ?? "pending")) edits.push({ op: "set_status", id, status });
  if (typeof note === "string" && note.trim() !== (item.user_note ?? "")) {
    edits.push({ op: "set_note", id, note: note.trim() || null });
  }
  return edits;
}

/** Puts edits that were not taken back into a draft. Text typed for an unknown item makes a row. */
export function reopen(draft: Draft, live: Row[], edits: Edit[]) {
  const known = byId(live.filter((row) => !row.removed));
  for (const edit of edits) {
    const fields = edit.op === "delete" ? { removed: true } : fieldsOf(edit);
    const row = edit.op !== "add" && known.get(edit.id);
    if (edit.op === "add") add(draft, fields, (edit.before && known.get(edit.before)?.id) || EDGE);
    else if (row) {
      change(draft, live, row, fields);
      if (edit.op === "move") draft.places.push({ id: row.id, before: edit.before ?? EDGE });
    } else for (const text of typedIn(edit)) add(draft, { text, section: lastSection(live) });
  }
}
