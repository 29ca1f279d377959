import { beforeEach, expect, test, vi } from "vitest";
import {
  announceView,
  leftovers,
  load,
  type Stored,
  save,
  shareWithClosedTabs,
} from "../src/state/storage";
import { memoryStorage } from "./helpers";

const work = (words: string): Stored => ({
  key: "cell:w",
  typed: { 0: { message: words } },
  batches: [],
  unsent: [{ key: 0, edits: [], words }],
});

/** Returns a function that leaves the page. */
function openPage(session = memoryStorage(), pathname = "/lab") {
  const page = new EventTarget();
  vi.stubGlobal("sessionStorage", session);
  vi.stubGlobal("location", { pathname });
  vi.stubGlobal("performance", { timeOrigin: performance.timeOrigin + 1 });
  vi.stubGlobal("addEventListener", page.addEventListener.bind(page));
  vi.stubGlobal("dispatchEvent", () => {});
  shareWithClosedTabs();
  return () => page.dispatchEvent(new Event("pagehide"));
}

function typeAndClose(words: string, pathname?: string) {
  const leave = openPage(memoryStorage(), pathname);
  save("cell:w", work(words));
  leave();
}

beforeEach(() => {
  vi.stubGlobal("localStorage", memoryStorage());
});

test("a reload makes no second copy", () => {
  typeAndClose("Mine");
  openPage(sessionStorage);
  expect([Object.keys(sessionStorage).length, Object.keys(localStorage)]).toEqual([1, []]);
});

test("a closed tab's words are offered beside this tab's own", () => {
  openPage();
  save("cell:w", work("Mine"));
  const session = sessionStorage;
  typeAndClose("Theirs");
  openPage(session);
  const view = { key: "cell:w" };
  const lifetime = new AbortController();
  announceView(view, lifetime.signal);
  expect(load("cell:w")).toEqual(work("Mine"));
  expect(leftovers(view).map((it) => it.unsent[0]?.words)).toEqual(["Theirs"]);
  lifetime.abort();
});

test("on a hub, they wait for their own user", () => {
  typeAndClose("Private", "/user/a/lab");
  openPage(memoryStorage(), "/user/ab/lab");
  expect(load("cell:w")).toBeNull();
  openPage(memoryStorage(), "/user/a/lab/tree/x.ipynb");
  expect(load("cell:w")).toEqual(work("Private"));
});
