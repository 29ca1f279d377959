import type { Editor } from "../state/editor";
import type { Row } from "../state/rows";
import type { Focus } from "./hooks";

/** What each part of a list is drawn from. */
export interface PartProps {
  editor: Editor;
  focus: Focus;
}

export interface LineProps extends PartProps {
  row: Row;
}
