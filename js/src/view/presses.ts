/**
 * Puts off drawing during a click or a double click. Otherwise a blur or an agent's update could
 * move the rows between press and release, and the click would be lost or reach another item.
 */
import { options } from "preact";

const LONGEST_PRESS_MS = 1000;
const DOUBLE_CLICK_MS = 400;
/** A drag and a scrollbar need drawing while the pointer is down. */
const CLICKABLE = "button:not(.tw-grip), .tw-body, .tw-header";

let timer: ReturnType<typeof setTimeout> | undefined;
let putOff: (() => void) | undefined;

options.debounceRendering = (draw) => {
  if (timer) putOff = draw;
  else queueMicrotask(draw);
};

function release() {
  const draw = putOff;
  clearTimeout(timer);
  timer = putOff = undefined;
  draw?.();
}

function holdFor(ms: number) {
  clearTimeout(timer);
  timer = setTimeout(release, ms);
}

export function deferDrawingDuringClicks(root: HTMLElement, signal: AbortSignal) {
  const onPress = (event: Event) =>
    (event.target as Element).closest(CLICKABLE) ? holdFor(LONGEST_PRESS_MS) : release();
  const onClick = (event: Event) =>
    (event.target as Element).matches(".tw-body, .tw-body :not(textarea)")
      ? holdFor(DOUBLE_CLICK_MS)
      : release();
  root.addEventListener("pointerdown", onPress, { capture: true, signal });
  root.addEventListener("click", onClick, { signal });
  root.addEventListener("dblclick", release, { signal });
  for (const type of ["keydown", "beforeinput", "wheel", "pointercancel"]) {
    root.addEventListener(type, release, { capture: true, passive: true, signal });
  }
  signal.addEventListener("abort", release);
}
