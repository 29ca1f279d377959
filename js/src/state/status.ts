/** What can be said about a list in one line. A proposal counts for nothing until it is approved. */
import type { Item, ListSnapshot, Snapshot } from "../wire";
import { countBlocked, currentRow, isFinished } from "./rows";

type Items = Pick<ListSnapshot, "items">;

export const progressOf = ({ items }: Items) => ({
  finished: items.filter(isFinished).length,
  total: items.length,
  blocked: countBlocked(items),
});

/** The first step in progress, else the first unfinished one. */
export const currentStep = ({ items }: Items): Item | undefined => currentRow(items);

const WAIT_LABELS = {
  approval: "Waiting for approval",
  question: "Waiting for an answer",
  hold: "Waiting for you",
  offer: "Plan offered",
};

export interface Wait {
  kind: keyof typeof WAIT_LABELS;
  /** The same for as long as this one wait lasts, so that it is announced once. */
  id: string;
  /** A few words. */
  label: string;
  /** A sentence. It may quote the agent, so show it as text. */
  message: string;
}

type Lists = Pick<Snapshot, "lists">;

export function waitKind(list: ListSnapshot): Wait["kind"] | undefined {
  if (list.proposal) return "approval";
  if (list.question) return "question";
  if (list.waiting_on.length) return "hold";
  if (list.offer) return "offer";
}

/** What the list, or else a subtask of it, waits for the person to decide. */
export function waitOf({ lists }: Lists): Wait | undefined {
  const list = lists.find(waitKind);
  const kind = list && waitKind(list);
  if (!kind) return;
  const held = list.items.find((item) => item.id === list.waiting_on[0]);
  const [id, message] = {
    approval: [list.proposal?.id, "The agent proposes changes"],
    question: [list.question?.id, `The agent asks: ${list.question?.text}`],
    hold: [held?.id, `The agent is waiting at “${held?.text}”`],
    offer: [list.offer, "The agent wrote a plan"],
  }[kind] as [unknown, string];
  return { kind, id: `${list.key} ${kind} ${id}`, label: WAIT_LABELS[kind], message };
}

export type RunLabel = "Pausing" | "Paused" | "Stopping" | "Stopped";

/** How far the person's Pause or Stop has got. Both cover the list and all its subtasks. */
export function runLabel({ lists }: Lists): RunLabel | undefined {
  const [main] = lists;
  if (main?.paused) return lists.some((list) => list.waiting) ? "Paused" : "Pausing";
  if (main?.stop) return main.stop === "stopped" ? "Stopped" : "Stopping";
}

export const subtasksOf = ({ lists }: Lists, parent: ListSnapshot) =>
  lists.filter((list) => list.key && (list.parent_list ?? 0) === parent.key);

/** The list and all its subtasks. */
export const withSubtasks = (snapshot: Lists, list: ListSnapshot): ListSnapshot[] => [
  list,
  ...subtasksOf(snapshot, list).flatMap((subtask) => withSubtasks(snapshot, subtask)),
];
