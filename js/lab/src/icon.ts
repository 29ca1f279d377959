import { LabIcon } from "@jupyterlab/ui-components";

export const todosIcon = new LabIcon({
  name: "todo-widget:todos",
  svgstr: `<svg xmlns="http://www.w3.org/2000/svg" width="16" viewBox="0 0 24 24">
<path class="jp-icon3 jp-icon-selectable" fill="#616161" d="M2 6.4 3.4 5l1.8 1.8L9 3l1.4 1.4-5.2 5.2z
M13 5.5h9v2h-9zm0 10.5h9v2h-9zM6 13a4 4 0 1 1 0 8 4 4 0 0 1 0-8m0 2a2 2 0 1 0 0 4 2 2 0 0 0 0-4"
fill-rule="evenodd"/></svg>`,
});
