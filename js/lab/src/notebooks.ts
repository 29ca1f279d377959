/** The source of the lists that live in notebooks' kernels. */
import type { JupyterFrontEnd, JupyterFrontEndPlugin } from "@jupyterlab/application";
import type { ICodeCellModel } from "@jupyterlab/cells";
import { INotebookTracker, type NotebookPanel } from "@jupyterlab/notebook";
import { KernelMessage } from "@jupyterlab/services";
import type { JSONObject } from "@lumino/coreutils";
import { copyOf, refreshCopies, writeCopy } from "./copies";
import { watchKernel } from "./kernel";
import { listen } from "./listen";
import { Lists } from "./lists";
import { showsWithin } from "./sight";
import type { ListTransport } from "./transport";

type Context = NotebookPanel["context"];

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";

const nameOf = (context: Context) => context.localPath.split("/").at(-1) ?? "";

function activate({ shell }: JupyterFrontEnd, lists: Lists, tracker: INotebookTracker) {
  const followed = new WeakSet<Context>();
  const add = (panel: NotebookPanel) => {
    panel.node.addEventListener("todo-widget:reveal-cell", (event) =>
      revealCell(panel, (event as CustomEvent<string>).detail),
    );
    // Several views of one notebook share a context.
    if (!followed.has(panel.context)) follow(panel.context, shell, lists, tracker);
    followed.add(panel.context);
  };
  tracker.forEach(add);
  tracker.widgetAdded.connect((_, panel) => add(panel));
  // The view in a cell links to cells only where this is set.
  document.body.dataset.todoWidgetLab = "true";
}

function follow(
  context: Context,
  shell: JupyterFrontEnd.IShell,
  lists: Lists,
  tracker: INotebookTracker,
) {
  const { sessionContext, model } = context;
  const open = new AbortController();
  const transports = new Set<ListTransport>();
  const panels = () => tracker.filter((panel) => panel.context === context);
  const label = () => {
    const name = nameOf(context);
    const twin = tracker.find((it) => it.context !== context && nameOf(it.context) === name);
    return twin ? context.path : name;
  };
  const bringToFront = () => {
    const panel = panels().find((panel) => panel.isVisible) ?? panels()[0];
    if (panel) shell.activateById(panel.id);
    return panel;
  };
  const refresh = (transport: ListTransport) => refreshCopies(model, transport);

  const found = (transport: ListTransport) => {
    const { signal } = transport.lifetime;
    const { widget, version } = transport.current();
    transports.add(transport);
    signal.addEventListener("abort", () => transports.delete(transport));
    lists.add({
      transport,
      label,
      showEmpty: true,
      isCurrent: () => panels().some((panel) => panel === shell.currentWidget),
      reveal: bringToFront,
      isInSight: () => panels().some((panel) => showsList(panel, widget)),
      revealCell: (id: string) => {
        const panel = bringToFront();
        if (panel) revealCell(panel, id);
      },
    });
    // The list is older than this page, so the file's copy may be behind it.
    if (version > 1) context.ready.then(() => (signal.aborted ? undefined : refresh(transport)));
  };

  let kernelLifetime = new AbortController();
  const watch = () => {
    kernelLifetime.abort();
    kernelLifetime = new AbortController();
    const kernel = sessionContext.session?.kernel;
    if (kernel) watchKernel(kernel, found, kernelLifetime.signal);
  };
  watch();
  listen(sessionContext.kernelChanged, open.signal, watch);
  listen(context.pathChanged, open.signal, () => lists.refresh());
  listen(sessionContext.iopubMessage, open.signal, (message) => {
    if (KernelMessage.isUpdateDisplayDataMsg(message)) {
      const copy = copyOf(message.content.metadata ?? {});
      if (copy) writeCopy(model, copy, message.content.data as JSONObject);
    } else if (KernelMessage.isDisplayDataMsg(message) && copyOf(message.content.metadata ?? {})) {
      lists.refresh();
    }
  });
  listen(context.disposed, open.signal, () => {
    kernelLifetime.abort();
    open.abort();
  });

  // JupyterLab's own signal of a save cannot wait for the kernel.
  const save = context.save.bind(context);
  context.save = async () => {
    if (transports.size) await Promise.allSettled([...transports].map(refresh));
    return save();
  };
}

function showsList({ content, isVisible }: NotebookPanel, widget: string) {
  if (!isVisible) return false;
  const views = [...content.node.querySelectorAll(`.tw-root[data-widget="${widget}"]`)];
  if (views.length) return views.some((view) => showsWithin(view, content.node));
  // A list that has only just been displayed has no view yet.
  return content.widgets.some(({ model, node }) => {
    if (model.type !== "code" || !node.isConnected) return false;
    const { outputs } = model as ICodeCellModel;
    const views = Array.from({ length: outputs.length }, (_, at) => outputs.get(at).data);
    const holdsList = views.some((data) => (data[WIDGET_VIEW] as JSONObject)?.model_id === widget);
    return holdsList && showsWithin(node, content.node);
  });
}

function revealCell({ content }: NotebookPanel, id: string) {
  const index = content.widgets.findIndex((cell) => cell.model.id === id);
  if (index < 0) return;
  content.activeCellIndex = index;
  content.deselectAll();
  content.scrollToItem(index, "start");
}

const plugin: JupyterFrontEndPlugin<void> = {
  id: "todo-widget:notebooks",
  description: "Finds the todo lists of the open notebooks, and keeps their saved copies current.",
  autoStart: true,
  requires: [Lists.token, INotebookTracker],
  activate,
};

export default plugin;
