/** Reading and checking what the person types. Python checks it all again. */
import type { Status } from "../wire";
import type { Fields } from "./draft";
import { type Edit, typedIn } from "./rows";

export const MAX_TEXT_LENGTH = 2000;
const MAX_ITEMS = 10_000;
const MAX_BATCH_BYTES = 4 * 1024 * 1024;

const LINE = /^(?:(?:[-*+•]|\d+[.)])\s+)?(?:\[([ xX✓~/!s-]?)\](?:\s+|$))?(.*)$/su;
const BOXES: Record<string, Status> = {
  x: "completed",
  "✓": "completed",
  "-": "in_progress",
  "~": "in_progress",
  "/": "in_progress",
  "!": "blocked",
  s: "skipped",
};

/** One item a line. Lines of a pasted list lose their bullets, and their boxes give the status. */
export function readLines(typed: string): Fields[] {
  const lines = typed.split(/[\r\n]+/).flatMap((line) => line.trim() || []);
  if (!typed.includes("\n")) return lines.map((text) => ({ text }));
  return lines.flatMap((line) => {
    const [, box = "", text] = LINE.exec(line) ?? [];
    return text ? { text, status: BOXES[box.toLowerCase()] } : [];
  });
}

/** Python counts code points. */
export const isTooLong = (text: string) =>
  text.length > MAX_TEXT_LENGTH && [...text.trim()].length > MAX_TEXT_LENGTH;

/** Why these edits to a list of `count` items cannot be saved. */
export function problemWith(edits: Edit[], count: number): string | undefined {
  const number = (op: Edit["op"]) => edits.filter((edit) => edit.op === op).length;
  const long = edits.flatMap(typedIn).find(isTooLong);
  if (long)
    return `A text or note holds at most 2,000 characters. Shorten “${long.slice(0, 30)}…”.`;
  if (count + number("add") - number("delete") > MAX_ITEMS) {
    return "A list holds at most 10,000 items.";
  }
  if (new Blob([JSON.stringify(edits)]).size > MAX_BATCH_BYTES) {
    return "At most 4 MB can be saved at once.";
  }
}
