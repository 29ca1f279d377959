/** What waits for the person's answer. */
import type { Box } from "../state/typed";
import type { Proposal, Question } from "../wire";
import { Composer } from "./Composer";
import { Bar, Button, more } from "./controls";
import { Field } from "./Field";
import { markdown } from "./markdown";
import type { PartProps } from "./props";
import { count } from "./words";

const ON_ITS_WAY = "Your answer is on its way…";

export function Questions(props: PartProps) {
  const { editor } = props;
  const { list, store, typed } = editor;
  const commenting = !editor.editing && editor.rows.some((row) => row.id === typed.commenting?.id);
  /** Words whose box has gone must not go with it. */
  const leftIn = (box: Box, what: string) => {
    const text = typed[box];
    return (
      text && (
        <Bar tone="warn" message={[`${what} was not sent: `, <q dir="auto">{text}</q>]}>
          <Button kind="plain" onClick={() => editor.type({ [box]: "" })}>
            Discard
          </Button>
          <Button kind="plain" onClick={() => editor.sendWords(box, { op: "say", text })}>
            Send as a message
          </Button>
        </Bar>
      )
    );
  };
  return (
    <>
      {list.proposal ? (
        <ProposalBar {...props} proposal={list.proposal} />
      ) : (
        leftIn("feedback", "The proposal is closed, and your feedback")
      )}
      {list.question ? (
        <QuestionBar {...props} question={list.question} />
      ) : (
        leftIn("answer", "The question is closed, and your answer")
      )}
      {!commenting && leftIn("comment", "Your comment")}
      {list.waiting_on.map((id) => (
        <Bar
          key={id}
          tone="warn"
          message={[
            "The agent is waiting at ",
            <q dir="auto">{list.items.find((it) => it.id === id)?.text}</q>,
          ]}
        >
          <Button
            kind="primary"
            disabled={store.over || !editor.holds.has(id)}
            onClick={() => editor.save({ op: "release", id })}
          >
            Continue
          </Button>
        </Bar>
      ))}
      {list.offer && <OfferBar {...props} steps={list.offer} />}
    </>
  );
}

function ProposalBar({ editor, focus, proposal }: PartProps & { proposal: Proposal }) {
  const answered = !!editor.sending("approve", "reject");
  const disabled = answered || editor.store.over;
  const changed = new Set(proposal.changes.map((change) => change.id)).size;
  const answer = (op: "approve" | "reject") => () => {
    const feedback = editor.typed.feedback?.trim() || null;
    editor.sendWords("feedback", { op, proposal: proposal.id, feedback }, true);
  };
  return (
    <Bar
      tone="ask"
      message={answered ? ON_ITS_WAY : `The agent proposes ${count(changed, "change")}`}
      detail={
        <Field
          id={focus.id("feedback")}
          label="Feedback"
          placeholder="Feedback (optional)"
          value={editor.typed.feedback ?? ""}
          onInput={(feedback) => editor.type({ feedback })}
        />
      }
    >
      <Button kind="plain" disabled={disabled} onClick={answer("reject")}>
        Reject
      </Button>
      <Button kind="primary" disabled={disabled} onClick={answer("approve")}>
        Approve
      </Button>
    </Bar>
  );
}

function QuestionBar({ editor, focus, question }: PartProps & { question: Question }) {
  if (editor.sending("answer")) return <Bar tone="ask" message={ON_ITS_WAY} />;
  const { id, options = [] } = question;
  const send = (text: string) =>
    editor.sendWords("answer", { op: "answer", question: id, text }, true);
  // What was typed beside the options goes along with the one that is picked.
  const pick = (option: string) => send(`${option}\n${editor.typed.answer ?? ""}`.trim());
  return (
    <Bar
      tone="ask"
      message={
        <div class="tw-words" dir="auto">
          <b dir="ltr">The agent asks: </b>
          {markdown(question.text)}
        </div>
      }
      detail={
        <div class="tw-options">
          {options.map((option) => (
            <Button kind="plain" disabled={editor.store.over} onClick={() => pick(option)}>
              {option}
            </Button>
          ))}
          <Composer
            editor={editor}
            focus={focus}
            box="answer"
            label="Your answer"
            placeholder={options.length ? "Or type an answer" : undefined}
            button="Send"
            send={send}
          />
        </div>
      }
    />
  );
}

const STEPS_SHOWN = 12;

function OfferBar({ editor, steps }: PartProps & { steps: string[] }) {
  const disabled = editor.store.over || !!editor.sending("adopt", "dismiss");
  return (
    <Bar
      tone="ask"
      message={`The agent wrote a plan of ${count(steps.length, "step")}. Track it here?`}
      detail={
        <div class="tw-steps">
          {steps
            .slice(0, STEPS_SHOWN)
            .map((step, index) => [
              <span class="tw-muted">{index + 1}</span>,
              <span dir="auto">{markdown(step)}</span>,
            ])}
          {more(steps.length - STEPS_SHOWN)}
        </div>
      }
    >
      <Button kind="plain" disabled={disabled} onClick={() => editor.act({ op: "dismiss" })}>
        Dismiss
      </Button>
      <Button kind="primary" disabled={disabled} onClick={() => editor.act({ op: "adopt" })}>
        Adopt
      </Button>
    </Bar>
  );
}
