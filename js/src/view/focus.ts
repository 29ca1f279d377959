import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { randomId } from "../state/outbox";
import { useRedraw } from "./hooks";

export interface Focus {
  /** The element id of a part of this list, such as `id("text", 3)`. */
  id(part: string, row?: number): string;
  /** Moves the focus to that part, once it is drawn. */
  to(part: string, row?: number): void;
  /** Scrolls to the last row, once it is drawn. */
  showEnd(): void;
  /** The row that has the focus, which must stay drawn. */
  row?: number;
  setRow(row?: number): void;
}

/** Moves the focus on request, and keeps it nearby when the control that had it goes away. */
export function useFocus() {
  const [prefix] = useState(randomId);
  const [row, setRow] = useState<number>();
  const redraw = useRedraw();
  const root = useRef<HTMLDivElement>(null);
  const wanted = useRef<string>(undefined);
  const wantsEnd = useRef(false);
  /** The focused control, then the rows around it. */
  const nearby = useRef<(Element | null | undefined)[]>([]);
  const id = (part: string, row?: number) => `${prefix}-${part}${row ?? ""}`;
  const find = (id: string) => root.current?.querySelector<HTMLElement>(`#${id}`);

  useLayoutEffect(() => {
    const scroller = wantsEnd.current && root.current?.querySelector(".tw-scroller");
    if (scroller) scroller.scrollTop = scroller.scrollHeight;
    wantsEnd.current = false;
    const target = wanted.current && find(wanted.current);
    wanted.current = undefined;
    const [holder, ...rows] = nearby.current;
    if (target) {
      if (!target.matches(":focus")) {
        target.focus({ preventScroll: true });
        if (target instanceof HTMLTextAreaElement) target.selectionStart = target.value.length;
      }
      target.scrollIntoView({ block: "nearest" });
    } else if (holder?.isConnected === false) {
      nearby.current = [];
      const inRows = rows.map((row) => row?.querySelector("button"));
      for (const control of [...inRows, ...["message", "new", "fold"].map((it) => find(id(it)))]) {
        if (document.activeElement === document.body) control?.focus({ preventScroll: true });
      }
    }
  });

  const to = (part: string, row?: number) => {
    wanted.current = id(part, row);
    if (row) setRow(row);
    redraw();
  };
  const showEnd = () => {
    wantsEnd.current = true;
  };
  const rootProps = {
    ref: root,
    onFocusIn: (event: FocusEvent) => {
      const holder = event.target as Element;
      const row = holder.closest(".tw-row");
      nearby.current = [holder, row, row?.nextElementSibling, row?.previousElementSibling];
    },
    onFocusOut: ({ target, relatedTarget }: FocusEvent) => {
      // Only later can a blur be told from the removal of the element, or a change of window.
      queueMicrotask(() => {
        const left = target as Element;
        if (!left.isConnected || !document.hasFocus()) return;
        if (root.current?.contains(relatedTarget as Node) || left.matches(":focus")) return;
        nearby.current = [];
        if (!wanted.current) setRow(undefined);
      });
    },
  };
  return { focus: { id, to, showEnd, row, setRow } satisfies Focus, rootProps };
}
