/** Finds a kernel's lists in the messages that it sends to their widgets, displayed or not. */
import { type Kernel, KernelMessage } from "@jupyterlab/services";
import type { JSONObject } from "@lumino/coreutils";
import { GONE } from "../../src/state/transport";
import type { Patch, Reply, Wire } from "../../src/wire";
import { patched } from "../../src/wire-patch";
import { listen } from "./listen";
import { ListTransport } from "./transport";

/** What ipywidgets puts in a comm message. */
interface WidgetMessage {
  method?: string;
  content?: Reply | Patch;
  state?: { _snapshot?: unknown };
  /** Every widget, for a page that has just loaded. */
  states?: Record<string, WidgetMessage>;
}

function send(kernel: Kernel.IKernelConnection, widget: string, content: Wire["message"]) {
  const message = KernelMessage.createMessage<KernelMessage.ICommMsgMsg<"shell">>({
    msgType: "comm_msg",
    channel: "shell",
    session: kernel.clientId,
    content: {
      comm_id: widget,
      data: { method: "custom", content: content as unknown as JSONObject },
    },
  });
  // A message that Python takes during a cell gets no idle status, so the future would stay.
  kernel.sendShellMessage(message).dispose();
}

/** Calls `found` with each list. Its lifetime ends with its widget, the kernel or `signal`. */
export function watchKernel(
  kernel: Kernel.IKernelConnection,
  found: (transport: ListTransport) => void,
  signal: AbortSignal,
) {
  const transports = new Map<string, ListTransport>();
  const end = (id: string) => {
    transports.get(id)?.lifetime.abort();
    transports.delete(id);
  };
  const endAll = () => [...transports.keys()].forEach(end);

  const take = (id: string, { method, content, state, states = {} }: WidgetMessage) => {
    const known = transports.get(id);
    const text = state?._snapshot;
    // This leaves out other libraries' widgets, summaries, and other releases' formats.
    if (typeof text === "string" && text.startsWith(`{"wire":2,"widget":"${id}"`)) {
      if (known) return known.show(JSON.parse(text));
      const transport = new ListTransport(JSON.parse(text), (content) => send(kernel, id, content));
      transports.set(id, transport);
      found(transport);
    } else if (method === "custom" && content?.type === "reply") {
      known?.tell((listener) => listener.reply(content));
    } else if (method === "custom" && content?.type === "patch") {
      known?.show(patched(known.current(), content));
    } else if (method === "update_states") {
      for (const [each, widget] of Object.entries(states)) take(each, widget);
    }
  };

  listen(kernel.iopubMessage, signal, (message) => {
    if (KernelMessage.isCommCloseMsg(message)) end(message.content.comm_id);
    else if (KernelMessage.isCommMsgMsg(message) || KernelMessage.isCommOpenMsg(message)) {
      take(message.content.comm_id, (message.content.data ?? {}) as WidgetMessage);
    }
  });
  listen(kernel.statusChanged, signal, (status) => GONE.includes(status) && endAll());
  listen(kernel.connectionStatusChanged, signal, (status) => {
    for (const transport of transports.values()) {
      transport.tell((it) => it.connection(status === "connected" ? "live" : "reconnecting"));
    }
  });
  listen(kernel.disposed, signal, endAll);
  signal.addEventListener("abort", endAll);
}
