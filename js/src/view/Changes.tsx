/** The last update, the dropped items and the history. */
import { useLayoutEffect } from "preact/hooks";
import type { Change, RevisionSummary } from "../wire";
import { Button } from "./controls";
import type { PartProps } from "./props";
import { count, number, verb } from "./words";

const AUTHORS = { agent: "The agent", user: "You", program: "The program" };

export function Changes({ editor, focus }: PartProps) {
  const { store, list } = editor;
  useLayoutEffect(() => store.askHistory(list.key), [store, list.key]);

  // Older revisions are fetched only on request, so that they hold still while they are read.
  const history = store.history.value[list.key];
  const latest = list.last_update.toReversed();
  const oldestLatest = latest.at(-1)?.number ?? Infinity;
  const older = history?.revisions.filter((revision) => revision.number < oldestLatest) ?? [];
  const missed =
    history && latest.length ? oldestLatest - (history.revisions[0]?.number ?? 0) - 1 : 0;
  const oldest = history?.revisions.at(-1)?.number;
  const draw = (it: RevisionSummary) => (
    <Revision key={it.number} editor={editor} focus={focus} revision={it} />
  );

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
      <div class="tw-section">Last update</div>
      {latest.length ? (
        latest.map(draw)
      ) : (
        <div class="tw-entry tw-muted">Nothing has changed yet.</div>
      )}
      {(older.length > 0 || missed > 0) && <div class="tw-section">History</div>}
      {missed > 0 && (
        <Button class="tw-more" icon="up" onClick={() => store.askHistory(list.key)}>
          {count(missed, "newer revision")}
        </Button>
      )}
      {older.map(draw)}
      {!history?.complete && !store.over && (
        <Button class="tw-more" icon="down" onClick={() => store.askHistory(list.key, oldest)}>
          Older revisions
        </Button>
      )}
    </div>
  );
}

function Revision({ editor, focus, revision }: PartProps & { revision: RevisionSummary }) {
  const { author, action, changes, more } = revision;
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
            disabled={editor.store.over || editor.isSending("restore")}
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
        {!!more && <span class="tw-muted tw-rest">and {number(more)} more</span>}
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
      {(change.kind === "note" || change.kind === "section") && (
        <span class="tw-muted">{change.new ? <q dir="auto">{change.new}</q> : "(cleared)"}</span>
      )}
    </span>
  </>
);
