/**
 * Keeps keys pressed in `root` from the notebook, which would take `d d` for "delete this cell".
 * Only its Save shortcut gets through.
 */
export function isolateKeys(root: HTMLElement, signal: AbortSignal) {
  const isSave = (event: KeyboardEvent) =>
    (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s";
  root.addEventListener("keydown", (event) => isSave(event) || event.stopPropagation(), { signal });

  // Notebook 7 hears a key on its way down, but passes over a target that has this attribute.
  const markTarget = (event: KeyboardEvent) => {
    if (!(event.target instanceof Element && root.contains(event.target))) return;
    event.target.toggleAttribute("data-lm-suppress-shortcuts", !isSave(event));
  };
  addEventListener("keydown", markTarget, { capture: true, signal });
}
