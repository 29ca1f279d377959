import type { Editor } from "../state/editor";
import type { Row } from "../state/rows";
import type { Focus } from "./focus";

/** A cell's output, its one read-only line, or a narrow sidebar that scrolls by itself. */
export type Mode = "cell" | "summary" | "panel";

/** What the page around the view can do for it. */
export interface Host {
  /** Scrolls to the notebook cell with this id. Without it, cells are named but not linked. */
  revealCell?(id: string): void;
}

export interface ListProps {
  editor: Editor;
  host: Host & { mode: Mode };
}

/** What each part of a list is drawn from. */
export interface PartProps {
  editor: Editor;
  focus: Focus;
}

export interface LineProps extends PartProps, ListProps {
  row: Row;
}
