import { useState } from "preact/hooks";
import { type Editor, needsPerson } from "../state/editor";
import { isFinished } from "../state/rows";
import { Changes } from "./Changes";
import { Button } from "./controls";
import { isComposing } from "./Field";
import { EditBar, NewTodo, StagedBar } from "./footer";
import { Header, titleOf } from "./Header";
import { useFocus } from "./hooks";
import { DroppedNotice, ErrorNotice } from "./notices";
import { Questions } from "./Questions";
import { Rows } from "./Rows";
import { classes } from "./words";

export function List({ editor }: { editor: Editor }) {
  const { store, list, editing, typed } = editor;
  const { focus, rootProps } = useFocus();
  const [folded, setFolded] = useState(
    () => list.key > 0 && list.items.length > 0 && list.items.every(isFinished),
  );
  const [showChanges, setShowChanges] = useState(false);
  const pinnedOpen = needsPerson(store, list);
  const open = !folded || pinnedOpen;
  const toggle = () => pinnedOpen || setFolded(open);

  const edit = () => {
    setFolded(false);
    editor.open();
    focus.to("new");
  };
  const save = () => editor.save() && focus.to("edit");
  const cancel = () => {
    editor.close();
    focus.to("edit");
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (!typed.draft || isComposing(event)) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) save();
    else if (event.key !== "Escape") return;
    else if (typed.draft.only) {
      focus.to("circle", typed.draft.only);
      editor.close();
    }
    // One stray key must not throw away a whole edit.
    else if (editor.edits().length) focus.to("cancel");
    else cancel();
    event.preventDefault();
    event.stopPropagation();
  };

  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for forms
    <div
      role="group"
      aria-label={titleOf(editor)}
      class={classes("tw-list", list.key && "tw-subtask", !open && "tw-folded")}
      tabIndex={-1}
      onKeyDown={onKeyDown}
      {...rootProps}
    >
      <Header
        editor={editor}
        onClick={toggle}
        toggle={
          <Button
            id={focus.id("fold")}
            icon="chevron"
            label={open ? "Fold" : "Unfold"}
            aria-expanded={open}
            disabled={pinnedOpen}
            onClick={toggle}
          />
        }
      >
        {!store.readOnly && (
          <span class="tw-actions">
            <Button
              id={focus.id("changes")}
              icon="history"
              label="Changes"
              aria-expanded={showChanges && open}
              onClick={() => {
                setShowChanges(!(showChanges && open));
                setFolded(false);
              }}
            />
            {editing ? (
              <span class="tw-mode">Editing</span>
            ) : (
              <Button id={focus.id("edit")} onClick={edit}>
                Edit
              </Button>
            )}
          </span>
        )}
      </Header>
      <div class="tw-fold" inert={!open}>
        <div>
          <Rows editor={editor} focus={focus} open={open} List={List} />
          {!store.readOnly && (
            <>
              <NewTodo editor={editor} focus={focus} />
              {editing && <EditBar editor={editor} focus={focus} save={save} cancel={cancel} />}
              {showChanges ? (
                <Changes editor={editor} focus={focus} />
              ) : (
                <DroppedNotice list={list} show={() => setShowChanges(true)} />
              )}
            </>
          )}
        </div>
      </div>
      {!store.readOnly && (
        <div aria-live="polite">
          <ErrorNotice editor={editor} />
          <Questions editor={editor} focus={focus} />
          {!editing && <StagedBar editor={editor} />}
        </div>
      )}
    </div>
  );
}
