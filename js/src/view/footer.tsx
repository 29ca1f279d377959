import { useLayoutEffect, useState } from "preact/hooks";
import type { Editor } from "../state/editor";
import { Bar, Button } from "./controls";
import { Field } from "./Field";
import type { PartProps } from "./props";
import { count } from "./words";

/** Shown in edit mode and in an empty list, and never taken away while it is in use. */
export function NewTodo({ editor, focus }: PartProps) {
  const [inUse, setInUse] = useState(false);
  const { editing, typed, rows, list } = editor;
  // Not on its own blur: the control being pressed would shift from under the pointer.
  useLayoutEffect(() => {
    if (!focus.inside) setInUse(false);
  }, [focus.inside]);
  const empty = !rows.length && !list.offer && !list.proposal;
  if (!editing && !empty && !typed.newTodo && !inUse) return null;
  const add = () => {
    editor.addNewTodo();
    if (editing) focus.showEnd();
    focus.to("new");
  };
  return (
    <div class="tw-new" onFocusIn={() => setInUse(!editing)}>
      <Field
        id={focus.id("new")}
        label="New todo"
        placeholder="Type a todo, or paste a list"
        value={typed.newTodo}
        onInput={(newTodo) => editor.type({ newTodo })}
        onLines={(newTodo) => {
          editor.type({ newTodo });
          add();
        }}
        onEnter={add}
      />
      <Button kind="plain" onClick={add}>
        + Add Todo
      </Button>
    </div>
  );
}

export function EditBar({
  editor,
  focus,
  save,
  cancel,
}: PartProps & Record<"save" | "cancel", () => void>) {
  const changes = editor.edits().length;
  return (
    <Bar message={changes ? `${count(changes, "change")} to send` : "Drag or Alt+↑↓ to reorder"}>
      <Button id={focus.id("cancel")} kind="plain" onClick={cancel}>
        Cancel
      </Button>
      <Button kind={editor.list.proposal ? "plain" : "primary"} title="Ctrl+Enter" onClick={save}>
        Save
      </Button>
    </Bar>
  );
}

export function StagedBar({ editor }: { editor: Editor }) {
  const { list, store, batches } = editor;
  const staged = new Set(list.staged.map((change) => change.id)).size;
  if (store.over || list.proposal || (!staged && !batches.some((batch) => batch.edits?.length))) {
    return null;
  }
  const sending = editor.isSending("apply");
  return (
    <Bar
      message={
        batches.length
          ? "Sending to the kernel…"
          : `${count(staged, "edit")} will reach the agent at its next update`
      }
    >
      <Button disabled={sending} onClick={() => editor.act({ op: "take_back" })}>
        Take back all
      </Button>
      <Button kind="plain" disabled={sending} onClick={() => editor.act({ op: "apply" })}>
        Apply now
      </Button>
    </Bar>
  );
}
