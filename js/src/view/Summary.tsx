import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Editor } from "../state/editor";
import { Button } from "./controls";
import { Header, titleOf } from "./Header";
import { useFocus } from "./hooks";
import { List } from "./List";
import { Rows } from "./Rows";

/** In pixels: the panel's greatest height, as in dialog.css, and its distance from the edges. */
const PANEL_HEIGHT = 460;
const MARGIN = 12;

/** The header alone. A click opens the list over it, in a floating panel. */
export function Summary({ editor }: { editor: Editor }) {
  const { focus, rootProps } = useFocus();
  const dialog = useRef<HTMLDialogElement>(null);
  const scrollTop = useRef<number>(undefined);
  const [openings, setOpenings] = useState(0);
  const scroller = () => dialog.current?.querySelector(".tw-scroller");

  const open = () => {
    const line = rootProps.ref.current?.getBoundingClientRect();
    if (!line || !dialog.current) return;
    const height = Math.min(PANEL_HEIGHT, 80 + 26 * editor.rows.length);
    const top = Math.max(MARGIN, Math.min(line.top, innerHeight - height - MARGIN));
    const maxHeight = Math.min(PANEL_HEIGHT, innerHeight - top - MARGIN);
    dialog.current.style.cssText = `top:${top}px;left:${line.left}px;width:${line.width}px;max-height:${maxHeight}px`;
    // A dialog hands the focus back to whatever had it.
    rootProps.ref.current?.querySelector("button")?.focus();
    dialog.current.showModal();
    setOpenings(openings + 1);
  };
  const remember = () => {
    scrollTop.current = scroller()?.scrollTop;
  };
  const close = () => {
    remember();
    dialog.current?.close();
  };
  useLayoutEffect(() => {
    dialog.current?.open && dialog.current.querySelector("button")?.focus();
    if (scrollTop.current !== undefined) scroller()?.scrollTo(0, scrollTop.current);
  }, [openings]);

  return (
    <div class="tw-card tw-folded" {...rootProps}>
      <Header
        editor={editor}
        onClick={open}
        toggle={
          <Button icon="chevron" label="Show the list" aria-haspopup="dialog" onClick={open} />
        }
      />
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes a dialog by itself */}
      <dialog
        ref={dialog}
        class="tw-dialog"
        aria-label={titleOf(editor)}
        onCancel={remember}
        onClick={(event) => event.target === dialog.current && close()}
      >
        {openings > 0 && (
          <>
            <Header
              editor={editor}
              onClick={close}
              toggle={<Button icon="chevron" label="Close the list" onClick={close} />}
            />
            <Rows editor={editor} focus={focus} open whole List={List} />
          </>
        )}
      </dialog>
    </div>
  );
}
