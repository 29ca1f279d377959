import type { Reply, Snapshot, Wire } from "../wire";

/** "gone" is final: nothing sent will ever be answered. */
export type Connection = "live" | "reconnecting" | "gone";

/** The statuses of a kernel whose lists are gone. */
export const GONE = ["restarting", "autorestarting", "terminating", "dead"];

export interface Listener {
  snapshot(snapshot: Snapshot): void;
  /** Replies to other tabs' requests may be passed on too. */
  reply(reply: Reply): void;
  connection(state: Connection): void;
}

/** How a store reaches its list. It may lose or repeat messages: the store sends them again. */
export interface Transport {
  current(): Snapshot;
  /** Calls the listener until `signal` aborts. */
  subscribe(listener: Listener, signal: AbortSignal): void;
  /** Throws if the other side has gone for good. */
  send(message: Wire["message"]): void;
}
