/** What can be said about a list in one line. */
import type { Item, ListSnapshot, Snapshot } from "../wire";
import { countBlocked, currentRow, isFinished } from "./rows";

export function progressOf({ items }: ListSnapshot) {
  const finished = items.filter(isFinished).length;
  return { finished, total: items.length, blocked: countBlocked(items) };
}

/** The first step in progress, else the first unfinished one. */
export const currentStep = ({ items }: ListSnapshot): Item | undefined => currentRow(items);

export interface Wait {
  kind: "approval" | "question" | "hold" | "pause" | "offer";
  /** The same for as long as this one wait lasts, so that it is announced once. */
  id: string;
  /** Two or three words. */
  label: string;
  /** A sentence. It may quote the agent, so show it as text. */
  message: string;
}

/** What the list, or else a subtask of it, waits for the person to do. */
export function waitOf({ lists }: Snapshot): Wait | undefined {
  return lists.map(waitOfList).find(Boolean);
}

function waitOfList(list: ListSnapshot): Wait | undefined {
  const wait = (kind: Wait["kind"], id: unknown, label: string, message: string) => ({
    kind,
    id: `${list.key} ${kind} ${id}`,
    label,
    message,
  });
  const held = list.items.find((item) => item.id === list.waiting_on[0]);
  if (list.proposal) {
    return wait("approval", list.proposal.id, "Needs approval", "The agent proposes changes");
  }
  if (held) return wait("hold", held.id, "Waiting", `The agent is waiting at “${held.text}”`);
  if (list.offer) return wait("offer", list.offer, "Plan offered", "The agent wrote a plan");
}

export const subtasksOf = ({ lists }: Snapshot, parent: ListSnapshot) =>
  lists.filter((list) => list.key && (list.parent_list ?? 0) === parent.key);

/** The list and all its subtasks. */
export const withSubtasks = (snapshot: Snapshot, list: ListSnapshot): ListSnapshot[] => [
  list,
  ...subtasksOf(snapshot, list).flatMap((subtask) => withSubtasks(snapshot, subtask)),
];
