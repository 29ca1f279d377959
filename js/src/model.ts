/** The transport over a Jupyter widget's model. */
import { GONE, type Listener, type Transport } from "./state/transport";
import type { Patch, Reply, Snapshot, Wire } from "./wire";
import { patched } from "./wire-patch";

interface KernelEvent {
  connect(slot: () => void): void;
  disconnect(slot: () => void): void;
}

interface Kernel {
  status: string;
  connectionStatus: string;
  isDisposed: boolean;
  statusChanged: KernelEvent;
  connectionStatusChanged: KernelEvent;
  disposed: KernelEvent;
}

export interface Model {
  get(name: "_snapshot" | "_mode"): string;
  send(message: Wire["message"]): void;
  on(event: string, callback: (message: Reply | Patch) => void): void;
  off(event: string, callback: (message: Reply | Patch) => void): void;
  widget_manager?: {
    kernel?: Kernel | null;
    get_model?(id: string): Promise<{ comm_live?: boolean } | undefined>;
  };
}

export function modelTransport(model: Model): Transport {
  const read = (): Snapshot => JSON.parse(model.get("_snapshot"));
  let latest = read();
  return {
    current: () => latest,
    send: (message) => model.send(message),
    subscribe(listener, signal) {
      const on = (event: string, callback: (message: Reply | Patch) => void) => {
        model.on(event, callback);
        signal.addEventListener("abort", () => model.off(event, callback));
      };
      const pass = (snapshot: Snapshot) => {
        latest = snapshot;
        listener.snapshot(snapshot);
      };
      // A model that was loaded from a saved notebook has no comm.
      const checkComm = () =>
        model.widget_manager
          ?.get_model?.(latest.widget)
          .then((owner) => owner?.comm_live === false && listener.connection("gone"))
          // Where the host cannot look models up, unanswered edits simply stay on their way.
          .catch(() => {});
      on("change:_snapshot", () => pass(read()));
      on("msg:custom", (message) =>
        message.type === "patch" ? pass(patched(latest, message)) : listener.reply(message),
      );
      on("comm_live_update", checkComm);
      checkComm();
      const kernel = model.widget_manager?.kernel;
      if (kernel) watchKernel(kernel, listener, signal);
    },
  };
}

function watchKernel(kernel: Kernel, listener: Listener, signal: AbortSignal) {
  const check = () => {
    if (kernel.isDisposed || GONE.includes(kernel.status)) listener.connection("gone");
    else listener.connection(kernel.connectionStatus === "connected" ? "live" : "reconnecting");
  };
  for (const source of [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed]) {
    source.connect(check);
    signal.addEventListener("abort", () => source.disconnect(check));
  }
}
