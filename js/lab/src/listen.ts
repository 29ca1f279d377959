import type { ISignal } from "@lumino/signaling";

/** Connects to a Lumino signal until `lifetime` aborts. */
export function listen<Sender, Value>(
  source: ISignal<Sender, Value>,
  lifetime: AbortSignal,
  listener: (value: Value) => void,
) {
  const slot = (_: Sender, value: Value) => listener(value);
  source.connect(slot);
  lifetime.addEventListener("abort", () => source.disconnect(slot));
}
