/** The dropped items, the person's messages, the last update and the history. */
import { useState } from "preact/hooks";
import type { Change, RevisionSummary } from "../wire";
import { Button, more, pending } from "./controls";
import { useReply } from "./hooks";
import type { PartProps } from "./props";
import { actLine, isWords } from "./steering";
import { count, verb } from "./words";

const AUTHORS = { agent: "The agent", user: "You", program: "The program" };

export function Changes({ editor, focus }: PartProps) {
  const { list } = editor;
  const latest = list.last_update.toReversed();
  const oldestLatest = latest.at(-1)?.number ?? 0;
  // Older revisions are fetched only on request, so that they hold still while they are read.
  const [before, setBefore] = useState(oldestLatest);
  const missed = oldestLatest - Math.max(before, 1);
  const messages = list.acts.filter(isWords).reverse();

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex lint/a11y/useSemanticElements: it scrolls
    <div class="tw-changes" role="group" aria-label="History" tabIndex={0}>
      {list.dropped.length > 0 && <div class="tw-section">Dropped by the agent</div>}
      {list.dropped.map(({ id, text }) => (
        <div key={id} class="tw-entry">
          <span class="tw-message" id={focus.id("dropped", id)} dir="auto">
            {text}
          </span>
          <Button
            aria-describedby={focus.id("dropped", id)}
            disabled={editor.marks.get(id)?.state === "sending"}
            onClick={() => editor.send([{ op: "bring_back", id }])}
          >
            Bring back
          </Button>
        </div>
      ))}
      <div class="tw-entry">{more((list.dropped_count ?? 0) - list.dropped.length)}</div>
      {messages.length > 0 && <div class="tw-section">Your messages</div>}
      {messages.map((act) => actLine(editor, act))}
      <div class="tw-section">Last update</div>
      {latest.map((it) => (
        <Revision key={it.number} editor={editor} focus={focus} revision={it} />
      ))}
      {!latest.length && <p class="tw-empty">Nothing has changed yet.</p>}
      {oldestLatest > 1 && <div class="tw-section">History</div>}
      {missed > 0 && (
        <Button class="tw-more" icon="up" onClick={() => setBefore(oldestLatest)}>
          {count(missed, "newer revision")}
        </Button>
      )}
      {before > 1 && <Page key={before} editor={editor} focus={focus} before={before} />}
    </div>
  );
}

function Page({ before, ...props }: PartProps & { before: number }) {
  const [showOlder, setShowOlder] = useState(false);
  const reply = useReply(props.editor, { what: "history", before });
  if (!reply?.history) return pending(reply);
  const oldest = reply.history.at(-1)?.number ?? 0;
  return (
    <>
      {reply.history.map((it) => (
        <Revision {...props} revision={it} />
      ))}
      {showOlder ? (
        <Page {...props} before={oldest} />
      ) : (
        oldest > 1 && (
          <Button class="tw-more" icon="down" onClick={() => setShowOlder(true)}>
            Older revisions
          </Button>
        )
      )}
    </>
  );
}

function Revision({ editor, focus, revision }: PartProps & { revision: RevisionSummary }) {
  const { author, action, changes } = revision;
  const id = focus.id("revision", revision.number);
  const time = new Date(1000 * revision.at);
  const today = time.toDateString() === new Date().toDateString();
  return (
    <div class="tw-revision">
      <div class="tw-entry">
        <span class="tw-message" id={id}>
          <b>{AUTHORS[author]}</b> {action}{" "}
          <span class="tw-time">
            {today ? time.toLocaleTimeString() : time.toLocaleString()} · revision {revision.number}
          </span>
        </span>
        {revision.number !== editor.list.revision && (
          <Button
            aria-describedby={id}
            title="Put the list back as it was after this revision"
            disabled={editor.store.over || !!editor.sending("restore")}
            onClick={() => editor.act({ op: "restore", revision: revision.number })}
          >
            Restore
          </Button>
        )}
      </div>
      <div class="tw-steps">
        {changes.map((change) => (
          <ChangeLine key={`${change.kind}${change.id}`} change={change} />
        ))}
        {more(revision.more)}
      </div>
    </div>
  );
}

const ChangeLine = ({ change }: { change: Change }) => (
  <>
    <span class="tw-muted">{verb(change)}</span>
    <span>
      {change.kind === "rename" && (
        <>
          <del dir="auto">{change.old}</del> →{" "}
        </>
      )}
      <bdi>{change.text}</bdi>{" "}
      {["note", "agent_note", "section"].includes(change.kind) && (
        <span class="tw-muted">{change.new ? <q dir="auto">{change.new}</q> : "(cleared)"}</span>
      )}
    </span>
  </>
);
