import { expect, test } from "vitest";
import { problemWith } from "../src/state/limits";
import { currentRow, type Edit, overlay, type Row } from "../src/state/rows";
import { rollingWindow } from "../src/state/window";
import { age, duration } from "../src/view/words";
import { items, list, texts } from "./helpers";

test("deleted rows are shown where they were", () => {
  const { rows } = overlay(
    list({
      staged: [
        { kind: "delete", id: 7, text: "x" },
        { kind: "delete", id: 8, text: "y", after: 7 },
      ],
      proposal: {
        id: 1,
        items: items("a", "b", "c"),
        changes: [{ kind: "delete", id: 9, text: "z", after: 2 }],
      },
    }),
    [],
  );
  expect(texts(rows)).toBe("xyabzc");
  expect(currentRow(rows)?.text).toBe("a");
});

test("edits on their way are laid over the list", () => {
  const edits: Edit[] = [
    { op: "move", id: 3, before: 1 },
    { op: "add", text: "x", before: 2 },
    { op: "add", text: "y", before: 2 },
    { op: "rename", id: 1, text: "A" },
    { op: "bring_back", id: 5 },
  ];
  const batch = { type: "batch" as const, client: "c", seq: 1, key: 0, edits };
  const { rows, marks } = overlay(list({ dropped: [{ id: 5, text: "e" }] }), [batch]);
  expect(texts(rows)).toBe("cAxybe");
  expect(texts(rows.filter((row) => marks.get(row.id)?.state !== "sending"))).toBe("b");
});

test.each([1, 2, 3, 8])("a window of %i holds the current row and counts the rest", (size) => {
  for (let done = 0; done < 12; done++) {
    const rows = items(..."abcdefghijkl").map(
      (row): Row => (row.id > done ? row : { ...row, status: "completed" }),
    );
    const { earlier, shown, later } = rollingWindow(rows, size, () => false);
    expect(shown).toHaveLength(size);
    expect(shown).toContain(rows[done]);
    expect([...earlier, ...shown, ...later]).toEqual(rows);
  }
});

test("limits count as Python does", () => {
  const add = (text: string): Edit[] => [{ op: "add", text }];
  expect(problemWith(add("😀".repeat(2000)), 9999)).toBeUndefined();
  expect(problemWith(add("x".repeat(2001)), 0)).toContain("2,000 characters");
  expect(problemWith(add("x"), 10_000)).toContain("10,000 items");
  expect(
    problemWith(
      Array(3000)
        .fill(add("x".repeat(2000)))
        .flat(),
      0,
    ),
  ).toContain("4 MB");
});

test("times", () => {
  expect([5, 65, 3700, 90_000].map(duration)).toEqual(["5s", "1m 5s", "1h 1m", "1d 1h"]);
  expect([5, 65, 3700].map(age)).toEqual(["<1m ago", "1m ago", "1h ago"]);
});
