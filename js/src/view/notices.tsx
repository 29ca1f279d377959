import { useEffect, useState } from "preact/hooks";
import type { Editor } from "../state/editor";
import { typedIn } from "../state/rows";
import { leftovers, type Stored, save, VIEWS_CHANGED, type View } from "../state/storage";
import type { Store } from "../state/store";
import type { ListSnapshot } from "../wire";
import { Bar, Button } from "./controls";
import { count } from "./words";

const CONNECTION_NOTICES = {
  live: "",
  reconnecting: "The list cannot be reached. Your changes will be sent when it is back.",
  gone: "No kernel is behind this list. Run its cell again; what you type here is kept.",
};

export function ConnectionNotice({ store }: { store: Store }) {
  const notice =
    store.snapshot.ended ||
    CONNECTION_NOTICES[store.connection] ||
    (store.unstored && "The browser cannot store your changes. Reloading now would lose them.");
  return notice ? <Bar tone="warn" message={notice} /> : null;
}

export function ListNotices({ editor: { store, list, notices } }: { editor: Editor }) {
  const close = () => store.notify(list.key, { error: undefined });
  const off = !list.key && !store.snapshot.enabled;
  const notice = off
    ? "The list is switched off, so nothing that you do here reaches the agent."
    : list.gave_up && `The agent stopped waiting. ${list.gave_up}`;
  return (
    <>
      {notices.error && (
        <Bar tone="error" message={notices.error}>
          <Button icon="close" label="Close message" onClick={close} />
        </Bar>
      )}
      {list.problem && <Bar tone="error" message={list.problem} />}
      {notice && <Bar tone="warn" message={notice} />}
    </>
  );
}

export const DroppedNotice = ({ list, show }: { list: ListSnapshot; show(): void }) =>
  list.just_dropped ? (
    <Bar message={`The agent dropped ${count(list.just_dropped, "unfinished item")}`}>
      <Button onClick={show}>Show</Button>
    </Bar>
  ) : null;

const TEXTS_SHOWN = 10;

/** Offers what was typed into a list whose view is gone, as when its cell was run again. */
export function Leftovers({ store, view }: { store: Store; view: View }) {
  const [found, setFound] = useState<Stored[]>();
  useEffect(() => {
    const look = () => {
      const all = leftovers(view);
      setFound(all.length ? all : undefined);
    };
    look();
    addEventListener(VIEWS_CHANGED, look);
    return () => removeEventListener(VIEWS_CHANGED, look);
  }, [view]);

  return (
    <>
      {found?.map(({ key, file, unsent }) => {
        const sameFile = !!file && file === store.snapshot.file;
        const edits = unsent.flatMap((list) => list.edits);
        const texts = [...edits.flatMap(typedIn), ...unsent.flatMap((list) => list.words || [])];
        if (!texts.length && !(sameFile && edits.length)) return null;
        const use = () => {
          for (const list of unsent) store.takeOver(list, sameFile);
          save(key);
        };
        return (
          <Bar
            key={key}
            tone="warn"
            message={
              <>
                An earlier list closed before it got{" "}
                {texts.length ? "what you typed:" : "your changes."}
                {texts.slice(0, TEXTS_SHOWN).map((text, index) => (
                  <q key={index} dir="auto">
                    {text}
                  </q>
                ))}
                {texts.length > TEXTS_SHOWN && ` and ${texts.length - TEXTS_SHOWN} more`}
              </>
            }
          >
            <Button kind="plain" onClick={() => save(key)}>
              Discard
            </Button>
            <Button kind="primary" onClick={use}>
              Use here
            </Button>
          </Bar>
        );
      })}
    </>
  );
}
