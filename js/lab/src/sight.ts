const ENOUGH_PIXELS = 200;

/** Whether a good part of the element shows inside the box that scrolls it. */
export function showsWithin(element: Element, box: Element) {
  const own = element.getBoundingClientRect();
  const { top, bottom } = box.getBoundingClientRect();
  const visible = Math.min(own.bottom, bottom) - Math.max(own.top, top);
  return visible > 0 && visible >= Math.min(own.height / 2, ENOUGH_PIXELS);
}
