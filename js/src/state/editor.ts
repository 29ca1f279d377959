import type { Batch, Change, ListSnapshot, PastedItem, Status } from "../wire";
import * as drafts from "./draft";
import { problemWith } from "./limits";
import { type Action, type Edit, lastSection, type Mark, overlay, type Row, wordsIn } from "./rows";
import { waitKind, withSubtasks } from "./status";
import type { Store } from "./store";
import { type Box, isTyping, newTodoEdits, type Typed } from "./typed";

/** One list at one moment, and all that the person can do to it. Made afresh for each render. */
export class Editor {
  batches: Batch[];
  marks: Map<number, Mark>;
  proposed: Map<number, Change[]>;
  holds: Set<number>;
  /** Without the draft. */
  live: Row[];
  /** With the draft. */
  rows: Row[];

  constructor(
    public store: Store,
    public list: ListSnapshot,
  ) {
    this.batches = store.batches(list.key);
    const { rows, marks, proposed, holds } = overlay(list, this.batches);
    [this.live, this.marks, this.proposed, this.holds] = [rows, marks, proposed, holds];
    const { draft } = this.typed;
    this.rows = draft ? drafts.draftRows(rows, draft) : rows;
    if (this.editing) this.rows = this.rows.filter((row) => !row.removed);
  }

  get typed() {
    return this.store.typed(this.list.key);
  }

  get notices() {
    return this.store.notices(this.list.key);
  }

  get editing() {
    return !!this.typed.draft && !this.typed.draft.only;
  }

  /** The last of these actions that is on its way. */
  sending(...ops: Action["op"][]) {
    return this.batches.findLast(({ action }) => action && ops.includes(action.op))?.action?.op;
  }

  type(fields: Typed) {
    this.store.type(this.list.key, fields);
  }

  /** Opens edit mode, or a quick edit of one row. */
  open(row?: Row) {
    const draft = { ...drafts.copyDraft(this.typed.draft), only: row?.id };
    if (row) drafts.change(draft, this.rows, row);
    this.type({ draft });
  }

  change(row: Row, fields?: drafts.Fields) {
    const item = this.live.find(({ id, removed }) => id === row.id && !removed);
    this.#inDraft((draft) => {
      drafts.change(draft, this.rows, row, fields);
      if (!fields) return;
      if (item) drafts.forgetUnchanged(draft, item);
      if (fields.removed) drafts.pushUndo(draft, [[row.id, { removed: false }]]);
      else draft.typedLast = true;
    });
  }

  move(row: Row, index: number, section?: string | null) {
    this.#inDraft((draft) => drafts.move(draft, this.rows, row, index, section));
  }

  /** Completes a row, or gives it back the status that it had before the edit or the proposal. */
  tick({ id, status }: Row) {
    const { staged, items } = this.list;
    const change = staged.find((it) => it.id === id && it.kind === "status");
    const was = (change?.old ?? items.find((it) => it.id === id)?.status) as Status | undefined;
    const earlier = was && was !== "completed" ? was : "pending";
    this.send([{ op: "set_status", id, status: status === "completed" ? earlier : "completed" }]);
  }

  /** Adds what is in the New todo box: to the draft in edit mode, else at once. */
  addNewTodo() {
    const edits = newTodoEdits(this.typed, this.rows);
    if (this.editing) this.#inDraft((draft) => drafts.reopen(draft, [], edits));
    else if (!this.send(edits)) return;
    this.type({ newTodo: "" });
  }

  /** Adds the items that Python's reader found in a paste into `row`, or else into New todo. */
  addPasted(items: PastedItem[], pasted: string, row?: Row) {
    if (row || this.editing) {
      this.#inDraft((draft) => drafts.paste(draft, this.rows, items, pasted, row));
      return;
    }
    const section = lastSection(this.rows);
    const lastId = this.live.reduce((last, { id }) => Math.max(last, id), 0);
    if (this.send(items.map((item) => ({ op: "add", section, ...item })))) {
      this.store.notify(this.list.key, { pasted: { lastId, texts: items.map((it) => it.text) } });
    }
  }

  /** Undoes the last deletion or paste. Returns a row that it changed, in edit mode. */
  undo(): number | undefined {
    const id = this.typed.draft?.undo.at(-1)?.[0]?.[0];
    const { lastId = 0, texts } = this.notices.pasted ?? {};
    const pasted = new Set(texts);
    if (this.editing) this.#inDraft(drafts.undo);
    else {
      const rows = this.live.filter(
        (row) => row.id > lastId && row.added_by === "user" && pasted.has(row.text),
      );
      this.send(rows.map(({ id }) => ({ op: "delete", id })));
    }
    return id;
  }

  edits(): Edit[] {
    const { typed } = this;
    if (!typed.draft) return [];
    const leftInBox = this.editing ? newTodoEdits(typed, this.rows) : [];
    return [...drafts.toEdits(this.live, typed.draft), ...leftInBox];
  }

  /** Sends the draft and closes it, unless it is past a limit or still lacks a paste. */
  save(action?: Action): boolean {
    const sent = !this.notices.reading && this.send(this.edits(), action);
    if (sent) this.close();
    return sent;
  }

  close() {
    this.store.notify(this.list.key, { error: undefined });
    this.type({ draft: undefined, newTodo: this.editing ? "" : this.typed.newTodo });
  }

  /** Sends an action that holds the words of a box, and empties the box. */
  sendWords(box: Box, action: Action, withDraft = false): boolean {
    const sent = withDraft ? this.save(action) : this.send([], action);
    if (sent) this.type({ [box]: "" });
    return sent;
  }

  act(action: Action) {
    this.send([], action);
  }

  send(edits: Edit[], action?: Action): boolean {
    const { store, list } = this;
    const error = problemWith(edits, list.items.length, wordsIn(action));
    store.notify(list.key, { error, pasted: undefined });
    if (!error && (edits.length || action)) store.post({ key: list.key, edits, action });
    return !error;
  }

  #inDraft(change: (draft: drafts.Draft) => void) {
    if (!this.typed.draft) return;
    const draft = drafts.copyDraft(this.typed.draft);
    change(draft);
    this.type({ draft });
  }
}

/** Whether the list or a subtask of it waits for the person, or holds what they are typing. */
export function needsPerson(store: Store, list: ListSnapshot): boolean {
  return withSubtasks(store.snapshot, list).some(
    (each) => waitKind(each) || isTyping(store.typed(each.key)) || store.notices(each.key).error,
  );
}
