import { createContext } from "preact";

/** A cell's output, its one read-only line, or a narrow sidebar that scrolls by itself. */
export type Mode = "cell" | "summary" | "panel";

/** What the page around the view can do for it. */
export interface Host {
  /** Scrolls to the notebook cell with this id. Without it, cells are named but not linked. */
  revealCell?(id: string): void;
}

export const HostContext = createContext<Host & { mode: Mode }>({ mode: "cell" });
