import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { Fields } from "../src/state/draft";
import { Editor } from "../src/state/editor";
import { paste } from "../src/state/paste";
import type { Edit } from "../src/state/rows";
import { Store } from "../src/state/store";
import type { Listener } from "../src/state/transport";
import type { Batch, Item, Request, Snapshot, Wire } from "../src/wire";
import { at, list, memoryStorage, snapshot, texts } from "./helpers";

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("dispatchEvent", () => {});
  vi.stubGlobal("sessionStorage", memoryStorage());
});
afterEach(() => vi.useRealTimers());

function open(first = snapshot(), readOnly = false) {
  const sent: Wire["message"][] = [];
  let python!: Listener;
  const store = new Store(
    {
      current: () => first,
      subscribe: (listener) => {
        python = listener;
      },
      send: (message) => sent.push(message),
    },
    new AbortController().signal,
    { readOnly },
  );
  const batches = () => sent.filter((message): message is Batch => message.type === "batch");
  const editor = () => new Editor(store, at(store.snapshot.lists, 0));
  const add = (text: string) => editor().send([{ op: "add", text }]);
  const acknowledge = (seq: number, fields?: Partial<Snapshot>) =>
    python.snapshot(snapshot({ received: { [at(batches(), 0).client]: seq }, ...fields }));
  return { store, python, sent, batches, editor, add, acknowledge };
}

test("batches are resent in order, less and less often, until acknowledged", () => {
  const { batches, add, acknowledge, editor } = open();
  add("x");
  add("y");
  expect(texts(editor().rows)).toBe("abcxy");
  vi.advanceTimersByTime(6999);
  acknowledge(1);
  vi.advanceTimersByTime(1);
  expect(batches().map((batch) => batch.seq)).toEqual([1, 2, 1, 2, 1, 2, 2]);
  acknowledge(2);
  expect(vi.getTimerCount()).toBe(0);
});

test("nothing is sent while the connection is down, and all of it after", () => {
  const { python, sent, add } = open();
  python.connection("reconnecting");
  add("x");
  expect([sent.length, vi.getTimerCount()]).toEqual([1, 0]);
  python.connection("live");
  expect(sent.map((message) => message.type)).toEqual(["hello", "hello", "batch"]);
});

test("a list that has ended is not sent to again", () => {
  const { python, add, editor } = open();
  add("x");
  python.snapshot(snapshot({ ended: "Taken over." }));
  expect([vi.getTimerCount(), texts(editor().rows)]).toEqual([0, "abcx"]);
});

test("after a reload, old batches keep their client and new ones get another", () => {
  const before = open();
  before.add("x");
  before.editor().type({ newTodo: "half typed" });
  const after = open();
  after.add("y");
  const [old, fresh] = [at(after.batches(), 0), at(after.batches(), 1)];
  expect(old).toEqual(before.batches()[0]);
  expect([fresh.client === old.client, fresh.seq]).toEqual([false, 1]);
  expect(after.editor().typed.newTodo).toBe("half typed");
});

test("only the refused edits of a batch reopen", () => {
  const { batches, acknowledge, editor } = open();
  const edits: Edit[] = [
    { op: "rename", id: 1, text: "taken" },
    { op: "add", text: "x", section: "" },
  ];
  editor().send(edits);
  const { client } = at(batches(), 0);
  acknowledge(1, { refusals: [{ client, seq: 1, message: "No.", edits: [1] }] });
  expect(editor().notices.error).toBe("No.");
  expect(editor().edits()).toEqual([edits[1]]);
});

test.each([false, true])("refused words come back unless they were said (%s)", (said) => {
  const { batches, acknowledge, editor } = open();
  editor().act({ op: "redo", id: 1, comment: "Use recall" });
  const { client } = at(batches(), 0);
  acknowledge(1, { refusals: [{ client, seq: 1, message: "No.", said }] });
  expect(editor().typed.message).toBe(said ? "" : "Use recall");
});

test("a list that was replaced is sent to again once it is live", () => {
  const { python, add, batches } = open(snapshot({ ended: "Replaced." }));
  add("x");
  expect(batches()).toEqual([]);
  python.snapshot(snapshot());
  expect(batches()).toHaveLength(1);
});

test("a request is repeated until its own reply comes, and ends with the kernel", async () => {
  const { store, python, sent } = open();
  const ids = () => sent.flatMap((message) => (message.type === "request" ? message.id : []));
  const first = store.ask(0, { what: "report" });
  python.reply({ type: "reply", id: "another tab's", report: "theirs" });
  vi.advanceTimersByTime(2000);
  expect(ids()).toHaveLength(2);
  python.reply({ type: "reply", id: at(ids(), 0), report: "mine" });
  expect((await first).report).toBe("mine");
  const second = store.ask(0, { what: "report" });
  python.connection("gone");
  expect([(await second).error, vi.getTimerCount()]).toEqual([expect.any(String), 0]);
});

test("Save waits for a paste, and a paste into a cancelled draft adds nothing", async () => {
  const { python, sent, editor, batches } = open();
  editor().open();
  const pasting = paste(editor(), "x\ny");
  expect(editor().save()).toBe(false);
  editor().close();
  const { id } = at(sent, -1) as Request;
  python.reply({ type: "reply", id, read: [{ text: "x" }, { text: "y" }] });
  await pasting;
  expect([texts(editor().rows), batches()]).toEqual(["abc", []]);
});

test("each new ping gets one hello, and an older snapshot is passed over", () => {
  const { store, python, sent } = open();
  python.snapshot(snapshot({ version: 3, ping: 1 }));
  python.snapshot(snapshot({ version: 3, ping: 1 }));
  python.snapshot(snapshot({ version: 2, ping: 0 }));
  expect([sent.length, store.snapshot.version]).toEqual([2, 3]);
});

test("a note that arrived during an edit can be cleared, and an undone change is forgotten", () => {
  const { python, editor } = open();
  const change = (fields?: Fields) => editor().change(at(editor().rows, 0), fields);
  const update = (fields: Partial<Item>) =>
    python.snapshot(snapshot({ lists: [list({ items: [{ id: 1, text: "a", ...fields }] })] }));
  editor().open();
  change({ status: "blocked" });
  change({ status: "pending" });
  update({ user_note: "new", status: "completed" });
  change({ user_note: "" });
  expect(editor().edits()).toEqual([{ op: "set_note", id: 1, note: null }]);
});

test("a summary sends nothing", () => {
  const { python, sent } = open(snapshot(), true);
  python.snapshot(snapshot({ ping: 1 }));
  expect(sent).toEqual([]);
});

test("full storage is noticed, and the edit still goes", () => {
  const { store, add, batches } = open();
  sessionStorage.setItem = () => {
    throw new Error("QuotaExceededError");
  };
  add("x");
  expect([store.unstored, batches().length]).toEqual([true, 1]);
});
