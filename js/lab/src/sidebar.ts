import { Widget } from "@lumino/widgets";
import { load } from "../../src/state/storage";
import { todosIcon } from "./icon";
import { type Entry, type Lists, snapshotOf } from "./lists";
import { showsWithin } from "./sight";
import type { Store } from "./view";

/** One list in the sidebar, under the name of its notebook or chat. */
class Section {
  readonly node = document.createElement("div");
  #link = document.createElement("button");
  #body = document.createElement("div");
  #lifetime = new AbortController();
  #store?: Promise<Store>;

  constructor(private entry: Entry) {
    this.node.className = "jp-Todos-section";
    this.node.role = "group";
    this.#link.className = "jp-Todos-source";
    this.#link.onclick = () => entry.reveal();
    this.node.append(this.#link, this.#body);
  }

  /** Draws the list when it is first asked for. */
  store() {
    this.#store ??= import("./view").then(({ mount, Store }) => {
      const { transport, revealCell } = this.entry;
      const { signal } = this.#lifetime;
      signal.throwIfAborted();
      const store = new Store(transport, signal, { name: "panel" });
      mount(this.#body, store, "panel", signal, { revealCell });
      return store;
    });
    return this.#store;
  }

  update(previous: Entry | undefined, visible: boolean) {
    const label = this.entry.label();
    if (this.node.ariaLabel !== label) {
      this.node.ariaLabel = this.#link.textContent = label;
      this.#link.title = `Go to ${label}`;
    }
    this.#link.hidden = previous?.label() === label;
    // Edits from before a reload must go out even while the sidebar is closed.
    if (!this.#store && (visible || load(`panel:${snapshotOf(this.entry).widget}`))) {
      this.store().catch((error) => this.#lifetime.signal.aborted || console.error(error));
    }
  }

  close() {
    this.#lifetime.abort();
    this.node.remove();
  }
}

export class Sidebar extends Widget {
  #sections = new Map<Entry, Section>();
  #scroller = document.createElement("div");

  constructor(private lists: Lists) {
    super();
    this.id = "todo-widget-sidebar";
    this.title.icon = todosIcon;
    this.title.caption = "Todos";
    this.addClass("jp-Todos");
    this.node.role = "region";
    this.node.ariaLabel = "Todos";
    this.node.tabIndex = -1;
    this.#scroller.className = "jp-Todos-lists";
    const empty = document.createElement("div");
    empty.className = "jp-Todos-empty";
    empty.innerHTML =
      "<h3>No todo lists</h3><p>When an agent in an open notebook or chat makes a plan, you can follow and steer it here.</p>";
    this.node.append(this.#scroller, empty);
    lists.changed.connect(this.#arrange, this);
  }

  store(entry: Entry) {
    return this.#sections.get(entry)?.store();
  }

  shows(entry: Entry) {
    const section = this.#sections.get(entry);
    return this.isVisible && !!section && showsWithin(section.node, this.#scroller);
  }

  async scrollTo(entry: Entry) {
    await this.store(entry);
    this.#sections.get(entry)?.node.scrollIntoView({ block: "nearest" });
    this.lists.refresh();
  }

  protected onAfterShow() {
    this.lists.refresh();
  }

  protected onActivateRequest() {
    this.node.focus();
  }

  #arrange() {
    const shown = this.lists.shown();
    for (const [entry, section] of this.#sections) {
      if (shown.includes(entry)) continue;
      section.close();
      this.#sections.delete(entry);
    }
    const labels = shown.map((entry) => entry.label());
    const place = (entry: Entry) => labels.indexOf(entry.label());
    shown.sort((a, b) => place(a) - place(b));
    shown.forEach((entry, index) => {
      const section = this.#sections.get(entry) ?? new Section(entry);
      this.#sections.set(entry, section);
      // A node that is moved loses the focus, so those that are in place stay untouched.
      const there = this.#scroller.children[index] ?? null;
      if (there !== section.node) this.#scroller.insertBefore(section.node, there);
      section.update(shown[index - 1], this.isVisible);
    });
  }
}
