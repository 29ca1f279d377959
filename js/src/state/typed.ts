/** What the person is typing into one list, and how it passes to another. */
import type { Batch, ListSnapshot } from "../wire";
import { copyDraft, type Draft, reopen, toEdits } from "./draft";
import { readLines } from "./input";
import { type Edit, overlay, type Row } from "./rows";

export interface Typed {
  draft?: Draft;
  newTodo: string;
  feedback: string;
}

export const NOTHING_TYPED: Typed = { newTodo: "", feedback: "" };

/** What has not reached Python, in a form that another list can take over. */
export interface Unsent {
  key: number;
  edits: Edit[];
  feedback: string;
}

export const newTodoEdits = ({ newTodo }: Typed): Edit[] =>
  readLines(newTodo).map(({ text = "", status }) => ({ op: "add", text, status }));

export function unsentOf(list: ListSnapshot, batches: Batch[], typed: Typed): Unsent {
  const posted = batches.flatMap((batch) => batch.edits ?? []);
  const drafted = typed.draft ? toEdits(overlay(list, batches).rows, typed.draft) : [];
  const answers = batches.map(({ action }) => action?.op === "reject" && action.feedback);
  const feedback = [...answers, typed.feedback].filter(Boolean).join(" ");
  return { key: list.key, edits: [...posted, ...drafted, ...newTodoEdits(typed)], feedback };
}

/** `typed`, with edits that never got through opened on `rows`. */
export function withUnsent(typed: Typed, rows: Row[], { edits, feedback }: Unsent): Typed {
  let { draft } = typed;
  if (edits.length) {
    draft = { ...copyDraft(draft), only: undefined };
    reopen(draft, rows, edits);
  }
  return { ...typed, draft, feedback: `${feedback} ${typed.feedback}`.trim() };
}
