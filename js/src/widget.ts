/** The module that anywidget loads. */
import { type Model, modelTransport } from "./model";
import { mount } from "./mount";
import { Store } from "./state/store";
import type { Host } from "./view/props";

interface Context {
  model: Model;
  el: HTMLElement;
}

/** Not every host passes an AbortSignal, but each calls the function that a hook returns. */
function untilCleanup(start: (signal: AbortSignal) => void) {
  const lifetime = new AbortController();
  start(lifetime.signal);
  return () => lifetime.abort();
}

/** Our JupyterLab extension marks the page, and then listens for this event. */
const hostOf = (element: HTMLElement): Host =>
  "todoWidgetLab" in document.body.dataset
    ? {
        revealCell: (detail) =>
          element.dispatchEvent(
            new CustomEvent("todo-widget:reveal-cell", { detail, bubbles: true }),
          ),
      }
    : {};

// A factory, since some hosts share one module among widgets.
export default () => {
  let store: Store;
  return {
    initialize: ({ model }: Context) =>
      untilCleanup((signal) => {
        const readOnly = model.get("_mode") === "summary";
        store = new Store(modelTransport(model), signal, { readOnly });
      }),
    render: ({ el }: Context) =>
      untilCleanup((signal) =>
        mount(el, store, store.readOnly ? "summary" : "cell", signal, hostOf(el)),
      ),
  };
};
