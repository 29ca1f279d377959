/**
 * Keeps each list's saved copy current. Python updates it by display id, which JupyterLab follows
 * only in the page that ran the cell, and only until that page is reloaded.
 */
import type { ICodeCellModel } from "@jupyterlab/cells";
import type { INotebookModel } from "@jupyterlab/notebook";
import { JSONExt, type JSONObject, UUID } from "@lumino/coreutils";
import type { Reply } from "../../src/wire";
import type { ListTransport } from "./transport";

const METADATA_KEY = "todo-widget";
/** A kernel that cannot answer during its cell has already sent all but its latest change. */
const PATIENCE_MS = 1500;

/** The id of the copy that an output holds. */
export const copyOf = (metadata: Readonly<Record<string, unknown>>) =>
  (metadata[METADATA_KEY] as { copy?: string } | undefined)?.copy;

export function writeCopy(notebook: INotebookModel, id: string, data: JSONObject) {
  if (notebook.readOnly) return;
  for (const cell of notebook.cells) {
    if (cell.type !== "code") continue;
    const { outputs } = cell as ICodeCellModel;
    for (let index = 0; index < outputs.length; index++) {
      const output = outputs.get(index);
      if (copyOf(output.metadata) !== id || JSONExt.deepEqual(output.data, data)) continue;
      outputs.set(index, { ...output.toJSON(), data });
    }
  }
}

/** Asks Python for the copies, which then hold every edit that was sent before. */
export function refreshCopies(notebook: INotebookModel, transport: ListTransport) {
  return new Promise<void>((resolve) => {
    const id = UUID.uuid4();
    const answered = new AbortController();
    const timeout = AbortSignal.timeout(PATIENCE_MS);
    const signal = AbortSignal.any([answered.signal, transport.lifetime.signal, timeout]);
    signal.addEventListener("abort", () => resolve());
    const reply = (reply: Reply) => {
      if (reply.id !== id) return;
      for (const [copy, data] of Object.entries(reply.copies ?? {}))
        writeCopy(notebook, copy, data);
      answered.abort();
    };
    transport.subscribe({ reply, snapshot() {}, connection() {} }, signal);
    transport.send({ type: "copies", id });
  });
}
