import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Editor } from "../state/editor";
import { drawnRows } from "./Scroller";

interface Target {
  id: number;
  side: "before" | "after";
}

/** Within this many pixels of the box's edge, or beyond it, a drag scrolls. */
const EDGE_ZONE = 24;

/** Reordering by pointer. Nothing moves until the drop, and all is by id, so updates do no harm. */
export function useDrag(box: RefObject<HTMLDivElement | null>, editor: Editor) {
  const [grab, setGrab] = useState<{ id: number; y: number }>();
  const [target, setTarget] = useState<Target>();
  const latest = useRef(editor);
  latest.current = editor;

  useLayoutEffect(() => {
    const scroller = box.current;
    if (!grab || !scroller) return;
    const lifetime = new AbortController();
    const options = { signal: lifetime.signal, capture: true };
    let y = grab.y;
    const end = () => {
      setGrab(undefined);
      setTarget(undefined);
    };
    const follow = () => {
      if (lifetime.signal.aborted) return;
      if (y !== grab.y) {
        const { top, bottom } = scroller.getBoundingClientRect();
        const past = Math.min(0, y - top - EDGE_ZONE) + Math.max(0, y - bottom + EDGE_ZONE);
        scroller.scrollTop += past / 2;
        const now = targetAt(scroller, y);
        setTarget((old) => (old?.id === now?.id && old?.side === now?.side ? old : now));
      }
      requestAnimationFrame(follow);
    };
    const onMove = (event: PointerEvent) => {
      y = event.clientY;
    };
    const onDrop = (event: PointerEvent) => {
      if (event.clientY !== grab.y)
        drop(latest.current, grab.id, targetAt(scroller, event.clientY));
      end();
    };
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      end();
    };
    addEventListener("pointermove", onMove, options);
    addEventListener("pointerup", onDrop, options);
    addEventListener("pointercancel", end, options);
    addEventListener("keydown", onKey, options);
    follow();
    return () => lifetime.abort();
  }, [grab, box]);

  const start = (id: number, event: PointerEvent) => {
    if (event.button === 0) setGrab({ id, y: event.clientY });
  };
  return { row: grab?.id, target, start };
}

function targetAt(box: HTMLElement, pointerY: number): Target | undefined {
  const y = Math.min(pointerY, box.getBoundingClientRect().bottom);
  const rows = drawnRows(box);
  const row = rows.find((row) => row.getBoundingClientRect().bottom > y) ?? rows.at(-1);
  if (!row) return;
  // Not the whole row: over its section's heading, a drop goes first in that section.
  const { top, height } = (row.querySelector(".tw-line") ?? row).getBoundingClientRect();
  return { id: Number(row.dataset.id), side: y < top + height / 2 ? "before" : "after" };
}

function drop(editor: Editor, id: number, target?: Target) {
  const row = editor.rows.find((row) => row.id === id);
  const others = editor.rows.filter((other) => other !== row);
  const index = others.findIndex((other) => other.id === target?.id);
  if (!row || index < 0) return;
  editor.move(row, target?.side === "after" ? index + 1 : index, others[index]?.section);
}
