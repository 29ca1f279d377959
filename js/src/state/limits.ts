/** The limits on what the person types. Python checks them all again. */
import { type Edit, typedIn } from "./rows";

const MAX_TEXT_LENGTH = 2000;
const MAX_ITEMS = 10_000;
const MAX_BYTES = 4 * 1024 * 1024;

/** Python counts code points. */
export const isTooLong = (text: string) =>
  text.length > MAX_TEXT_LENGTH && [...text.trim()].length > MAX_TEXT_LENGTH;

export const sizeProblem = (content: unknown) =>
  new Blob([JSON.stringify(content)]).size > MAX_BYTES
    ? "At most 4 MB can be sent at once."
    : undefined;

/** Why these edits to a list of `count` items, and these words, cannot be sent. */
export function problemWith(edits: Edit[], count: number, words = ""): string | undefined {
  const number = (op: Edit["op"]) => edits.filter((edit) => edit.op === op).length;
  const long = [...edits.flatMap(typedIn), words].find(isTooLong);
  if (long) return `A text holds at most 2,000 characters. Shorten “${long.slice(0, 30)}…”.`;
  if (count + number("add") - number("delete") > MAX_ITEMS) {
    return "A list holds at most 10,000 items.";
  }
  return sizeProblem(edits);
}
