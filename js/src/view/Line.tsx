/** A row outside edit mode. */
import type { Row } from "../state/rows";
import type { Change } from "../wire";
import { isRepeat, StatusIcon } from "./controls";
import { Field } from "./Field";
import { Meta } from "./Meta";
import type { LineProps } from "./props";
import { statusName } from "./words";

export function Line({ neighbours, ...props }: LineProps & { neighbours: (Row | undefined)[] }) {
  const { editor, focus, row } = props;
  const { id, text, status, note } = row;
  const proposed = editor.proposed.get(id);
  const fixed = editor.store.readOnly || row.removed || id < 0;
  const replaced = (kind: Change["kind"]) => {
    const old = proposed?.find((change) => change.kind === kind)?.old;
    return (
      old && (
        <del class="tw-note" dir="auto">
          {old}
        </del>
      )
    );
  };

  const quickEdit = () => {
    const { draft } = editor.typed;
    if (fixed || editor.editing || draft?.only === id || (draft && !editor.save())) return;
    editor.open(row);
    focus.to("text", id);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const neighbour = neighbours[["ArrowUp", "ArrowDown"].indexOf(event.key)];
    if (neighbour) focus.to("circle", neighbour.id);
    else if (event.key === "F2") quickEdit();
    else return;
    event.preventDefault();
  };

  return (
    <div class="tw-line" data-change={proposed?.[0]?.kind}>
      {editor.store.readOnly ? (
        <span class="tw-circle" role="img" aria-label={statusName(status)}>
          <StatusIcon status={status} />
        </span>
      ) : (
        // biome-ignore lint/a11y/useSemanticElements: an input cannot hold the five shapes
        <button
          type="button"
          role="checkbox"
          id={focus.id("circle", id)}
          class="tw-circle"
          title={row.removed ? "Removed" : statusName(status)}
          aria-labelledby={focus.id("text", id)}
          aria-checked={status === "completed"}
          aria-disabled={fixed || undefined}
          onClick={(event) => fixed || isRepeat(event) || editor.tick(row)}
          onKeyDown={onKeyDown}
        >
          <StatusIcon status={status} />
        </button>
      )}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: F2 on the circle does the same */}
      <div class="tw-body" onDblClick={quickEdit}>
        {editor.typed.draft?.only === id ? (
          <QuickEdit {...props} />
        ) : (
          <div id={focus.id("text", id)} class="tw-text" dir="auto">
            {text}
          </div>
        )}
        {replaced("rename")}
        {note && (
          <div class="tw-note" dir="auto">
            {note}
          </div>
        )}
        {replaced("note")}
      </div>
      <Meta {...props} />
    </div>
  );
}

function QuickEdit({ editor, focus, row }: LineProps) {
  // Blur also comes when Enter or Escape has closed the field, and when the window is left.
  const onBlur = () => editor.typed.draft?.only === row.id && document.hasFocus() && editor.save();
  return (
    <Field
      id={focus.id("text", row.id)}
      label="Text"
      value={row.text}
      onInput={(text) => editor.change(row, { text })}
      onLines={(lines) => editor.split(row, lines)}
      onEnter={() => editor.save() && focus.to("circle", row.id)}
      onBlur={onBlur}
    />
  );
}
