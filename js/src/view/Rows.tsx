import type { ComponentType } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Editor, needsPerson } from "../state/editor";
import { countBlocked, currentRow, keepStruckOut, type Row } from "../state/rows";
import { withSubtasks } from "../state/status";
import { rollingWindow, type Side } from "../state/window";
import type { ListSnapshot } from "../wire";
import { Button } from "./controls";
import { useDrag } from "./drag";
import { EditLine } from "./EditLine";
import type { Focus } from "./hooks";
import { Line } from "./Line";
import { Scroller, scrollToRow } from "./Scroller";
import { classes, number } from "./words";

interface Props {
  editor: Editor;
  focus: Focus;
  open: boolean;
  /** Shows every row, with no rolling window. */
  whole?: boolean;
  /** Draws a subtask. */
  List: ComponentType<{ editor: Editor }>;
}

/** In pixels, a row of one line, as in rows.css. */
const LINE_HEIGHT = 26;
const EDIT_LINE_HEIGHT = 30;

export function Rows({ editor, focus, open, whole, List }: Props) {
  const { store, list, editing, marks, subtasks } = editor;
  const snapshot = store.snapshot.value;
  const drawSubtask = (it: ListSnapshot) => <List key={it.key} editor={new Editor(store, it)} />;
  const inUse = subtasks.filter((it) => needsPerson(store, it)).map((it) => it.parent_item);
  // A subtask that moved to another place would lose the caret.
  const lastRows = useRef(editor.rows);
  const rows = keepStruckOut(editor.rows, lastRows.current, inUse);
  lastRows.current = rows;
  const [unfolded, setUnfolded] = useState({ earlier: false, later: false });
  const box = useRef<HTMLDivElement>(null);
  const drag = useDrag(box, editor);
  const current = currentRow(rows);
  const under = (row: Row) => subtasks.filter((subtask) => subtask.parent_item === row.id);
  const strays = subtasks.filter((it) => !rows.some((row) => row.id === it.parent_item));

  const kept = new Set([
    current?.id,
    focus.row,
    drag.row,
    editor.typed.draft?.only,
    ...list.waiting_on,
    ...inUse,
  ]);
  const pinned = ({ id }: Row) =>
    kept.has(id) || editor.proposed.has(id) || (marks.get(id)?.state ?? "applied") !== "applied";
  const size = whole || editing ? rows.length : snapshot.window;
  const { shown, ...outside } = rollingWindow(rows, size, pinned, unfolded);
  const anyUnfolded = unfolded.earlier || unfolded.later;
  const bounded = whole || editing || anyUnfolded || shown.length > Math.max(size, 20);

  // Only what the person does may scroll, never an update.
  useLayoutEffect(() => {
    if (bounded && open) scrollToRow(box.current, current?.id);
  }, [bounded, open, editing, unfolded]);

  const more = (side: Side) => {
    const blocked = subtasks
      .filter((subtask) => outside[side].some((row) => row.id === subtask.parent_item))
      .flatMap((subtask) => withSubtasks(snapshot, subtask))
      .reduce((sum, { items }) => sum + countBlocked(items), countBlocked(outside[side]));
    const toggle = () => setUnfolded({ ...unfolded, [side]: !unfolded[side] });
    return (
      outside[side].length > 0 && (
        <Button
          class="tw-more"
          icon={(side === "earlier") === unfolded[side] ? "down" : "up"}
          aria-expanded={unfolded[side]}
          onClick={toggle}
        >
          {unfolded[side] && "Hide "}
          {number(outside[side].length)} {side}
          {blocked > 0 && <span class="tw-tag tw-error"> {number(blocked)} blocked</span>}
        </Button>
      )
    );
  };

  const draw = (row: Row, place: number, skippedHeight: number) => {
    const index = shown.length === rows.length ? place : rows.indexOf(row);
    const previous = shown[place - 1];
    const mark = marks.get(row.id);
    const editable = editing && !row.unborn && !row.removed;
    const editIndex = rows === editor.rows ? index : editor.rows.indexOf(row);
    return (
      <li
        key={row.id}
        data-id={row.id}
        data-place={place}
        data-status={row.status ?? "pending"}
        data-state={mark?.state}
        aria-current={row === current ? "step" : undefined}
        aria-posinset={index + 1}
        aria-setsize={rows.length}
        class={classes(
          "tw-row",
          row.removed && "tw-removed",
          previous && previous !== rows[index - 1] && "tw-after-gap",
          drag.row === row.id && "tw-dragged",
          drag.target?.id === row.id && `tw-drop-${drag.target.side}`,
        )}
        style={{ marginTop: skippedHeight ? `${skippedHeight}px` : undefined }}
        onFocusIn={() => focus.setRow(row.id)}
      >
        {startsSection(shown, place) && (
          <div class="tw-section" dir="auto">
            {row.section}
          </div>
        )}
        {editable ? (
          <EditLine editor={editor} focus={focus} row={row} index={editIndex} onGrab={drag.start} />
        ) : (
          <Line editor={editor} focus={focus} row={row} neighbours={[previous, shown[place + 1]]} />
        )}
        {under(row).map(drawSubtask)}
      </li>
    );
  };

  return (
    <div class={classes("tw-rows", editing && "tw-editing")}>
      {more("earlier")}
      {rows.length > 0 && (
        <Scroller
          box={box}
          rows={shown}
          kept={kept}
          bounded={bounded}
          rowHeight={editing ? EDIT_LINE_HEIGHT : LINE_HEIGHT}
          focusable={store.readOnly}
          draw={draw}
        />
      )}
      {!rows.length && !editing && !list.offer && (
        <p class="tw-empty">No todos yet. The agent’s plan appears here as it works.</p>
      )}
      {more("later")}
      {strays.map(drawSubtask)}
    </div>
  );
}

/** Struck-out and new rows do not know their section, so they neither start nor end one. */
function startsSection(rows: Row[], index: number): boolean {
  let above = index - 1;
  while (rows[above]?.removed || (rows[above]?.id ?? 0) < 0) above--;
  const section = rows[index]?.section;
  return !!section && section !== rows[above]?.section;
}
