// Generated from todo_widget/wire/ by `npm run build`. Do not edit.

export type Status = "pending" | "in_progress" | "completed" | "blocked" | "skipped";

export interface Wire {
  snapshot: Snapshot;
  patch: Patch;
  reply: Reply;
  message: Batch | Hello | Request | CopiesRequest;
  edit: Add | Rename | SetStatus | SetNote | Move | Delete | BringBack;
  action: PlainAction | HoldAction | Verdict | Say | Answer | ReplyToStep | Redo | TakeBack | Restore;
  query: PageQuery | TaskQuery | ActivityQuery | ReportQuery | ReadQuery;
}
/**
 * The whole state. It travels as JSON text.
 */
export interface Snapshot {
  /**
   * The format. JupyterLab and a kernel may run different releases.
   */
  wire: 2;
  /**
   * Names this opening of the list: in a notebook, the widget's model id.
   */
  widget: string;
  /**
   * The same for all openings of one `path`.
   */
  file?: string | null;
  /**
   * Never falls. A repeat of an unchanged snapshot has the same version.
   */
  version: number;
  now: number;
  /**
   * When the agent stops counting as at work. Absent while its cell or turn is running.
   */
  busy_until?: number | null;
  window: number;
  /**
   * When false, the view shows only what waits for the person.
   */
  show: boolean;
  /**
   * When false, the list is switched off and no edit reaches the agent.
   */
  enabled: boolean;
  /**
   * Why the list takes no more edits.
   */
  ended?: string | null;
  /**
   * The browser answers each new value with a `Hello`.
   */
  ping: number;
  lists: ListSnapshot[];
  /**
   * The last `Batch.seq` that was carried out or refused, for the clients heard from last.
   */
  received: {
    [k: string]: number;
  };
  refusals: Refusal[];
}
export interface ListSnapshot {
  /**
   * 0 for the main list. Subtasks count from 1.
   */
  key: number;
  title?: string | null;
  /**
   * The number of the current task.
   */
  task: number;
  parent_list?: number | null;
  /**
   * The item that a subtask shows under.
   */
  parent_item?: number | null;
  revision: number;
  /**
   * With the staged edits laid over them. A proposal's items are in `proposal`.
   */
  items: Item[];
  staged: Change[];
  holds: number[];
  /**
   * The held items at which a call is waiting now.
   */
  waiting_on: number[];
  proposal?: Proposal | null;
  /**
   * It can be answered even when no call waits for it any more.
   */
  question?: Question | null;
  /**
   * The steps of a plan to adopt or dismiss.
   */
  offer?: string[] | null;
  /**
   * The latest 30 of this task, and up to 30 earlier messages and answers, oldest first.
   */
  acts: Act[];
  /**
   * An edit whose number is higher is staged.
   */
  applied: number;
  /**
   * The agent has read the acts up to this number.
   */
  read: number;
  /**
   * The items with an act that the agent has not read, in `acts` or not.
   */
  unread: number[];
  /**
   * While no call is waiting yet, this is "Pausing".
   */
  paused?: boolean;
  /**
   * What a call waits for now.
   */
  waiting?: ("pause" | "hold" | "approval" | "question") | null;
  stop?: ("stopping" | "stopped") | null;
  /**
   * Whether Pause, Stop and holds also keep the agent's own tools from starting.
   */
  guarded?: boolean;
  /**
   * Why the last wait ended with no answer.
   */
  gave_up?: string | null;
  /**
   * An error to show, such as a synced file that cannot be read.
   */
  problem?: string | null;
  /**
   * Why this list takes no more edits, such as a subtask whose agent has finished.
   */
  ended?: string | null;
  /**
   * The newest revisions that were made together: applied edits, and the agent's change.
   */
  last_update: RevisionSummary[];
  /**
   * The latest 50 unfinished items that the agent dropped, which can be brought back.
   */
  dropped: Item[];
  dropped_count?: number;
  /**
   * How many of `dropped_count` went in `last_update`.
   */
  just_dropped?: number;
  /**
   * The items for which an `ActivityQuery` has something to show.
   */
  with_activity: number[];
  /**
   * By item.
   */
  progress: {
    [k: string]: Progress;
  };
  /**
   * The latest 20 earlier tasks, oldest first.
   */
  earlier: TaskSummary[];
  earlier_count?: number;
}
/**
 * One step of the list. Times are seconds since the Unix epoch.
 */
export interface Item {
  id: number;
  text: string;
  status?: Status;
  user_note?: string | null;
  agent_note?: string | null;
  section?: string | null;
  added_by?: "agent" | "user";
  started_at?: number | null;
  finished_at?: number | null;
}
/**
 * One difference in one item.
 */
export interface Change {
  kind: "add" | "delete" | "rename" | "status" | "note" | "agent_note" | "section" | "move";
  id: number;
  /**
   * The item's text after the change.
   */
  text: string;
  old?: string | null;
  new?: string | null;
  /**
   * The item that this one follows (add, move) or followed (delete). Absent at the top.
   */
  after?: number | null;
}
export interface Proposal {
  id: number;
  /**
   * The list that approving would give.
   */
  items: Item[];
  /**
   * How that differs from the list with its staged edits.
   */
  changes: Change[];
  /**
   * What the person has changed in it, beyond their staged edits.
   */
  edits?: Change[];
}
export interface Question {
  id: number;
  text: string;
  options?: string[];
}
export interface Act {
  number: number;
  kind:
    | "add"
    | "delete"
    | "rename"
    | "status"
    | "note"
    | "agent_note"
    | "section"
    | "move"
    | "hold"
    | "release"
    | "message"
    | "answer"
    | "notice"
    | "list";
  at: number;
  id?: number;
  /**
   * The item's text after the act, or what was said.
   */
  text?: string;
  /**
   * The value that was replaced, a deleted item's status, or the question that was answered.
   */
  old?: string | null;
  new?: string | null;
  /**
   * The item that a moved or deleted one followed.
   */
  after?: number | null;
  /**
   * The section that a moved or deleted item was in.
   */
  section?: string | null;
  /**
   * The person chose where this addition goes.
   */
  placed?: boolean;
}
export interface RevisionSummary {
  number: number;
  author: "agent" | "user" | "program";
  /**
   * A few words, such as "completed #2" or "restored revision 3".
   */
  action: string;
  at: number;
  changes: Change[];
  /**
   * How many further changes were left out.
   */
  more?: number;
}
export interface Progress {
  done: number;
  total?: number | null;
  seconds_left?: number | null;
}
export interface TaskSummary {
  number: number;
  title?: string | null;
  /**
   * Names a task that has no title.
   */
  first_step?: string | null;
  finished: number;
  total: number;
}
export interface Refusal {
  client: string;
  seq: number;
  message: string;
  /**
   * The places in the batch of the edits that were refused. The others were staged.
   */
  edits?: number[];
  /**
   * The action's words were sent as a message. If not, the view must hand them back.
   */
  said?: boolean;
}
/**
 * Spares a long list's unchanged items. A whole snapshot follows, for those who missed one.
 */
export interface Patch {
  type: "patch";
  /**
   * The version that it changes.
   */
  base: number;
  snapshot: Snapshot;
  /**
   * By the list's key.
   */
  items: {
    [k: string]: (Item | Unchanged)[];
  };
}
/**
 * A slice of the items that a list had before.
 */
export interface Unchanged {
  start: number;
  end: number;
}
/**
 * It has `error`, or else the field that the query's `what` names.
 */
export interface Reply {
  type: "reply";
  id: string;
  error?: string | null;
  history?: RevisionSummary[] | null;
  tasks?: TaskSummary[] | null;
  /**
   * The items of an earlier task.
   */
  task?: Item[] | null;
  activity?: Activity | null;
  report?: string | null;
  read?: PastedItem[] | null;
  /**
   * The MIME bundle of each saved copy, by its id.
   */
  copies?: {
    [k: string]: {
      [k: string]: string;
    };
  } | null;
}
/**
 * Times are in seconds.
 */
export interface Activity {
  cells?: Cell[];
  tools?: {
    [k: string]: ToolUse;
  };
  input_tokens?: number;
  output_tokens?: number;
  worked?: number;
  waited?: number;
}
export interface Cell {
  id?: string | null;
  /**
   * Its execution count.
   */
  count?: number | null;
}
export interface ToolUse {
  calls?: number;
  failed?: number;
}
export interface PastedItem {
  text: string;
  status?: Status;
  note?: string | null;
  section?: string | null;
}
/**
 * Edits, and then at most one action, which is left out if an edit is refused.
 *
 * Each client numbers its batches from 1. Python takes only the next number, so the browser
 * resends all that is not yet in `Snapshot.received`, in order, and nothing is applied twice.
 */
export interface Batch {
  type: "batch";
  client: string;
  seq: number;
  key: number;
  edits?: (Add | Rename | SetStatus | SetNote | Move | Delete | BringBack)[];
  action?: PlainAction | HoldAction | Verdict | Say | Answer | ReplyToStep | Redo | TakeBack | Restore | null;
}
export interface Add {
  op: "add";
  text: string;
  status?: Status;
  note?: string | null;
  /**
   * The item to go in front of. Absent for the end.
   */
  before?: number | null;
  /**
   * Absent for a neighbour's, and empty for none.
   */
  section?: string | null;
}
export interface Rename {
  op: "rename";
  id: number;
  text: string;
}
export interface SetStatus {
  op: "set_status";
  id: number;
  status: Status;
}
/**
 * Sets the person's note. With none to remove, `None` removes the agent's.
 */
export interface SetNote {
  op: "set_note";
  id: number;
  note: string | null;
}
export interface Move {
  op: "move";
  id: number;
  /**
   * The item to go in front of. Absent for the end.
   */
  before?: number | null;
  /**
   * Absent for a neighbour's, and empty for none.
   */
  section?: string | null;
}
export interface Delete {
  op: "delete";
  id: number;
}
/**
 * Return an item that was dropped. Any other edit to such an item returns it too.
 */
export interface BringBack {
  op: "bring_back";
  id: number;
}
export interface PlainAction {
  op: "apply" | "adopt" | "dismiss" | "pause" | "resume" | "stop";
}
/**
 * `release` is also the Continue button.
 */
export interface HoldAction {
  op: "hold" | "release";
  id: number;
}
/**
 * Feedback on a proposal that is no longer open is sent as a message.
 */
export interface Verdict {
  op: "approve" | "reject";
  proposal: number;
  feedback?: string | null;
}
export interface Say {
  op: "say";
  text: string;
}
/**
 * An answer to a question that is no longer open is sent as a message.
 */
export interface Answer {
  op: "answer";
  question: number;
  text: string;
}
/**
 * Sends a message and reopens a blocked step. If the step has gone, only the message.
 */
export interface ReplyToStep {
  op: "reply";
  id: number;
  text: string;
}
/**
 * If the step cannot be redone, the comment is sent as a message.
 */
export interface Redo {
  op: "redo";
  id: number;
  comment?: string | null;
}
export interface TakeBack {
  op: "take_back";
  /**
   * The item whose staged edits go. Absent for all.
   */
  id?: number | null;
  /**
   * Only that item's latest edit.
   */
  last?: boolean;
}
export interface Restore {
  op: "restore";
  revision: number;
}
/**
 * A browser is listening. Python answers with the snapshot.
 */
export interface Hello {
  type: "hello";
}
/**
 * Python sends a `Reply` with the same id. A request only reads, so it may be sent again.
 */
export interface Request {
  type: "request";
  /**
   * Replies reach every tab, so this must be unique among them.
   */
  id: string;
  key: number;
  query: PageQuery | TaskQuery | ActivityQuery | ReportQuery | ReadQuery;
}
/**
 * Twenty revisions, or twenty earlier tasks, newest first.
 */
export interface PageQuery {
  what: "history" | "tasks";
  /**
   * Only those below this number. Absent for the newest.
   */
  before?: number | null;
}
export interface TaskQuery {
  what: "task";
  number: number;
}
export interface ActivityQuery {
  what: "activity";
  id: number;
}
export interface ReportQuery {
  what: "report";
  /**
   * Absent for the current task.
   */
  task?: number | null;
}
/**
 * The items in a pasted text, for edit mode. It changes nothing.
 */
export interface ReadQuery {
  what: "read";
  text: string;
}
/**
 * For a notebook that is about to be saved. The `Reply` has `copies`.
 */
export interface CopiesRequest {
  type: "copies";
  id: string;
}
