/** The end of a row: what is proposed for it, the state of its edits, its time and its hold. */
import { isFinished, type Mark, type Row } from "../state/rows";
import type { Store } from "../state/store";
import type { Change } from "../wire";
import { Button } from "./controls";
import { useRedrawAt } from "./hooks";
import type { LineProps } from "./props";
import { age, duration, statusName, verb } from "./words";

const detail = (change: Change) =>
  change.kind === "status" ? `${statusName(change.old)} → ${verb(change)}` : verb(change);

export function Meta(props: LineProps) {
  const { editor, focus, row } = props;
  const { id } = row;
  const mark = editor.marks.get(id);
  const proposed = editor.proposed.get(id);
  const undo = (label: string, onClick: () => void) =>
    !editor.store.readOnly && (
      <Button icon="undo" label={label} aria-describedby={focus.id("text", id)} onClick={onClick} />
    );
  return (
    <div class="tw-meta">
      <Hold {...props} />
      {!proposed && <Time store={editor.store} row={row} />}
      {proposed && (
        <span class="tw-change">
          {proposed[0]?.kind === "add" ? "Added" : proposed.map(detail).join(", ")}
        </span>
      )}
      {row.dropped ? <DroppedTag /> : mark && <MarkTag mark={mark} over={editor.store.over} />}
      {mark?.state === "staged"
        ? undo("Take back", () => editor.act({ op: "take_back", id }))
        : proposed &&
          row.removed &&
          undo("Bring back", () => editor.send([{ op: "bring_back", id }]))}
    </div>
  );
}

export const DroppedTag = () => (
  <span class="tw-tag tw-warn" title="This item has left the list. Changing it brings it back.">
    Dropped
  </span>
);

function MarkTag({ mark: { state, changes }, over }: { mark: Mark; over: boolean }) {
  const names = { sending: over ? "Not sent" : "On its way", staged: "Staged", applied: "Applied" };
  const details = changes.map((it) => (it.kind === "rename" ? `Was: ${it.old}` : detail(it)));
  return (
    <span class={`tw-tag tw-${state}`} title={details.join("\n")}>
      {names[state]}
    </span>
  );
}

function Hold({ editor, focus, row }: LineProps) {
  const { id } = row;
  const held = editor.holds.has(id);
  const possible = !editor.store.readOnly && !row.removed && id > 0 && (held || !isFinished(row));
  return (
    <>
      {held && (
        <span class="tw-tag tw-warn">
          {editor.list.waiting_on.includes(id) ? "Waiting" : "Held"}
        </span>
      )}
      {possible && (
        <Button
          icon="pause"
          class={held ? "tw-held" : "tw-hold"}
          label={held ? "Release" : "Hold"}
          title={held ? "Release: let the agent go on" : "Hold: make the agent wait for you here"}
          aria-describedby={focus.id("text", id)}
          onClick={() => editor.act({ op: held ? "release" : "hold", id })}
        />
      )}
    </>
  );
}

/** Counts seconds while the agent is at work. After that, it gives the age to the minute. */
function Time({ store, row }: { store: Store; row: Row }) {
  const { started_at: started, finished_at: finished } = row;
  const running = started && row.status === "in_progress";
  const elapsed = (running ? store.now() : (finished ?? 0)) - (started ?? Infinity);
  const tick = store.busy ? 1 : 60;
  useRedrawAt(running ? started + tick * (Math.floor(elapsed / tick) + 1) : undefined, store.now);
  if (running && !store.busy) return <span class="tw-time">started {age(elapsed)}</span>;
  return elapsed >= 1 ? <span class="tw-time">{duration(elapsed)}</span> : null;
}
