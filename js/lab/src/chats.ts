/** The source of the lists that the server keeps, one for each open Jupyter AI chat. */
import type { JupyterFrontEnd, JupyterFrontEndPlugin } from "@jupyterlab/application";
import { PageConfig, URLExt } from "@jupyterlab/coreutils";
import { INotebookTracker } from "@jupyterlab/notebook";
import type { ISignal } from "@lumino/signaling";
import type { Widget } from "@lumino/widgets";
import type { Connection } from "../../src/state/transport";
import type { Reply, Snapshot, Wire } from "../../src/wire";
import { Lists } from "./lists";
import { ListTransport } from "./transport";

/** todo_widget/server/handler.py sends these. */
type Frame =
  | { chats: Record<string, string> }
  | { chat: string; snapshot: Snapshot }
  | { chat: string; reply: Reply };

type DocumentView = Widget & { context?: { path: string } };

/** Jupyter AI's. It is not imported, since it may not be installed. */
type SidePanel = Widget & {
  current?: { model: { name: string } };
  chatOpened?: ISignal<unknown, unknown>;
  visibilityChanged?: ISignal<unknown, unknown>;
};

const SIDE_PANEL = "JupyterlabChat:sidepanel";
const LONGEST_RETRY_MS = 15_000;
/** A socket that has never opened was probably refused, which waiting does not mend. */
const FIRST_TRIES = 4;

function activate(app: JupyterFrontEnd, lists: Lists, notebooks: INotebookTracker) {
  // Only a server that has both our extension and a Jupyter AI that fits names the route.
  const route = PageConfig.getOption("todoWidgetChats");
  if (!route) return;
  const transports = new Map<string, ListTransport>();
  let paths: Record<string, string> = {};

  const remove = (chat: string) => {
    transports.get(chat)?.tell((listener) => listener.connection("gone"));
    transports.get(chat)?.lifetime.abort();
    transports.delete(chat);
  };

  const add = (chat: string, snapshot: Snapshot) => {
    remove(chat);
    const transport = new ListTransport(snapshot, (message) => send({ chat, message }));
    transports.set(chat, transport);
    const path = () => paths[chat] ?? "";
    lists.add({
      transport,
      // In full, since every folder's first chat has the same name.
      label: path,
      isCurrent: () => chatsInFront(app).includes(path()),
      reveal: () => revealChat(app, path()),
      revealCell: (id: string) => revealCell(app, notebooks, id),
    });
  };

  const receive = (frame: Frame) => {
    if ("chats" in frame) {
      paths = frame.chats;
      for (const chat of transports.keys()) if (!(chat in paths)) remove(chat);
      return lists.refresh();
    }
    const transport = transports.get(frame.chat);
    if ("reply" in frame) {
      transport?.tell((listener) => listener.reply(frame.reply));
    } else if (transport?.current().widget === frame.snapshot.widget) {
      transport.show(frame.snapshot);
    } else if (frame.chat in paths) {
      add(frame.chat, frame.snapshot);
    }
  };

  const send = connect(app, route, receive, (connection) => {
    for (const transport of transports.values()) transport.tell((it) => it.connection(connection));
  });

  app.restored.then(() => {
    const side = sidePanel(app);
    side?.chatOpened?.connect(() => lists.refresh());
    side?.visibilityChanged?.connect(() => lists.refresh());
  });
}

/** Keeps a websocket open, and returns its `send`. While it is down, messages are dropped. */
function connect(
  { serviceManager }: JupyterFrontEnd,
  route: string,
  receive: (frame: Frame) => void,
  changed: (connection: Connection) => void,
) {
  const { wsUrl, token, appendToken, WebSocket } = serviceManager.serverSettings;
  const query = appendToken && token ? URLExt.objectToQueryString({ token }) : "";
  let socket: WebSocket;
  let failures = 0;
  let hasOpened = false;
  const open = () => {
    socket = new WebSocket(URLExt.join(wsUrl, route) + query);
    socket.onmessage = ({ data }) => receive(JSON.parse(data));
    socket.onopen = () => {
      hasOpened = true;
      failures = 0;
      changed("live");
    };
    socket.onclose = () => {
      changed("reconnecting");
      failures += 1;
      if (!hasOpened && failures >= FIRST_TRIES) return;
      setTimeout(open, Math.min(250 * 2 ** failures, LONGEST_RETRY_MS));
    };
  };
  open();
  return (frame: { chat: string; message: Wire["message"] }) => {
    if (socket.readyState === socket.OPEN) socket.send(JSON.stringify(frame));
  };
}

function sidePanel({ shell }: JupyterFrontEnd): SidePanel | undefined {
  return [...shell.widgets("left"), ...shell.widgets("right")].find(({ id }) => id === SIDE_PANEL);
}

function chatsInFront(app: JupyterFrontEnd) {
  const main: DocumentView | null = app.shell.currentWidget;
  const side = sidePanel(app);
  return [main?.context?.path, side?.isVisible ? side.current?.model.name : undefined];
}

function revealChat(app: JupyterFrontEnd, filepath: string) {
  const documents: DocumentView[] = [...app.shell.widgets("main")];
  const inSidePanel = !documents.some(({ context }) => context?.path === filepath);
  app.commands.execute("jupyterlab-chat:open", { filepath, inSidePanel });
}

/** A chat's agent can run cells in any notebook. */
function revealCell({ shell }: JupyterFrontEnd, notebooks: INotebookTracker, id: string) {
  const panel = notebooks.find(({ content }) => content.widgets.some((it) => it.model.id === id));
  if (!panel) return;
  shell.activateById(panel.id);
  panel.node.dispatchEvent(new CustomEvent("todo-widget:reveal-cell", { detail: id }));
}

const plugin: JupyterFrontEndPlugin<void> = {
  id: "todo-widget:chats",
  description: "Finds the plans of Jupyter AI's open chats.",
  autoStart: true,
  requires: [Lists.token, INotebookTracker],
  activate,
};

export default plugin;
