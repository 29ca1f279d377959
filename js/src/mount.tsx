import { render } from "preact";
import { announceView } from "./state/storage";
import type { Store } from "./state/store";
import { App } from "./view/App";
import { isolateKeys } from "./view/keys";
import { deferDrawingDuringClicks } from "./view/presses";
import type { Host, Mode } from "./view/props";

/** Draws the store's list in `element` until `signal` aborts. */
export function mount(
  element: HTMLElement,
  store: Store,
  mode: Mode,
  signal: AbortSignal,
  host: Host = {},
) {
  const view = { key: store.storageKey };
  if (!store.readOnly) announceView(view, signal);
  isolateKeys(element, signal);
  deferDrawingDuringClicks(element, signal);
  render(<App store={store} view={view} host={{ ...host, mode }} />, element);
  signal.addEventListener("abort", () => render(null, element));
}
