import { expect, test } from "vitest";
import {
  add,
  change,
  draftRows,
  move,
  newDraft,
  paste,
  reopen,
  toEdits,
  undo,
} from "../src/state/draft";
import type { Edit, Row } from "../src/state/rows";
import { at, items, texts } from "./helpers";

const live = items("a", "b", "c", "d");

/** Python's reading of a batch, written the slow and obvious way. */
function carryOut(start: Row[], edits: Edit[]): Row[] {
  const rows = start.map((row) => ({ ...row }));
  const index = (id?: number | null) => (id ? rows.findIndex((row) => row.id === id) : rows.length);
  for (const edit of edits) {
    if (edit.op === "add") rows.splice(index(edit.before), 0, { id: 0, text: edit.text });
    else if (edit.op === "rename") at(rows, index(edit.id)).text = edit.text;
    else {
      const taken = rows.splice(index(edit.id), 1);
      if (edit.op === "move") rows.splice(index(edit.before), 0, ...taken);
    }
  }
  return rows;
}

test("after any edits, the batch gives the list that the person saw", () => {
  let seed = 1;
  const below = (limit: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  for (let round = 0; round < 2000; round++) {
    const draft = newDraft();
    const seen = () => draftRows(live, draft).filter((row) => !row.removed);
    let expected = live.map((row) => row.text);
    for (let step = 0; step < 8 && expected.length; step++) {
      const [rows, kind, text] = [seen(), below(4), `<${step}>`];
      const [from, to] = [below(rows.length), below(rows.length)];
      const row = at(rows, from);
      if (kind === 0) add(draft, { text }, row.id);
      if (kind === 1) change(draft, rows, row, { text });
      if (kind === 2) change(draft, rows, row, { removed: true });
      if (kind === 3) move(draft, rows, row, to);
      expected = expected.toSpliced(from, kind ? 1 : 0, ...(kind < 2 ? [text] : []));
      if (kind === 3) expected.splice(to, 0, row.text);
      expect(texts(seen())).toBe(expected.join(""));
    }
    expect(texts(carryOut(live, toEdits(live, draft)))).toBe(expected.join(""));
  }
});

test("only changed fields are sent, so the agent's changes hold", () => {
  const draft = newDraft();
  change(draft, live, at(live, 0), { text: " A " });
  const later: Row[] = live.map((row) => ({ ...row, status: "completed", agent_note: "n" }));
  expect(draftRows(later, draft)[0]).toMatchObject({ text: " A ", status: "completed" });
  expect(toEdits(later, draft)).toEqual([{ op: "rename", id: 1, text: "A" }]);
});

test("changes that were undone send nothing", () => {
  const draft = newDraft();
  change(draft, live, at(live, 0), { text: "x", user_note: "x", status: "blocked" });
  change(draft, live, at(live, 0), { text: "a", user_note: "", status: "pending" });
  move(draft, live, at(live, 1), 3);
  move(draft, draftRows(live, draft), at(live, 1), 1);
  add(draft, { text: " " });
  expect(toEdits(live, draft)).toEqual([]);
});

test("an emptied text deletes its item", () => {
  const draft = newDraft();
  change(draft, live, at(live, 1), { text: "" });
  expect(toEdits(live, draft)).toEqual([{ op: "delete", id: 2 }]);
});

test("a row that the agent drops is saved in the place where it is shown", () => {
  const draft = newDraft();
  change(draft, live, at(live, 1), { text: "B" });
  add(draft, { text: "x" }, 2);
  const later = live.filter((row) => row.id !== 2);
  expect(texts(draftRows(later, draft))).toBe("axBcd");
  expect(toEdits(later, draft)).toEqual([
    { op: "move", id: 2, before: 3, section: "" },
    { op: "add", text: "x", before: 2, section: "" },
    { op: "rename", id: 2, text: "B" },
  ]);
});

test("a dropped row comes back if it was moved, and not if it was only looked at", () => {
  const draft = newDraft();
  change(draft, live, at(live, 1));
  move(draft, live, at(live, 3), 0);
  const later = live.filter((row) => row.id % 2);
  expect(toEdits(later, draft)).toEqual([{ op: "move", id: 4, before: 1, section: "" }]);
});

test("a changed row of a withdrawn proposal is saved as a new item", () => {
  const proposed: Row[] = [...live, ...[5, 6].map((id) => ({ id, text: "p", provisional: true }))];
  const draft = newDraft();
  change(draft, proposed, at(proposed, 4), { text: "mine" });
  change(draft, proposed, at(proposed, 5));
  expect(toEdits(proposed, draft)).toEqual([{ op: "rename", id: 5, text: "mine" }]);
  expect(toEdits(live, draft)).toEqual([{ op: "add", text: "mine", section: "" }]);
});

test("reopened edits are the same edits", () => {
  const edits: Edit[] = [
    { op: "move", id: 4, before: 1, section: "" },
    { op: "add", text: "x", status: "blocked", note: "why", before: 2, section: "" },
    { op: "rename", id: 1, text: "A" },
    { op: "set_note", id: 2, note: "n" },
    { op: "delete", id: 3 },
  ];
  const draft = newDraft();
  reopen(draft, live, edits);
  expect(toEdits(live, draft)).toEqual(edits);
});

test("text typed for an unknown item reopens as a new row", () => {
  const draft = newDraft();
  reopen(draft, live, [
    { op: "rename", id: 9, text: "x" },
    { op: "delete", id: 8 },
  ]);
  expect(toEdits(live, draft)).toEqual([{ op: "add", text: "x", section: "" }]);
});

test("a row that only crosses a heading is saved in its new section", () => {
  const sectioned = live.map((row) => ({ ...row, section: row.id < 3 ? "One" : "Two" }));
  const draft = newDraft();
  move(draft, sectioned, at(sectioned, 1), 1, "Two");
  expect(toEdits(sectioned, draft)).toEqual([{ op: "move", id: 2, before: 3, section: "Two" }]);
});

test.each([
  ["b!\nx", ["b!", "x"], "ab!xcd"],
  ["x\nb", ["x", "b"], "axbcd"],
  ["x\ny", ["x", "y"], "axycd"],
  ["b\n- [ ] x", ["x"], "abxcd"],
])("pasting %j into a row keeps that row, and can be undone", (pasted, read, expected) => {
  const draft = newDraft();
  const seen = () => draftRows(live, draft).filter((row) => !row.removed);
  paste(
    draft,
    live,
    items(...read).map(({ text }) => ({ text })),
    pasted,
    at(live, 1),
  );
  expect(texts(seen())).toBe(expected);
  change(draft, seen(), at(seen(), -1), { text: "typed later" });
  undo(draft);
  expect(toEdits(live, draft)).toEqual([{ op: "rename", id: 4, text: "typed later" }]);
});
