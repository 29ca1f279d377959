/** Earlier tasks, folded above the current one. */
import { useState } from "preact/hooks";
import type { Editor } from "../state/editor";
import type { TaskSummary } from "../wire";
import { Button, more, pending, StatusImage } from "./controls";
import { useReply } from "./hooks";
import { Notes } from "./Line";
import { markdown } from "./markdown";
import { Report } from "./Report";
import { count, number } from "./words";

const TASKS_AT_FIRST = 2;
const STEPS_SHOWN = 200;

interface PageProps {
  editor: Editor;
  /** Oldest first. */
  tasks: TaskSummary[];
  /** How many there are, counting these. */
  total: number;
}

export const EarlierTasks = ({ editor }: { editor: Editor }) => (
  <div class="tw-tasks">
    <Page
      editor={editor}
      tasks={editor.list.earlier.slice(-TASKS_AT_FIRST)}
      total={editor.list.earlier_count ?? 0}
    />
  </div>
);

function Page({ editor, tasks, total }: PageProps) {
  const [showOlder, setShowOlder] = useState(false);
  const older = total - tasks.length;
  return (
    <>
      {showOlder ? (
        <OlderPage editor={editor} tasks={tasks} total={older} />
      ) : (
        older > 0 && (
          <Button class="tw-more" icon="up" onClick={() => setShowOlder(true)}>
            {count(older, "earlier task")}
          </Button>
        )
      )}
      {tasks.map((task) => (
        <Task key={task.number} editor={editor} task={task} />
      ))}
    </>
  );
}

/** The page before `tasks`. */
function OlderPage({ editor, tasks, total }: PageProps) {
  const before = tasks[0]?.number;
  const reply = useReply(editor, { what: "tasks", before }, before);
  if (!reply?.tasks) return pending(reply);
  return <Page editor={editor} tasks={reply.tasks.toReversed()} total={total} />;
}

interface TaskProps {
  editor: Editor;
  task: TaskSummary;
}

function Task({ editor, task }: TaskProps) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button class="tw-more" icon="chevron" aria-expanded={open} onClick={() => setOpen(!open)}>
        <span class="tw-name" dir="auto">
          {task.title ?? task.first_step}
        </span>{" "}
        {number(task.finished)}/{number(task.total)}
      </Button>
      {open && <Steps editor={editor} task={task} />}
    </>
  );
}

function Steps({ editor, task }: TaskProps) {
  const [showReport, setShowReport] = useState(false);
  const reply = useReply(editor, { what: "task", number: task.number });
  const items = reply?.task;
  if (!items) return pending(reply);
  return (
    <div class="tw-subtask">
      {items.slice(0, STEPS_SHOWN).map((item) => (
        <div class="tw-line">
          <StatusImage status={item.status} />
          <div class="tw-body">
            <div class="tw-words tw-muted" dir="auto">
              {markdown(item.text)}
            </div>
            <Notes item={item} />
          </div>
        </div>
      ))}
      {more(items.length - STEPS_SHOWN)}
      <Button
        class="tw-more"
        icon="report"
        aria-expanded={showReport}
        onClick={() => setShowReport(!showReport)}
      >
        Report
      </Button>
      {showReport && <Report editor={editor} task={task.number} />}
    </div>
  );
}
