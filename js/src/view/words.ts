import type { Change, Status } from "../wire";

export const STATUS_NAMES: Record<Status, string> = {
  pending: "Pending",
  in_progress: "In Progress",
  completed: "Completed",
  blocked: "Blocked",
  skipped: "Skipped",
};

export const statusName = (status?: string | null) => STATUS_NAMES[(status ?? "pending") as Status];

/** The first `toLocaleString` in a page would delay the first paint. */
export const number = (value: number) => `${value}`.replace(/\B(?=(\d{3})+$)/g, ",");

export const count = (value: number, noun: string) =>
  `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

export function duration(seconds: number): string {
  const whole = Math.max(0, Math.floor(seconds));
  const minutes = Math.floor(whole / 60);
  const hours = Math.floor(minutes / 60);
  if (!minutes) return `${whole}s`;
  if (!hours) return `${minutes}m ${whole % 60}s`;
  return hours < 24 ? `${hours}h ${minutes % 60}m` : `${Math.floor(hours / 24)}d ${hours % 24}h`;
}

export const age = (seconds: number) =>
  `${seconds < 60 ? "<1m" : duration(seconds).split(" ")[0]} ago`;

const VERBS: Record<Change["kind"], string> = {
  add: "Added",
  delete: "Removed",
  rename: "Reworded",
  status: "Status",
  note: "Your note",
  agent_note: "Note",
  section: "Section",
  move: "Moved",
};

export const verb = (change: Change) =>
  change.kind === "status" ? statusName(change.new) : VERBS[change.kind];

export const classes = (...names: unknown[]) => names.filter(Boolean).join(" ");
