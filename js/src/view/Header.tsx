import type { ComponentChildren } from "preact";
import type { Editor } from "../state/editor";
import { currentStep, progressOf, withSubtasks } from "../state/status";
import { isRepeat, ProgressBar, StatusIcon } from "./controls";
import { markdown } from "./markdown";
import { runOf } from "./steering";
import { number } from "./words";

interface Props {
  editor: Editor;
  /** The button that does for the keyboard what a click anywhere on the header does. */
  toggle: ComponentChildren;
  onClick(): void;
  children?: ComponentChildren;
}

export const titleOf = ({ list }: Editor) => list.title || (list.key ? "Subtask" : "Todo list");

/** A double click on Edit must leave the caret where its first click put it. */
const keepCaret = (event: MouseEvent) =>
  isRepeat(event) && !(event.target instanceof HTMLInputElement) && event.preventDefault();

export function Header({ editor, toggle, onClick, children }: Props) {
  const { store, list } = editor;
  const items = list.proposal ? list.items : editor.live.filter((row) => !row.removed);
  const { finished, total, blocked } = progressOf({ items });
  const current = currentStep({ items });
  const waiting = withSubtasks(store.snapshot, list).some((each) => each.waiting);
  const state = store.over ? !list.key && "Closed" : (runOf(editor) ?? (waiting && "Waiting"));
  const onHeaderClick = (event: MouseEvent) =>
    (event.target as Element).closest("button, input, a") || onClick();
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: see `toggle`
    <div class="tw-header" onClick={onHeaderClick} onMouseDown={keepCaret}>
      {toggle}
      <span class="tw-title" dir="auto" title={titleOf(editor)}>
        {titleOf(editor)}
      </span>
      {total > 0 && (
        <>
          <ProgressBar label="Finished" done={finished} total={total} />
          <span class="tw-count">
            {number(finished)}/{number(total)}
          </span>
        </>
      )}
      {state && <span class="tw-tag tw-warn tw-state">{state}</span>}
      {blocked > 0 && <span class="tw-tag tw-error">{number(blocked)} blocked</span>}
      <span class="tw-current">
        {current && <StatusIcon status={current.status} />}
        <span dir="auto" title={current?.text}>
          {current ? markdown(current.text) : total > 0 && !state && "All done"}
        </span>
      </span>
      {children}
    </div>
  );
}
