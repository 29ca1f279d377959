import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Row } from "../state/rows";
import { useRedraw } from "./hooks";
import { classes } from "./words";

interface Props {
  box: RefObject<HTMLDivElement | null>;
  rows: Row[];
  /** Rows that stay drawn wherever the scroll is. */
  kept: Set<unknown>;
  /** Whether it has a greatest height, and scrolls. */
  bounded: boolean;
  /** What a row that is not drawn counts for. */
  rowHeight: number;
  focusable: boolean;
  draw(row: Row, place: number, skippedHeight: number): ComponentChildren;
}

/** The first row in view, which stays where it is on the screen whatever happens above it. */
interface Anchor {
  place: number;
  id?: number;
  nextId?: number;
  top?: number;
}

/** Rows drawn on each side of the anchor: more than fit in the box. */
const REACH = 24;
/** The drawn range moves this many rows at a time. */
const STEP = 8;

export const drawnRows = (box: HTMLElement | null) =>
  [...(box?.firstElementChild?.children ?? [])] as HTMLElement[];

const findRow = (box: HTMLElement | null, id?: number) =>
  drawnRows(box).find((row) => row.dataset.id === `${id}`);

/** Puts a row `offset` pixels below the top of the box. */
export function scrollToRow(box: HTMLElement | null, id?: number, offset?: number) {
  const row = findRow(box, id);
  if (box && row) box.scrollTop = row.offsetTop - (offset ?? box.clientHeight / 3);
}

export const rowsInView = (box: HTMLElement | null) =>
  drawnRows(box).flatMap((row) => {
    const offset = row.offsetTop - (box?.scrollTop ?? 0);
    const inView = offset + row.offsetHeight > 0 && offset < (box?.clientHeight ?? 0);
    return inView ? { id: Number(row.dataset.id), offset } : [];
  });

/** A list that draws only the rows near its viewport. No heights are measured in advance. */
export function Scroller({ box, rows, kept, bounded, rowHeight, focusable, draw }: Props) {
  const redraw = useRedraw();
  const anchor = useRef<Anchor>({ place: 0 });
  anchor.current = bounded ? follow(anchor.current, rows) : { place: 0 };
  const scrollTop = anchor.current.id && box.current?.scrollTop;

  useLayoutEffect(() => {
    const { id, top } = anchor.current;
    const row = id && findRow(box.current, id);
    if (!row || !box.current?.clientHeight) return;
    anchor.current.top = row.offsetTop;
    if (top === undefined || top === row.offsetTop) return;
    box.current.scrollTop = (scrollTop || 0) + row.offsetTop - top;
  });

  const step = Math.floor(anchor.current.place / STEP);
  const onScroll = () => {
    if (!box.current?.clientHeight) return;
    anchor.current = findAnchor(box.current, rows, rowHeight);
    if (Math.floor(anchor.current.place / STEP) !== step) redraw();
  };

  const [first, last] = [step * STEP - REACH, (step + 1) * STEP + REACH];
  const drawn: ComponentChildren[] = [];
  let skipped = 0;
  rows.forEach((row, place) => {
    const isEnd = place === 0 || place === rows.length - 1;
    if (!bounded || isEnd || (place >= first && place < last) || kept.has(row.id)) {
      drawn.push(draw(row, place, skipped * rowHeight));
      skipped = 0;
    } else skipped++;
  });
  return (
    <div
      ref={box}
      class={classes("tw-scroller", bounded && "tw-bounded")}
      tabIndex={focusable && bounded ? 0 : undefined}
      onScroll={onScroll}
    >
      <ul>{drawn}</ul>
    </div>
  );
}

/** Finds the anchor in new rows. If it was itself moved or dropped, its place is kept instead. */
function follow(anchor: Anchor, rows: Row[]): Anchor {
  if (!anchor.id) return anchor;
  const place = rows.findIndex((row) => row.id === anchor.id);
  if (place >= 0 && rows[place + 1]?.id === anchor.nextId) return { ...anchor, place };
  return anchorAt(rows, Math.min(anchor.place, rows.length - 1));
}

function findAnchor(box: HTMLElement, rows: Row[], rowHeight: number): Anchor {
  const { scrollTop, clientHeight } = box;
  const row = drawnRows(box).find((row) => row.offsetTop + row.offsetHeight > scrollTop);
  if (!row || scrollTop <= 0) return { place: 0 };
  const place = Number(row.dataset.place);
  if (row.offsetTop < scrollTop + clientHeight) return anchorAt(rows, place, row.offsetTop);
  // The scroll jumped to where nothing is drawn.
  const above = Math.ceil((row.offsetTop - scrollTop) / rowHeight);
  return anchorAt(rows, place - above, row.offsetTop - above * rowHeight);
}

function anchorAt(rows: Row[], place: number, top?: number): Anchor {
  return { place, id: rows[place]?.id, nextId: rows[place + 1]?.id, top };
}
