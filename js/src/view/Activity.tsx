/** What was done during a step, and how far a counted step has got. */
import type { Progress } from "../wire";
import { Button, ProgressBar, pending } from "./controls";
import { useReply } from "./hooks";
import type { LineProps } from "./props";
import { duration, number } from "./words";

export function Activity({ editor, row, host }: LineProps) {
  const { now } = editor.store.snapshot;
  const version = row.status === "in_progress" ? Math.floor(now / 2) : editor.list.revision;
  const reply = useReply(editor, { what: "activity", id: row.id }, version);
  if (!reply?.activity) return pending(reply);
  const { cells = [], tools = {}, input_tokens = 0, output_tokens = 0, ...time } = reply.activity;
  const { revealCell } = host;
  const facts = {
    Cells: cells.map(({ id, count }) => {
      const name = `[${count ?? " "}]`;
      return id && revealCell ? (
        <Button class="tw-link" label={`Go to cell ${name}`} onClick={() => revealCell(id)}>
          {name}
        </Button>
      ) : (
        <span>{name}</span>
      );
    }),
    Tools: Object.entries(tools).map(([name, { calls = 0, failed }]) => (
      <span>
        <code>{name}</code> ×{number(calls)}{" "}
        {!!failed && <span class="tw-tag tw-error">{number(failed)} failed</span>}
      </span>
    )),
    Tokens:
      input_tokens + output_tokens
        ? [`${number(input_tokens)} in, ${number(output_tokens)} out`]
        : [],
    Worked: [duration(time.worked ?? 0)],
    Waited: (time.waited ?? 0) >= 1 ? [`${duration(time.waited ?? 0)} for you`] : [],
  };
  return (
    <div class="tw-steps tw-activity">
      {Object.entries(facts).map(
        ([name, values]) =>
          values.length > 0 && [<span class="tw-muted">{name}</span>, <div>{values}</div>],
      )}
    </div>
  );
}

export const Count = ({ done, total, seconds_left }: Progress) => (
  <div class="tw-counted tw-count">
    {!!total && <ProgressBar label="Done in this step" done={done} total={total} />}
    {number(done)}
    {!!total && `/${number(total)}`}
    {!!seconds_left && ` · ${duration(seconds_left)} left`}
  </div>
);
