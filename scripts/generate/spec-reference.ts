import type { TSchema } from "@sinclair/typebox";
import { withCommas } from "../../src/common/words.ts";

const INTRODUCTION = `# Spec reference

Every key of a spec. [Writing specs](specs.md) explains priors, merging and limits. This page is generated from the schema by
\`npm run generate\`.`;

/** A table for the plain top-level keys, then one for each section and for each of its types. */
export function specReference(schema: TSchema): string {
  const entries = Object.entries<TSchema>(schema.properties);
  const taskCases = casesOf(schema).map(({ if: when, then }) => ({
    heading: `For ${when.properties.model.properties.type.enum.map(code).join(", ")}`,
    keys: then.properties.task,
  }));
  const sections = entries.filter(([key, value]) => key === "task" || hasKeys(value));
  const pages = sections.flatMap(([key, value]) => [
    `## ${code(key)}`,
    value.description,
    ...(key === "task"
      ? taskCases.flatMap(({ heading, keys }) => [`### ${heading}`, table(rowsOf(keys))])
      : tablesOf(value)),
  ]);
  const plain = entries.filter((entry) => !sections.includes(entry)).map(([key, value]) => row(key, value));
  return `${[INTRODUCTION, table(plain), ...pages].filter(Boolean).join("\n\n")}\n`;
}

function tablesOf(section: TSchema, prefix = ""): string[] {
  const typed = Object.entries<TSchema>(section.properties).filter(([, value]) => casesOf(value).length > 0);
  return [
    table(rowsOf(section, prefix)),
    ...casesOf(section).flatMap(({ then }) => [
      `### ${code(`${prefix}type: ${then.properties.type.const}`)}`,
      then.description,
      table(rowsOf(then, prefix)),
    ]),
    ...typed.flatMap(([key, value]) => tablesOf(value, `${prefix}${key}.`)),
  ];
}

function rowsOf(section: TSchema, prefix = ""): string[] {
  return Object.entries<TSchema>(section.properties).flatMap(([key, value]) => {
    if (value.const !== undefined || casesOf(value).length > 0) return [];
    if (hasKeys(value)) return rowsOf(value, `${prefix}${key}.`);
    const [named] = Object.values<TSchema>(value.patternProperties ?? {});
    return [row(prefix + key, value), ...(named && hasKeys(named) ? rowsOf(named, `${prefix}${key}.NAME.`) : [])];
  });
}

function row(key: string, value: TSchema): string {
  const fallback = value.default === undefined ? "" : code(JSON.stringify(value.default).replaceAll('"', ""));
  const cells = [code(key), takes(value), fallback, value.description ?? ""];
  return `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
}

const KINDS: Record<string, string> = {
  object: "mapping",
  array: "list",
  string: "text",
  integer: "whole number",
  boolean: "true or false",
};

function takes(value: TSchema): string {
  if (value.enum) return value.enum.map(code).join(", ");
  if (value.items?.enum) return `list of ${takes(value.items)}`;
  if (value.expected) return value.expected;
  const signs = { minimum: "≥", exclusiveMinimum: ">", maximum: "≤", exclusiveMaximum: "<" };
  const bounds = Object.entries(signs).flatMap(([bound, sign]) =>
    value[bound] < Number.MAX_SAFE_INTEGER
      ? [`${sign} ${value[bound] >= 1000 ? withCommas(value[bound]) : value[bound]}`]
      : [],
  );
  return [value.path ? "path" : (KINDS[value.type] ?? value.type), ...bounds].join(" ");
}

function table(rows: string[]): string {
  return rows.length === 0 ? "" : ["| key | takes | default | meaning |", "|---|---|---|---|", ...rows].join("\n");
}

function casesOf(schema: TSchema): TSchema[] {
  return (schema.allOf ?? []).filter(({ then }: TSchema) => then);
}

function hasKeys(schema: TSchema): boolean {
  return Object.keys(schema.properties ?? {}).length > 0;
}

function code(text: string): string {
  return `\`${text}\``;
}
