import {
  ILayoutRestorer,
  type JupyterFrontEnd,
  type JupyterFrontEndPlugin,
} from "@jupyterlab/application";
import { ICommandPalette } from "@jupyterlab/apputils";
import { ISettingRegistry } from "@jupyterlab/settingregistry";
import { IStatusBar } from "@jupyterlab/statusbar";
import { Alerts } from "./alerts";
import chats from "./chats";
import { addListCommands, addSettingCommand } from "./commands";
import { type Entry, Lists } from "./lists";
import notebooks from "./notebooks";
import { Sidebar } from "./sidebar";
import { StatusItem } from "./status";
import "./style.css";

const ID = "todo-widget:plugin";

function activate(
  { commands, shell }: JupyterFrontEnd,
  registry: ISettingRegistry,
  restorer: ILayoutRestorer | null,
  palette: ICommandPalette | null,
  statusBar: IStatusBar | null,
) {
  const lists = new Lists();
  shell.currentChanged?.connect(() => lists.refresh());

  const sidebar = new Sidebar(lists);
  shell.add(sidebar, "right", { rank: 150, type: "Todos" });
  restorer?.add(sidebar, sidebar.id);
  const show = (entry?: Entry) => {
    shell.activateById(sidebar.id);
    if (entry) sidebar.scrollTo(entry);
  };

  statusBar?.registerStatusItem(ID, {
    item: new StatusItem(lists, show),
    align: "left",
    rank: 1000,
    priority: 2,
    isActive: () => !!lists.forStatusBar(),
    activeStateChanged: lists.changed,
  });

  const offer = (ids: string[]) => {
    for (const command of ids) palette?.addItem({ command, category: "Todos" });
  };
  offer(addListCommands(commands, lists, sidebar, show));

  const alerts = new Alerts(lists, sidebar, show);
  registry.load(ID).then((settings) => {
    const apply = () => {
      alerts.enabled = !!settings.composite.notifications;
      lists.refresh();
    };
    apply();
    settings.changed.connect(apply);
    offer(addSettingCommand(commands, settings));
  });
  return lists;
}

const plugin: JupyterFrontEndPlugin<Lists> = {
  id: ID,
  description: "Shows todo lists in the sidebar and the status bar, and notifies when one waits.",
  autoStart: true,
  provides: Lists.token,
  requires: [ISettingRegistry],
  optional: [ILayoutRestorer, ICommandPalette, IStatusBar],
  activate,
};

export default [plugin, notebooks, chats];
