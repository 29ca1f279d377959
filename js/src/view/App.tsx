import { useLayoutEffect } from "preact/hooks";
import { Editor, needsPerson } from "../state/editor";
import type { View } from "../state/storage";
import type { Store } from "../state/store";
import { useRedraw, useRedrawAt } from "./hooks";
import { List } from "./List";
import { ConnectionNotice, Leftovers } from "./notices";
import type { ListProps } from "./props";
import { Summary } from "./Summary";
import { runOf } from "./steering";
import { classes } from "./words";

interface Props extends Pick<ListProps, "host"> {
  store: Store;
  view: View;
}

export function App({ store, view, host }: Props) {
  const redraw = useRedraw();
  useLayoutEffect(() => {
    const onChange = () => redraw();
    store.addEventListener("change", onChange);
    return () => store.removeEventListener("change", onChange);
  }, [store]);
  const { busy } = store;
  const { show, widget, busy_until } = store.snapshot;
  useRedrawAt(busy ? busy_until : undefined, store.now);

  const list = store.list(0);
  if (!list) return null;
  const editor = new Editor(store, list);
  const shown = show || list.paused || needsPerson(store, list);
  const run = runOf(editor);
  const working = busy && run !== "Paused" && run !== "Stopped";
  return (
    <>
      <div
        class={classes(`tw-root tw-in-${host.mode}`, working && "tw-busy", run && "tw-steered")}
        data-widget={host.mode === "cell" ? widget : undefined}
      >
        {shown &&
          (host.mode === "summary" ? (
            <Summary editor={editor} host={host} />
          ) : (
            // Any click keeps the focus here. On the cell, typing would run the notebook's shortcuts.
            <div class="tw-card" tabIndex={-1}>
              <List editor={editor} host={host} />
              <div aria-live="polite">
                <ConnectionNotice store={store} />
                <Leftovers store={store} view={view} />
              </div>
            </div>
          ))}
      </div>
      {/* Python displays a copy for saved notebooks, wherever the host puts it. */}
      {host.mode === "cell" && <style>{`.tw-saved-${CSS.escape(widget)}{display:none}`}</style>}
    </>
  );
}
