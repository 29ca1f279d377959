import { useContext } from "preact/hooks";
import { Editor, needsPerson } from "../state/editor";
import type { View } from "../state/storage";
import type { Store } from "../state/store";
import { useRedrawAt } from "./hooks";
import { HostContext } from "./host";
import { List } from "./List";
import { ConnectionNotice, Leftovers } from "./notices";
import { Summary } from "./Summary";
import { classes } from "./words";

export function App({ store, view }: { store: Store; view: View }) {
  const { mode } = useContext(HostContext);
  const { busy } = store;
  const snapshot = store.snapshot.value;
  useRedrawAt(busy ? snapshot.busy_until : undefined, store.now);

  const list = store.list(0);
  const editor = list && new Editor(store, list);
  const shown = editor && (snapshot.show || needsPerson(store, editor.list));
  return (
    <div class={classes("tw-root", `tw-in-${mode}`, busy && "tw-busy")}>
      {shown && store.readOnly && <Summary editor={editor} />}
      {shown && !store.readOnly && (
        // Any click keeps the focus here. On the cell, typing would run the notebook's shortcuts.
        <div class="tw-card" tabIndex={-1}>
          <List editor={editor} />
          <div aria-live="polite">
            <ConnectionNotice store={store} />
            <Leftovers store={store} view={view} />
          </div>
        </div>
      )}
    </div>
  );
}
