/** What the person is typing into one list, and how it passes to another. */
import type { Batch, ListSnapshot } from "../wire";
import { copyDraft, type Draft, reopen, toEdits } from "./draft";
import { type Edit, lastSection, overlay, type Row, wordsIn } from "./rows";

/** The boxes whose words go to the agent as they are. */
export const BOXES = ["message", "feedback", "answer", "comment"] as const;
export type Box = (typeof BOXES)[number];

export interface Typed extends Partial<Record<Box | "newTodo", string>> {
  draft?: Draft;
  /** The row under which the comment box is open. */
  commenting?: { op: "reply" | "redo"; id: number };
}

/** What has not reached Python, in a form that another list can take over. */
export interface Unsent {
  key: number;
  edits: Edit[];
  words: string;
}

export const isTyping = (typed: Typed) =>
  typed.draft || typed.newTodo || BOXES.some((box) => typed[box]);

export const joinLines = (texts: (string | undefined)[]) => texts.filter(Boolean).join("\n");

export function newTodoEdits({ newTodo }: Typed, rows: Row[]): Edit[] {
  const text = newTodo?.trim();
  return text ? [{ op: "add", text, section: lastSection(rows) }] : [];
}

export function unsentOf(list: ListSnapshot, batches: Batch[], typed: Typed): Unsent {
  const posted = batches.flatMap((batch) => batch.edits ?? []);
  const drafted = typed.draft ? toEdits(overlay(list, batches).rows, typed.draft) : [];
  return {
    key: list.key,
    edits: [...posted, ...drafted, ...newTodoEdits(typed, list.items)],
    words: joinLines([
      ...batches.map(({ action }) => wordsIn(action)),
      ...BOXES.map((box) => typed[box]),
    ]),
  };
}

/** `typed`, with edits that never got through opened on `rows`. */
export function withEdits(typed: Typed, rows: Row[], edits: Edit[]): Typed {
  if (!edits.length) return typed;
  const draft = { ...copyDraft(typed.draft), only: undefined };
  reopen(draft, rows, edits);
  return { ...typed, draft };
}
