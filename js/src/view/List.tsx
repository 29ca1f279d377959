import { useState } from "preact/hooks";
import type { Draft } from "../state/draft";
import { needsPerson } from "../state/editor";
import { isFinished } from "../state/rows";
import { Changes } from "./Changes";
import { Button, Icon } from "./controls";
import { isComposing } from "./Field";
import { useFocus } from "./focus";
import { EditBar, NewTodo, StagedBar } from "./footer";
import { Header, titleOf } from "./Header";
import { DroppedNotice, ListNotices } from "./notices";
import type { ListProps } from "./props";
import { Questions } from "./Questions";
import { Report } from "./Report";
import { Rows } from "./Rows";
import { MessageBox, RunButtons, RunNotice, Sent } from "./steering";
import { EarlierTasks } from "./Tasks";
import { classes } from "./words";

type Drawer = "Report" | "Changes";

export function List({ editor, host }: ListProps) {
  const { store, list, editing, typed } = editor;
  const { focus, rootProps } = useFocus();
  const parts = { editor, focus };
  const isMain = !list.key;
  const usable = !store.readOnly;
  const [folded, setFolded] = useState(
    () => !isMain && list.items.length > 0 && list.items.every(isFinished),
  );
  const [drawer, setDrawer] = useState<Drawer>();
  const [query, setQuery] = useState("");
  const pinnedOpen = needsPerson(store, list) || !!query;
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
  const undo = () => focus.to("text", editor.undo());
  const onKeyDown = (event: KeyboardEvent) => {
    const { draft } = typed;
    const command = event.ctrlKey || event.metaKey;
    if (!draft || event.defaultPrevented || isComposing(event)) return;
    if (command && event.key === "Enter") save();
    else if (command && event.key === "z" && editing && undoesList(draft, event)) undo();
    else if (event.key !== "Escape") return;
    else if (draft.only) {
      focus.to("circle", draft.only);
      editor.close();
    }
    // One stray key must not throw away a whole edit.
    else if (editor.edits().length) focus.to("cancel");
    else cancel();
    event.preventDefault();
  };

  const drawerButton = (name: Drawer, icon: "report" | "history", className?: string) => (
    <Button
      class={className}
      icon={icon}
      label={name}
      aria-expanded={drawer === name && open}
      onClick={() => {
        setDrawer(drawer === name && open ? undefined : name);
        setFolded(false);
      }}
    />
  );

  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for forms
    <div
      role="group"
      aria-label={titleOf(editor)}
      class={classes("tw-list", !isMain && "tw-subtask", !open && "tw-folded")}
      tabIndex={-1}
      onKeyDown={onKeyDown}
      {...rootProps}
    >
      {open && usable && isMain && <EarlierTasks editor={editor} />}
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
        {usable && (
          <span class="tw-actions">
            {isMain && drawerButton("Report", "report", "tw-on-hover")}
            {isMain && <RunButtons editor={editor} />}
            {(query || editor.rows.length > store.snapshot.window) && (
              <Find query={query} setQuery={setQuery} />
            )}
            {drawerButton("Changes", "history")}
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
          <Rows {...parts} host={host} open={open} query={query} List={List} />
          {usable && (
            <>
              <div class={classes("tw-foot", editing && "tw-editing")}>
                {(isMain || editing || typed.newTodo) && <NewTodo {...parts} />}
                {editing && <EditBar {...parts} save={save} cancel={cancel} undo={undo} />}
                {isMain && <MessageBox {...parts} />}
              </div>
              <div aria-live="polite">
                <Sent editor={editor} />
              </div>
              {drawer === "Report" && <Report editor={editor} />}
              {drawer === "Changes" ? (
                <Changes {...parts} />
              ) : (
                <DroppedNotice list={list} show={() => setDrawer("Changes")} />
              )}
            </>
          )}
        </div>
      </div>
      {usable && (
        <div aria-live="polite">
          <ListNotices editor={editor} />
          <RunNotice editor={editor} />
          <Questions {...parts} />
          {!editing && <StagedBar editor={editor} />}
        </div>
      )}
    </div>
  );
}

/** After typing, Ctrl+Z belongs to the text box. */
function undoesList({ undo, typedLast }: Draft, { target }: Event) {
  const box = target as HTMLTextAreaElement;
  return undo.length && !typedLast && (!box.value || box.closest(".tw-line"));
}

function Find({ query, setQuery }: { query: string; setQuery(query: string): void }) {
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || !query) return;
    event.preventDefault();
    setQuery("");
  };
  return (
    <span class="tw-find">
      <Icon name="find" />
      <input
        aria-label="Find"
        title="Find"
        placeholder="Find"
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
    </span>
  );
}
