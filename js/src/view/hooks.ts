import { useEffect, useLayoutEffect, useReducer, useState } from "preact/hooks";
import type { Editor } from "../state/editor";
import type { Reply, Wire } from "../wire";

export const useRedraw = () => useReducer<number, void>((count) => count + 1, 0)[1];

/** Draws the component again at the given time, in seconds by `now`. */
export function useRedrawAt(time: number | null | undefined, now: () => number) {
  const redraw = useRedraw();
  useEffect(() => {
    if (!time || time < now() - 1) return;
    const timer = setTimeout(redraw, Math.max(50, 1000 * (time - now())));
    return () => clearTimeout(timer);
  });
}

/** Python's reply to a query, which is asked again when `version` changes. */
export function useReply({ store, list }: Editor, query: Wire["query"], version?: unknown) {
  const [reply, setReply] = useState<Partial<Reply>>();
  useLayoutEffect(() => {
    const lifetime = new AbortController();
    store.ask(list.key, query, lifetime.signal).then(setReply);
    return () => lifetime.abort();
  }, [version]);
  return reply;
}
