import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "./controls";
import { useFocus } from "./focus";
import { Header, titleOf } from "./Header";
import { List } from "./List";
import type { ListProps } from "./props";
import { Rows } from "./Rows";

/** In pixels: the greatest height of the floating list. */
const DIALOG_HEIGHT = 460;

/** The header alone. A click opens the list over it, in a floating panel. */
export function Summary({ editor, host }: ListProps) {
  const { focus, rootProps } = useFocus();
  const dialog = useRef<HTMLDialogElement>(null);
  const scrollTop = useRef<number>(undefined);
  const [openings, setOpenings] = useState(0);
  const scroller = () => dialog.current?.querySelector(".tw-scroller");

  const open = () => {
    const line = rootProps.ref.current?.getBoundingClientRect();
    if (!line || !dialog.current) return;
    const height = Math.min(DIALOG_HEIGHT, 80 + 26 * editor.rows.length);
    // dialog.css keeps it inside the window, whatever size that takes.
    dialog.current.style.cssText = `--x:${line.left}px;--y:${line.top}px;--w:${line.width}px;--h:${height}px`;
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
            <Rows editor={editor} focus={focus} host={host} open whole List={List} />
          </>
        )}
      </dialog>
    </div>
  );
}
