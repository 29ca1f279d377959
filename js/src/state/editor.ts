import type { Batch, Change, ListSnapshot, Status, Wire } from "../wire";
import * as drafts from "./draft";
import { problemWith, readLines } from "./input";
import { type Edit, type Mark, overlay, type Row } from "./rows";
import { subtasksOf, withSubtasks } from "./status";
import type { Store } from "./store";
import { newTodoEdits, type Typed } from "./typed";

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
    this.rows = draft ? drafts.draftRows(this.live, draft) : this.live;
    if (this.editing) this.rows = this.rows.filter((row) => !row.removed);
  }

  get typed() {
    return this.store.typed(this.list.key);
  }

  get subtasks() {
    return subtasksOf(this.store.snapshot.value, this.list);
  }

  get editing() {
    return !!this.typed.draft && !this.typed.draft.only;
  }

  isSending(...ops: Wire["action"]["op"][]) {
    return this.batches.some(({ action }) => action && ops.includes(action.op));
  }

  type(fields: Partial<Typed>) {
    this.store.type(this.list.key, fields);
  }

  /** Opens edit mode, or a quick edit of one row. */
  open(row?: Row) {
    const draft = drafts.copyDraft(this.typed.draft);
    draft.only = row?.id;
    if (row) drafts.change(draft, this.rows, row);
    this.type({ draft });
  }

  change(row: Row, fields?: drafts.Fields) {
    const item = this.live.find(({ id, removed }) => id === row.id && !removed);
    this.inDraft((draft) => {
      drafts.change(draft, this.rows, row, fields);
      if (item && fields) drafts.forgetUnchanged(draft, item);
    });
  }

  move(row: Row, index: number) {
    this.inDraft((draft) => drafts.move(draft, this.rows, row, index));
  }

  /** Completes a row, or gives it back the status that it had before the person's edit. */
  tick({ id, status }: Row) {
    const { staged, items } = this.list;
    const change = staged.find((it) => it.id === id && it.kind === "status");
    const was = (change?.old ?? items.find((it) => it.id === id)?.status) as Status | undefined;
    const earlier = was && was !== "completed" ? was : "pending";
    this.send([{ op: "set_status", id, status: status === "completed" ? earlier : "completed" }]);
  }

  /** Of several lines, the row keeps its own or else the first. The others are added around it. */
  split(row: Row, typed: string) {
    const lines = readLines(typed);
    const own = Math.max(
      0,
      lines.findIndex(({ text }) => text === row.text.trim()),
    );
    const next = this.rows[this.rows.indexOf(row) + 1]?.id;
    this.inDraft((draft) => {
      const { text = "", status = row.status } = lines[own] ?? {};
      drafts.change(draft, this.rows, row, status === row.status ? { text } : { text, status });
      for (const fields of lines.slice(0, own)) drafts.add(draft, fields, row.id);
      for (const fields of lines.slice(own + 1)) drafts.add(draft, fields, next);
    });
  }

  /** Adds what is in the New todo box: to the draft in edit mode, else at once. */
  addNewTodo() {
    const { draft, newTodo } = this.typed;
    if (draft && this.editing) {
      this.inDraft((draft) => {
        for (const fields of readLines(newTodo)) drafts.add(draft, fields);
      });
    } else if (!this.send(newTodoEdits(this.typed))) return;
    this.type({ newTodo: "" });
  }

  edits(): Edit[] {
    const { draft } = this.typed;
    if (!draft) return [];
    return [...drafts.toEdits(this.live, draft), ...(this.editing ? newTodoEdits(this.typed) : [])];
  }

  /** Sends the draft and closes it, unless it is past a limit. */
  save(action?: Wire["action"]): boolean {
    const sent = this.send(this.edits(), action);
    if (sent) this.close();
    return sent;
  }

  close() {
    this.store.setError(this.list.key);
    this.type({ draft: undefined, newTodo: this.editing ? "" : this.typed.newTodo });
  }

  answer(op: "approve" | "reject", proposal: number) {
    if (op === "approve") this.save({ op, proposal });
    else {
      this.act({ op, proposal, feedback: this.typed.feedback.trim() || undefined });
      this.type({ feedback: "" });
    }
  }

  act(action: Wire["action"]) {
    this.send([], action);
  }

  send(edits: Edit[], action?: Wire["action"]): boolean {
    const { store, list } = this;
    const problem = problemWith(edits, list.items.length);
    store.setError(list.key, problem);
    if (!problem && (edits.length || action)) store.post({ key: list.key, edits, action });
    return !problem;
  }

  private inDraft(change: (draft: drafts.Draft) => void) {
    if (!this.typed.draft) return;
    const draft = drafts.copyDraft(this.typed.draft);
    change(draft);
    this.type({ draft });
  }
}

/** Whether the list or a subtask of it waits for the person, or holds what they are typing. */
export const needsPerson = (store: Store, list: ListSnapshot) =>
  withSubtasks(store.snapshot.value, list).some(({ key, proposal, offer, waiting_on }) => {
    const { draft, newTodo, feedback } = store.typed(key);
    const typing = draft || newTodo || feedback || store.errors.value[key];
    return proposal || offer || waiting_on.length || typing;
  });
