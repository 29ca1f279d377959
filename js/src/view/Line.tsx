/** A row outside edit mode. */
import { useState } from "preact/hooks";
import { paste } from "../state/paste";
import type { Change, Item } from "../wire";
import { Activity, Count } from "./Activity";
import { Composer } from "./Composer";
import { Button, isRepeat, StatusIcon, StatusImage } from "./controls";
import { Field } from "./Field";
import { Meta } from "./Meta";
import { markdown } from "./markdown";
import type { LineProps } from "./props";
import { statusName } from "./words";

export function Line({ goBy, ...props }: LineProps & { goBy(step: number): void }) {
  const { editor, focus, row } = props;
  const { store, list, typed } = editor;
  const { id, text, status } = row;
  const [showActivity, setShowActivity] = useState(false);
  const hasActivity = !store.readOnly && list.with_activity.includes(id);
  const proposed = editor.proposed.get(id);
  const progress = list.progress[id];
  const fixed = store.readOnly || row.removed || id < 0;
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
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step) goBy(step);
    else if (event.key === "F2") quickEdit();
    else return;
    event.preventDefault();
  };
  const toggleActivity = hasActivity ? () => setShowActivity((shown) => !shown) : undefined;
  // The two clicks of a double click cancel out.
  const onClick = ({ target }: MouseEvent) =>
    (target as Element).closest("a, textarea") || toggleActivity?.();

  return (
    <>
      <div class="tw-line" data-change={proposed?.[0]?.kind}>
        {store.readOnly ? (
          <StatusImage status={status} />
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
        {/* biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: F2 and the Activity button do the same */}
        <div class="tw-body" onClick={onClick} onDblClick={quickEdit}>
          {typed.draft?.only === id ? (
            <QuickEdit {...props} />
          ) : (
            <div class="tw-words" dir="auto">
              <span id={focus.id("text", id)} class="tw-text">
                {markdown(text)}
              </span>
              {id > 0 && <span class="tw-id">{` #${id}`}</span>}
            </div>
          )}
          {replaced("rename")}
          <Notes item={row} />
          {replaced("agent_note")}
          {progress && status === "in_progress" && <Count {...progress} />}
        </div>
        <Meta {...props} showActivity={showActivity} toggleActivity={toggleActivity} />
      </div>
      {showActivity && hasActivity && <Activity {...props} />}
      {typed.commenting?.id === id && <Comment {...props} op={typed.commenting.op} />}
    </>
  );
}

const note = (text?: string | null, label?: string) =>
  text && (
    <div class="tw-note" dir="auto">
      {label && <b dir="ltr">{label}</b>}
      {markdown(text)}
    </div>
  );

export const Notes = ({ item }: { item: Pick<Item, "agent_note" | "user_note"> }) => (
  <>
    {note(item.agent_note)}
    {note(item.user_note, "You: ")}
  </>
);

function QuickEdit({ editor, focus, row }: LineProps) {
  // Blur also comes when Enter or Escape has closed the field, and when the window is left.
  const onBlur = () => editor.typed.draft?.only === row.id && document.hasFocus() && editor.save();
  return (
    <Field
      id={focus.id("text", row.id)}
      label="Text"
      value={row.text}
      onInput={(text) => editor.change(row, { text })}
      onLines={(lines) => paste(editor, lines, row.id)}
      onEnter={() => editor.save() && focus.to("circle", row.id)}
      onBlur={onBlur}
    />
  );
}

/** The words that go with Reply or Redo. */
function Comment({ editor, focus, row: { id }, op }: LineProps & { op: "reply" | "redo" }) {
  const redo = op === "redo";
  const close = () => {
    editor.type({ commenting: undefined, comment: "" });
    focus.to("circle", id);
  };
  const send = (text: string) =>
    editor.send([], redo ? { op, id, comment: text || null } : { op, id, text }) && close();
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears the box inside it
    <div onKeyDown={(event) => event.key === "Escape" && !event.isComposing && close()}>
      <Composer
        editor={editor}
        focus={focus}
        box="comment"
        label={redo ? "Comment" : "Your reply"}
        placeholder={redo ? "What to change (optional)" : undefined}
        button={redo ? "Redo" : "Send"}
        optional={redo}
        send={send}
      >
        <Button icon="close" label="Discard" onClick={close} />
      </Composer>
    </div>
  );
}
