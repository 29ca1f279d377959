import { Widget } from "@lumino/widgets";
import { currentStep, progressOf, runLabel, waitOf } from "../../src/state/status";
import { todosIcon } from "./icon";
import { type Entry, type Lists, snapshotOf } from "./lists";

/** Progress and the current step in the status bar. */
export class StatusItem extends Widget {
  #text = document.createElement("span");

  constructor(
    private lists: Lists,
    open: (entry?: Entry) => void,
  ) {
    super({ node: document.createElement("button") });
    this.addClass("jp-Todos-status");
    this.addClass("jp-mod-highlighted");
    this.node.append(todosIcon.element({ stylesheet: "statusBar", tag: "span" }), this.#text);
    this.node.onclick = () => open(lists.forStatusBar());
    lists.changed.connect(this.#draw, this);
  }

  #draw() {
    const entry = this.lists.forStatusBar();
    const list = entry?.transport.current().lists[0];
    if (!entry || !list) return;
    const { finished, total } = progressOf(list);
    const wait = waitOf(snapshotOf(entry));
    const state = wait?.label ?? runLabel(snapshotOf(entry)) ?? currentStep(list)?.text;
    const text = total ? `${finished}/${total} ${state ?? "All done"}` : (state ?? "No todos");
    if (this.#text.textContent !== text) this.#text.textContent = text;
    this.node.title = `${entry.label()}: ${wait?.message ?? text}`;
    this.node.ariaLabel = `Todos: ${text}`;
    this.toggleClass("jp-mod-waiting", !!wait);
  }
}
