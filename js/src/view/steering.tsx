/** Pause, Resume and Stop, and messages to the agent. */
import type { Editor } from "../state/editor";
import { type MarkState, wordsIn } from "../state/rows";
import { type RunLabel, runLabel } from "../state/status";
import type { Act } from "../wire";
import { Composer } from "./Composer";
import { Bar, Button, Icon } from "./controls";
import { MarkTag } from "./Meta";
import type { PartProps } from "./props";

/** With a click that is still on its way taken into account. */
export function runOf(editor: Editor): RunLabel | undefined {
  const sending = editor.sending("pause", "resume", "stop");
  if (editor.list.key || editor.store.over || sending === "resume") return;
  if (sending) return sending === "stop" ? "Stopping" : "Pausing";
  return runLabel(editor.store.snapshot);
}

export function RunButtons({ editor }: { editor: Editor }) {
  const run = runOf(editor);
  // Resume also takes back a Stop that the agent has not met yet.
  const halted = !!run && run !== "Stopped";
  const disabled = editor.store.over;
  return (
    <>
      <Button
        class="tw-run"
        kind={halted ? "primary" : "quiet"}
        icon={halted ? "play" : "pause"}
        label={halted ? "Resume" : "Pause"}
        disabled={disabled}
        onClick={() => (halted ? editor.save({ op: "resume" }) : editor.act({ op: "pause" }))}
      />
      <Button
        class="tw-run"
        icon="stop"
        label="Stop"
        disabled={disabled}
        onClick={() => editor.act({ op: "stop" })}
      />
    </>
  );
}

const NEXT_CALL = "before its next model call or tool call.";
const NEXT_CHECK = "when it next checks this list. Until then, its other tools can still run.";
const NOT_STOPPED = "This list cannot stop its other tools.";
/** For an agent whose own tools we cannot stop, and for one whose tools we can. */
const WHAT_HAPPENS: Record<RunLabel, string[]> = {
  Pausing: [`The agent will wait ${NEXT_CHECK}`, `The agent will wait ${NEXT_CALL}`],
  Paused: [`The agent is waiting. ${NOT_STOPPED}`, "The agent is waiting until you resume."],
  Stopping: [`The agent will be told to stop ${NEXT_CHECK}`, `The agent will stop ${NEXT_CALL}`],
  Stopped: ["If an agent is still at work, this list cannot stop its other tools."],
};

export function RunNotice({ editor }: { editor: Editor }) {
  const run = runOf(editor);
  const message = run && WHAT_HAPPENS[run][editor.list.guarded ? 1 : 0];
  return message ? <Bar tone="warn" message={message} /> : null;
}

export const MessageBox = ({ editor, focus }: PartProps) => (
  <Composer
    editor={editor}
    focus={focus}
    box="message"
    label="Message the agent"
    button="Send"
    send={(text) => editor.sendWords("message", { op: "say", text }) && focus.to("message")}
  >
    <Icon name="message" />
  </Composer>
);

export const isWords = (act: Act) => act.kind === "message" || act.kind === "answer";

const line = (editor: Editor, text: string | undefined, state: MarkState, removed?: boolean) => (
  <div class="tw-entry">
    <span class="tw-message">
      <b>{removed ? "You removed" : "You"}:</b> <bdi>{text}</bdi>
    </span>
    <MarkTag state={state} over={editor.store.over} />
  </div>
);

export const actLine = (editor: Editor, act: Act) =>
  line(editor, act.text, stateOf(editor, act), !isWords(act));

function stateOf({ list }: Editor, act: Act): MarkState {
  if (act.number <= list.read) return "read";
  return isWords(act) ? "staged" : "applied";
}

const ACTS_SHOWN = 8;

/** The latest acts that have no row to show on: those unread, and the last one that was read. */
export function Sent({ editor }: { editor: Editor }) {
  const { list, batches, store } = editor;
  const isGone = (act: Act) =>
    act.kind === "delete" &&
    act.number <= list.applied &&
    (store.busy || act.number > list.read) &&
    !editor.live.some((row) => row.id === act.id);
  const acts = list.acts.filter((act) => isWords(act) || isGone(act));
  const lastRead = acts.findLastIndex((act) => act.number <= list.read);
  const onTheirWay = batches.flatMap(({ action }) => wordsIn(action) || []);
  return (
    <div class="tw-sent">
      {acts
        .slice(Math.max(0, lastRead, acts.length - ACTS_SHOWN))
        .map((act) => actLine(editor, act))}
      {onTheirWay.map((text) => line(editor, text, "sending"))}
    </div>
  );
}
