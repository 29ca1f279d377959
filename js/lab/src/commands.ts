import type { JupyterFrontEnd } from "@jupyterlab/application";
import type { ISettingRegistry } from "@jupyterlab/settingregistry";
import type { ListSnapshot, PlainAction } from "../../src/wire";
import type { Lists } from "./lists";
import type { Sidebar } from "./sidebar";

type CommandRegistry = JupyterFrontEnd["commands"];

const NO_ARGUMENTS = { args: { type: "object", properties: {} } };

/** Each of these functions returns the ids of the commands that it adds. */
export function addListCommands(
  commands: CommandRegistry,
  lists: Lists,
  sidebar: Sidebar,
  show: () => void,
) {
  const steer = (op: PlainAction["op"], label: string, fits: (list: ListSnapshot) => boolean) => {
    commands.addCommand(`todo-widget:${op}`, {
      label,
      describedBy: NO_ARGUMENTS,
      isEnabled: () => {
        const list = lists.forCommands()?.transport.current().lists[0];
        return !!list && fits(list);
      },
      execute: async () => {
        const entry = lists.forCommands();
        const store = entry && (await sidebar.store(entry));
        store?.post({ key: 0, action: { op } });
      },
    });
    return `todo-widget:${op}`;
  };
  const id = "todo-widget:show";
  commands.addCommand(id, {
    label: "Show Todos",
    describedBy: NO_ARGUMENTS,
    execute: () => show(),
  });
  return [
    id,
    steer("pause", "Pause the Agent", (list) => !list.paused),
    steer("resume", "Resume the Agent", (list) => !!list.paused),
    steer("stop", "Stop the Agent", () => true),
  ];
}

export function addSettingCommand(commands: CommandRegistry, settings: ISettingRegistry.ISettings) {
  const id = "todo-widget:toggle-notifications";
  commands.addCommand(id, {
    label: "Notify When an Agent Needs Me",
    describedBy: NO_ARGUMENTS,
    isToggled: () => !!settings.composite.notifications,
    execute: () => settings.set("notifications", !settings.composite.notifications),
  });
  return [id];
}
