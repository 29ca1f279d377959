import type { Editor } from "../state/editor";
import { paste } from "../state/paste";
import { isFinished } from "../state/rows";
import { Bar, Button, Icon } from "./controls";
import { Field } from "./Field";
import type { PartProps } from "./props";
import { count } from "./words";

export function NewTodo({ editor, focus }: PartProps) {
  const { editing, typed, rows } = editor;
  const goOn = () => {
    if (editing) focus.showEnd();
    focus.to("new");
  };
  const add = () => {
    editor.addNewTodo();
    goOn();
  };
  return (
    <div class="tw-composer tw-new">
      <Icon name="add" />
      <Field
        id={focus.id("new")}
        label="New todo"
        placeholder={editing || !rows.length ? "Type a todo, or paste a list" : "Add a step"}
        value={typed.newTodo ?? ""}
        onInput={(newTodo) => editor.type({ newTodo })}
        // What was typed stays in the box: the reader could take it for prose and pass over it.
        onLines={(all, pasted) =>
          paste(editor, pasted ?? all).then(() => editing && focus.showEnd())
        }
        onEnter={add}
      />
      {(editing || typed.newTodo) && (
        <Button kind="plain" onClick={add}>
          + Add Todo
        </Button>
      )}
    </div>
  );
}

export const READING = "Reading what you pasted…";

export function EditBar(props: PartProps & Record<"save" | "cancel" | "undo", () => void>) {
  const { editor, focus } = props;
  const changes = editor.edits().length;
  const reading = !!editor.notices.reading;
  const message = changes ? `${count(changes, "change")} to send` : "Drag or Alt+↑↓ to reorder";
  return (
    <Bar message={reading ? READING : message}>
      {!!editor.typed.draft?.undo.length && <Button onClick={props.undo}>Undo</Button>}
      <Button id={focus.id("cancel")} kind="plain" onClick={props.cancel}>
        Cancel
      </Button>
      <Button
        kind={editor.list.proposal ? "plain" : "primary"}
        title="Ctrl+Enter"
        disabled={reading}
        onClick={props.save}
      >
        Save
      </Button>
    </Bar>
  );
}

function fateOfEdits({ store, list, marks }: Editor): string {
  if (!store.snapshot.enabled) return "that no agent is reading";
  const parent = store.list(list.parent_list ?? 0)?.items.find(({ id }) => id === list.parent_item);
  const others = list.items.filter(({ id }) => marks.get(id)?.state !== "staged");
  const isOver = (parent && isFinished(parent)) || (others.length && others.every(isFinished));
  return list.key && isOver
    ? "to a subtask whose agent may have finished"
    : "will reach the agent at its next update";
}

export function StagedBar({ editor }: { editor: Editor }) {
  const { list, store, batches, notices } = editor;
  const staged = new Set(list.staged.map((change) => change.id)).size;
  const onTheirWay = batches.some((batch) => batch.edits?.length);
  if (notices.reading) return <Bar message={READING} />;
  if (store.over || list.proposal || !(staged || onTheirWay)) return null;
  const disabled = !!editor.sending("apply");
  return (
    <Bar message={onTheirWay ? "Sending…" : `${count(staged, "edit")} ${fateOfEdits(editor)}`}>
      {notices.pasted && (
        <Button disabled={onTheirWay} onClick={() => editor.undo()}>
          Undo
        </Button>
      )}
      <Button disabled={disabled} onClick={() => editor.act({ op: "take_back" })}>
        Take back all
      </Button>
      <Button kind="plain" disabled={disabled} onClick={() => editor.act({ op: "apply" })}>
        Apply now
      </Button>
    </Bar>
  );
}
