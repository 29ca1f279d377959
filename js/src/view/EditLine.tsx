/** A row in edit mode. */
import { useState } from "preact/hooks";
import { paste } from "../state/paste";
import type { Status } from "../wire";
import { Button, Icon, StatusIcon } from "./controls";
import { Field } from "./Field";
import { Notes } from "./Line";
import { DroppedTag } from "./Meta";
import type { LineProps } from "./props";
import { STATUS_NAMES } from "./words";

interface Props extends LineProps {
  index: number;
  onGrab(id: number, event: PointerEvent): void;
}

export function EditLine({ editor, focus, row, index, onGrab }: Props) {
  const { id, status = "pending" } = row;
  const { rows } = editor;
  const [noteOpen, setNoteOpen] = useState(false);
  const describedBy = { "aria-describedby": focus.id("text", id) };
  const focusOn = (other = rows[index + 1]) =>
    other && !other.unborn ? focus.to("text", other.id) : focus.to("new");

  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const target = event.target as HTMLElement;
    if (!step || !(event.altKey || target.id === focus.id("grip", id))) return;
    event.preventDefault();
    const neighbour = rows[index + step];
    // At the edge of a section, one step crosses the heading and passes no row.
    const passes = (neighbour?.section || "") === (row.section || "");
    if (neighbour) editor.move(row, passes ? index + step : index, neighbour.section);
    focus.to(target.id.match(/-([a-z]+)/)?.[1] ?? "text", id);
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears the controls inside it
    <div
      class="tw-line"
      data-change={editor.proposed.get(id)?.[0]?.kind}
      onKeyDown={onKeyDown}
      onFocusIn={() => editor.change(row)}
    >
      <button
        type="button"
        id={focus.id("grip", id)}
        class="tw-button tw-quiet tw-square tw-grip"
        aria-label={`Move, at ${index + 1} of ${rows.length}`}
        title="Drag, or press Alt+↑ or Alt+↓"
        onPointerDown={(event) => onGrab(id, event)}
        {...describedBy}
      >
        <Icon name="grip" />
      </button>
      <div class="tw-body">
        <Field
          id={focus.id("text", id)}
          label="Text"
          placeholder="Left empty, this item is deleted"
          value={row.text}
          onInput={(text) => editor.change(row, { text })}
          onLines={(lines) => paste(editor, lines, id)}
          onEnter={focusOn}
        />
        <Notes item={{ agent_note: row.agent_note }} />
        {(noteOpen || row.user_note) && (
          <Field
            id={focus.id("note", id)}
            class="tw-note"
            label="Note"
            placeholder="Your note"
            value={row.user_note ?? ""}
            onFocus={() => setNoteOpen(true)}
            onInput={(user_note) => editor.change(row, { user_note })}
          />
        )}
      </div>
      <div class="tw-meta">
        {row.dropped && <DroppedTag />}
        <span class="tw-select">
          <StatusIcon status={status} />
          <select
            id={focus.id("status", id)}
            aria-label="Status"
            value={status}
            onChange={(event) =>
              editor.change(row, { status: event.currentTarget.value as Status })
            }
            {...describedBy}
          >
            {Object.entries(STATUS_NAMES).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
          <Icon name="down" />
        </span>
        <Button
          id={focus.id("annotate", id)}
          icon="note"
          label="Write a note"
          onClick={() => {
            setNoteOpen(true);
            focus.to("note", id);
          }}
          {...describedBy}
        />
        <Button
          id={focus.id("delete", id)}
          icon="close"
          label="Delete"
          onClick={() => {
            editor.change(row, { removed: true });
            focusOn(rows[index + 1] ?? rows[index - 1]);
          }}
          {...describedBy}
        />
      </div>
    </div>
  );
}
