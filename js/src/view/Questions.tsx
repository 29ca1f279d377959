/** What waits for the person's answer. */
import type { OpenProposal } from "../wire";
import { Bar, Button } from "./controls";
import { Field } from "./Field";
import type { PartProps } from "./props";
import { count, number } from "./words";

export function Questions({ editor, focus }: PartProps) {
  const { list, store, typed } = editor;
  return (
    <>
      {list.proposal && <Proposal editor={editor} focus={focus} proposal={list.proposal} />}
      {!list.proposal && typed.feedback && (
        <Bar
          tone="warn"
          message={
            <>
              The proposal is closed, and your feedback was not sent:{" "}
              <q dir="auto">{typed.feedback}</q>
            </>
          }
        >
          <Button kind="plain" onClick={() => editor.type({ feedback: "" })}>
            Discard
          </Button>
        </Bar>
      )}
      {list.waiting_on.map((id) => (
        <Bar
          key={id}
          tone="warn"
          message={
            <>
              The agent is waiting at{" "}
              <q dir="auto">{list.items.find((it) => it.id === id)?.text}</q>
            </>
          }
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
      {list.offer && <Offer editor={editor} focus={focus} steps={list.offer} />}
    </>
  );
}

function Proposal({ editor, focus, proposal }: PartProps & { proposal: OpenProposal }) {
  const answered = editor.isSending("approve", "reject");
  const disabled = answered || editor.store.over;
  const changed = new Set(proposal.changes.map((change) => change.id)).size;
  return (
    <Bar
      tone="ask"
      message={
        answered ? "Your answer is on its way…" : `The agent proposes ${count(changed, "change")}`
      }
      detail={
        <Field
          id={focus.id("feedback")}
          label="Feedback"
          placeholder="If you reject it, say why (optional)"
          value={editor.typed.feedback}
          onInput={(feedback) => editor.type({ feedback })}
        />
      }
    >
      <Button kind="plain" disabled={disabled} onClick={() => editor.answer("reject", proposal.id)}>
        Reject
      </Button>
      <Button
        kind="primary"
        disabled={disabled}
        onClick={() => editor.answer("approve", proposal.id)}
      >
        Approve
      </Button>
    </Bar>
  );
}

const STEPS_SHOWN = 12;

function Offer({ editor, steps }: PartProps & { steps: string[] }) {
  const disabled = editor.store.over || editor.isSending("adopt", "dismiss");
  return (
    <Bar
      tone="ask"
      message={<>The agent wrote a plan of {count(steps.length, "step")}. Track it here?</>}
      detail={
        <div class="tw-steps">
          {steps
            .slice(0, STEPS_SHOWN)
            .flatMap((step, index) => [
              <span class="tw-muted">{index + 1}</span>,
              <span dir="auto">{step}</span>,
            ])}
          {steps.length > STEPS_SHOWN && (
            <span class="tw-muted tw-rest">and {number(steps.length - STEPS_SHOWN)} more</span>
          )}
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
