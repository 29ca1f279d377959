import type { ComponentType } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Editor, needsPerson } from "../state/editor";
import { countBlocked, currentRow, keepStruckOut, type Row, startsSection } from "../state/rows";
import { subtasksOf, withSubtasks } from "../state/status";
import { matching, rollingWindow, type Side } from "../state/window";
import type { ListSnapshot } from "../wire";
import { Button } from "./controls";
import { useDrag } from "./drag";
import { EditLine } from "./EditLine";
import { Line } from "./Line";
import type { ListProps, PartProps } from "./props";
import { rowsInView, Scroller, scrollToRow } from "./Scroller";
import { classes, count, number } from "./words";

interface Props extends PartProps, ListProps {
  open: boolean;
  /** What is in the Find box. */
  query?: string;
  /** Shows every row, with no rolling window. */
  whole?: boolean;
  /** Draws a subtask. */
  List: ComponentType<ListProps>;
}

/** In pixels, a row of one line, as in rows.css. */
const LINE_HEIGHT = 26;
const EDIT_LINE_HEIGHT = 30;
const SIDEBAR_WINDOW = 20;
/** With more rows than this outside the window, the list scrolls. */
const MOST_PINNED = 12;

export function Rows({ editor, focus, host, open, query = "", whole, List }: Props) {
  const { store, list, editing, marks, typed } = editor;
  const snapshot = store.snapshot;
  const subtasks = subtasksOf(snapshot, list);
  const inUse = subtasks.filter((it) => needsPerson(store, it)).map((it) => it.parent_item);
  // A subtask that moved to another place would lose the caret.
  const lastRows = useRef(editor.rows);
  const rows = keepStruckOut(editor.rows, lastRows.current, inUse);
  lastRows.current = rows;
  const box = useRef<HTMLDivElement>(null);
  const drag = useDrag(box, editor);
  const current = currentRow(rows);
  const centre = (current ?? rows.at(-1))?.id;

  // Entering or leaving edit mode keeps the first row in view where it is.
  const [unfolded, setUnfolded] = useState({ earlier: false, later: false });
  const wasEditing = useRef(editing);
  const inView = wasEditing.current === editing ? [] : rowsInView(box.current);
  const [top] = inView;
  const unfoldAll = () =>
    (unfolded.earlier && unfolded.later) || setUnfolded({ earlier: true, later: true });
  // Preact draws again at once, before anything is shown.
  if (top && !editing && !query && !inView.some((row) => row.id === centre)) unfoldAll();

  const busyRows = [focus.row, drag.row, typed.draft?.only, typed.commenting?.id, ...inUse];
  const kept = new Set([centre, top?.id, ...busyRows, ...list.waiting_on]);
  const isUnsettled = (id: number) => ["sending", "staged"].includes(marks.get(id)?.state ?? "");
  const pinned = ({ id }: Row) =>
    (kept.has(id) && (id !== top?.id || busyRows.includes(id))) ||
    editor.proposed.has(id) ||
    isUnsettled(id);
  const windowSize = Math.max(snapshot.window, host.mode === "panel" ? SIDEBAR_WINDOW : 0);
  const size = whole || editing ? rows.length : windowSize;
  const found = query.trim() && matching(rows, query);
  const stays = ({ id }: Row) => id < 0 || busyRows.includes(id) || editor.proposed.has(id);
  const { shown, ...outside } = found
    ? { shown: rows.filter((row) => found.has(row) || stays(row)), earlier: [], later: [] }
    : rollingWindow(rows, size, pinned, unfolded);
  const anyUnfolded = unfolded.earlier || unfolded.later;
  const bounded = whole || editing || anyUnfolded || shown.length > size + MOST_PINNED;

  // Only what the person does may scroll, never an update.
  useLayoutEffect(() => {
    wasEditing.current = editing;
    if (top) scrollToRow(box.current, top.id, top.offset);
    else if (found) box.current?.scrollTo(0, 0);
    else if (bounded && open) scrollToRow(box.current, centre);
  }, [bounded, open, editing, unfolded, query]);

  const more = (side: Side) => {
    const beyond: Row[] = outside[side];
    const blocked = subtasks
      .filter((subtask) => beyond.some((row) => row.id === subtask.parent_item))
      .flatMap((subtask) => withSubtasks(snapshot, subtask))
      .reduce((sum, { items }) => sum + countBlocked(items), countBlocked(beyond));
    const toggle = () => setUnfolded({ ...unfolded, [side]: !unfolded[side] });
    return (
      beyond.length > 0 && (
        <Button
          class="tw-more"
          icon={(side === "earlier") === unfolded[side] ? "down" : "up"}
          aria-expanded={unfolded[side]}
          onClick={toggle}
        >
          {unfolded[side] && "Hide "}
          {number(beyond.length)} {side}
          {blocked > 0 && <span class="tw-tag tw-error"> {number(blocked)} blocked</span>}
        </Button>
      )
    );
  };

  const drawSubtask = (subtask: ListSnapshot) => (
    <List key={subtask.key} editor={new Editor(store, subtask)} host={host} />
  );

  const draw = (row: Row, place: number, skippedHeight: number) => {
    const index = shown.length === rows.length ? place : rows.indexOf(row);
    const previous = shown[place - 1];
    const parts = { editor, focus, host, row };
    const goBy = (step: number) => {
      const next = found ? shown[place + step] : rows[index + step];
      if (!next) return;
      if (next !== shown[place + step]) unfoldAll();
      focus.to("circle", next.id);
    };
    return (
      <li
        key={row.id}
        data-id={row.id}
        data-place={place}
        data-status={row.status ?? "pending"}
        data-state={marks.get(row.id)?.state}
        aria-current={row === current ? "step" : undefined}
        aria-posinset={index + 1}
        aria-setsize={rows.length}
        class={classes(
          "tw-row",
          row.removed && "tw-removed",
          !found && previous && previous !== rows[index - 1] && "tw-after-gap",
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
        {editing && !row.unborn && !row.removed ? (
          <EditLine
            {...parts}
            index={rows === editor.rows ? index : editor.rows.indexOf(row)}
            onGrab={drag.start}
          />
        ) : (
          <Line {...parts} goBy={goBy} />
        )}
        {subtasks.filter((it) => it.parent_item === row.id).map(drawSubtask)}
      </li>
    );
  };

  return (
    <div class={classes("tw-rows", editing && "tw-editing")}>
      {found && (
        <p class="tw-empty" role="status">
          Found {number(found.size)} of {count(rows.length, "step")}
        </p>
      )}
      {more("earlier")}
      {shown.length > 0 && (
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
      {subtasks.filter((it) => !rows.some((row) => row.id === it.parent_item)).map(drawSubtask)}
    </div>
  );
}
