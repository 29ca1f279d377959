import { currentRow, type Row } from "./rows";

export type Side = "earlier" | "later";

/** Shows `size` rows around the current one, the pinned rows, and the sides that are unfolded. */
export function rollingWindow(
  rows: Row[],
  size: number,
  pinned: (row: Row) => boolean,
  unfolded: Partial<Record<Side, boolean>> = {},
) {
  const current = currentRow(rows);
  const at = current ? rows.indexOf(current) : rows.length;
  const lookBack = Math.floor(size / 4);
  const start = Math.max(0, Math.min(at - lookBack, rows.length - size));
  const parts: Record<Side | "shown", Row[]> = { shown: [], earlier: [], later: [] };
  rows.forEach((row, index) => {
    const side = index < start ? "earlier" : "later";
    const inside = (index >= start && index < start + size) || pinned(row);
    if (!inside) parts[side].push(row);
    if (inside || unfolded[side]) parts.shown.push(row);
  });
  return parts;
}

/** The row with the query's `#id`, or else those that have each of its words. */
export function matching(rows: Row[], query: string): Set<Row> {
  const words = query.toLowerCase().trim().split(/\s+/);
  const matches = ({ id, text, section, status, user_note, agent_note }: Row) => {
    const all = [text, section, status, user_note, agent_note].join(" ").toLowerCase();
    return words.every((word) => word === `#${id}` || all.includes(word));
  };
  return new Set(rows.filter(matches));
}
