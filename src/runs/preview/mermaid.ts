import type { Preview, PreviewedTask } from "./preview.ts";

/** One flowchart of all the runs, in which a task that they share appears once. */
export function toMermaid(previews: Preview[]): string[] {
  const tasks = [...new Map(previews.flatMap(({ tasks }) => tasks).map((task) => [task.key, task])).values()];
  const ids = new Map(tasks.map(({ key }, at) => [key, `t${at + 1}`]));
  const byKey = new Map(tasks.map((task) => [task.key, task]));
  // A reason is written where it first enters the graph.
  const ownReasons = ({ reasons, needs }: PreviewedTask): string[] =>
    reasons.filter((reason) => !needs.some((need) => byKey.get(need)?.reasons.includes(reason)));
  const node = (task: PreviewedTask): string =>
    `${ids.get(task.key)}["${[task.title, ...ownReasons(task)].map(escapeLabel).join("<br>")}"]:::${task.status}`;
  const lines = [
    ...tasks.map(node),
    ...tasks.flatMap(({ key, needs }) => needs.map((need) => `${ids.get(need)} --> ${ids.get(key)}`)),
    "classDef cached fill:#eeeeee,stroke:#8c8c8c,color:#555555",
    "classDef run fill:#ffe9b3,stroke:#e69f00,color:#222222",
  ];
  return ["flowchart LR", ...lines.map((line) => `  ${line}`)];
}

function escapeLabel(text: string): string {
  return text.replace(/["#&<>`\n]/g, (sign) => `#${sign.charCodeAt(0)};`);
}
