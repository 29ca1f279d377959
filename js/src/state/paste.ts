import { Editor } from "./editor";
import { sizeProblem } from "./limits";

/** Has Python's reader find the items in several lines pasted into a row, or else into New todo. */
export async function paste(before: Editor, text: string, id?: number) {
  const { store, list, editing } = before;
  const { key } = list;
  const countReading = (more: number, error?: string | null) =>
    store.notify(key, { reading: (store.notices(key).reading ?? 0) + more, error });
  const tooBig = sizeProblem(text);
  if (tooBig) return countReading(0, tooBig);
  countReading(1);
  const { read, error } = await store.ask(key, { what: "read", text });
  countReading(-1, error ?? (read?.length ? undefined : "No steps were found in that text."));

  const editor = new Editor(store, store.list(key) ?? list);
  const row = editor.rows.find((row) => row.id === id);
  const cancelled = (editing || id) && !editor.typed.draft;
  if (!read?.length || cancelled) return;
  editor.addPasted(read, text, row);
}
