/** A list as it is shown: the snapshot, with what is on its way laid over it. */
import type { Act, Add, Batch, Change, Item, ListSnapshot, PastedItem, Wire } from "../wire";
import { byId, EDGE, type Place, patch } from "./order";

export type Edit = Wire["edit"];
export type Action = Wire["action"];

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

/** How far an act of the person's has got. */
export type MarkState = "sending" | "staged" | "applied" | "read";

/** The state of the person's edits to one item. */
export interface Mark {
  state: MarkState;
  changes?: Change[];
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

/** The section in which a row at the end shows. */
export const lastSection = (rows: Row[]) => rows.findLast((row) => !row.removed)?.section ?? "";

/** Struck-out rows do not know their section, so they neither start nor end one. */
export function startsSection(rows: Row[], index: number): boolean {
  let above = index - 1;
  while (rows[above]?.removed) above--;
  const row = rows[index];
  return !row?.removed && (row?.section || "") !== (rows[above]?.section || "");
}

/** The fields of an item that an edit sets. */
export function fieldsOf(edit: Edit | PastedItem): Partial<Row> {
  const { op, id, before, note, ...fields } = edit as Partial<Add> & { id?: number };
  return note === undefined ? fields : { ...fields, user_note: note ?? "" };
}

export function typedIn(edit: Edit): string[] {
  const { text, user_note } = fieldsOf(edit);
  return [text, user_note].filter((typed): typed is string => !!typed);
}

/** What the person wrote to go with an action. */
export function wordsIn(action?: Action | null): string {
  const { text, feedback, comment } = (action ?? {}) as Record<string, string | undefined>;
  return text ?? feedback ?? comment ?? "";
}

export function overlay(list: ListSnapshot, batches: Batch[]): Overlay {
  const { proposal } = list;
  const items = proposal?.items ?? list.items;
  const marks = marksOf(list);
  const proposed = byItem(proposal?.changes ?? []);
  const holds = new Set(list.holds);
  const changed = new Map<number, Row>();
  const places: Place[] = [];
  for (const { kind, id, text, after } of [...list.staged, ...(proposal?.changes ?? [])]) {
    if (kind !== "delete") continue;
    changed.set(id, { id, text, removed: true });
    places.push({ id, after: after ?? EDGE });
  }
  for (const item of proposal?.items ?? []) {
    if (proposed.get(item.id)?.[0]?.kind === "add")
      changed.set(item.id, { ...item, provisional: true });
  }
  const known = byId(batches.length ? [...list.dropped, ...list.items, ...items] : []);
  const listed = new Set(batches.length ? items.map((item) => item.id) : []);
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
      marks.set(id, { state: "sending" });
    }
    if (action?.op === "hold") holds.add(action.id);
    if (action?.op === "release") holds.delete(action.id);
    if (action && "id" in action && action.id) marks.set(action.id, { state: "sending" });
  }
  return { rows: patch<Row>(items, changed, places), marks, proposed, holds };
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

function marksOf({ acts, read, unread, staged, proposal }: ListSnapshot): Map<number, Mark> {
  const marks = new Map<number, Mark>(unread.map((id) => [id, { state: "applied" }]));
  // A hold has a tag of its own, and works whether it is read or not.
  const isHold = ({ kind }: Act) => kind === "hold" || kind === "release";
  for (const { id } of acts.filter(isHold)) marks.delete(id ?? 0);
  for (const act of acts) {
    if (act.id && !isHold(act))
      marks.set(act.id, { state: act.number > read ? "applied" : "read" });
  }
  for (const [id, changes] of byItem([...staged, ...(proposal?.edits ?? [])])) {
    marks.set(id, { state: "staged", changes });
  }
  return marks;
}
