/** The end of a row: its controls, its time, what is proposed for it and the state of its edits. */
import { isFinished, type MarkState, type Row } from "../state/rows";
import type { Store } from "../state/store";
import type { Change } from "../wire";
import { Button, type ButtonProps, Icon } from "./controls";
import { useRedrawAt } from "./hooks";
import type { LineProps } from "./props";
import { age, duration, statusName, verb } from "./words";

const detail = (change: Change) =>
  change.kind === "status" ? `${statusName(change.old)} → ${verb(change)}` : verb(change);

interface Props extends LineProps {
  showActivity: boolean;
  toggleActivity?(): void;
}

export function Meta({ editor, focus, row, showActivity, toggleActivity }: Props) {
  const { store, list } = editor;
  const { id } = row;
  const mark = editor.marks.get(id);
  const proposed = editor.proposed.get(id);
  const held = editor.holds.has(id) && !isFinished(row);
  const usable = !row.removed && id > 0;
  const control = (props: ButtonProps) =>
    !store.readOnly && <Button aria-describedby={focus.id("text", id)} {...props} />;
  const canComment = usable && !proposed && editor.typed.commenting?.id !== id;
  const comment = (op: "reply" | "redo") => () => {
    editor.type({ commenting: { op, id } });
    focus.to("comment");
  };
  const time = !proposed && <Time store={store} row={row} />;
  return (
    <div class="tw-meta">
      {held && (
        <span class="tw-tag tw-warn">{list.waiting_on.includes(id) ? "Waiting" : "Held"}</span>
      )}
      {isFinished(row)
        ? canComment &&
          control({ icon: "redo", class: "tw-on-hover", label: "Redo", onClick: comment("redo") })
        : usable &&
          control({
            icon: held ? "release" : "hold",
            class: held ? undefined : "tw-on-hover",
            label: held ? "Release" : "Hold",
            title: held ? "Release: let the agent go on" : "Hold: make the agent wait for you here",
            onClick: () => editor.act({ op: held ? "release" : "hold", id }),
          })}
      {canComment &&
        row.status === "blocked" &&
        control({ class: "tw-link", children: "Reply", onClick: comment("reply") })}
      {toggleActivity
        ? control({
            class: "tw-disclose",
            label: "Activity",
            "aria-expanded": showActivity,
            children: [time, <Icon name="chevron" />],
            onClick: toggleActivity,
          })
        : time}
      {proposed && (
        <span class="tw-change">
          {proposed[0]?.kind === "add" ? "Added" : proposed.map(detail).join(", ")}
        </span>
      )}
      {row.dropped ? <DroppedTag /> : mark && <MarkTag {...mark} over={store.over} />}
      {mark?.state === "staged"
        ? control({
            icon: "undo",
            label: "Take back",
            onClick: () => editor.act({ op: "take_back", id, last: true }),
          })
        : proposed &&
          row.removed &&
          control({
            icon: "undo",
            label: "Bring back",
            onClick: () => editor.send([{ op: "bring_back", id }]),
          })}
    </div>
  );
}

export const DroppedTag = () => (
  <span class="tw-tag tw-warn" title="This item has left the list. Changing it brings it back.">
    Dropped
  </span>
);

interface MarkProps {
  state: MarkState;
  changes?: Change[];
  over: boolean;
}

export function MarkTag({ state, changes = [], over }: MarkProps) {
  const name = {
    sending: over ? "Not sent" : "On its way",
    staged: "Staged",
    applied: "Applied",
    read: "Read by the agent",
  }[state];
  const details = changes.map((it) => (it.kind === "rename" ? `Was: ${it.old}` : detail(it)));
  const title = [state === "read" ? name : "The agent has not read this yet", ...details];
  return (
    <span class={`tw-tag tw-${state}`} title={title.join("\n")}>
      {state === "read" && <Icon name="read" />}
      <span>{name}</span>
    </span>
  );
}

/** Counts seconds while the agent is at work. After that, it gives the age to the minute. */
function Time({ store, row }: { store: Store; row: Row }) {
  const { started_at: started, finished_at: finished } = row;
  const running = started && row.status === "in_progress";
  const elapsed = (running ? store.now() : (finished ?? 0)) - (started ?? Infinity);
  const tick = store.busy ? 1 : 60;
  useRedrawAt(running ? started + tick * (Math.floor(elapsed / tick) + 1) : undefined, store.now);
  if (running && !store.busy) return <span class="tw-time tw-age">started {age(elapsed)}</span>;
  return elapsed >= 1 ? <span class="tw-time">{duration(elapsed)}</span> : null;
}
