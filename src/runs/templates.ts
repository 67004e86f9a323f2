import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, posix, sep } from "node:path";
import { parseDocument, visit } from "yaml";
import { InputError } from "../common/errors.ts";
import { packageFile } from "../common/package.ts";
import { didYouMean } from "../common/words.ts";

export interface Template {
  name: string;
  /** The first sentence of its opening comment. */
  about: string;
  /** Within the package. */
  file: string;
}

export interface Started {
  spec: string;
  /** The spec, and the files that it needs. */
  written: string[];
  /** Files that it needs, which were there already. */
  kept: string[];
}

const SCHEMA = "schema/spec.schema.json";

/** The starting specs made for the purpose, and then the shipped specs. */
export function listTemplates(): Template[] {
  return ["templates", "specs"].flatMap((folder) =>
    readdirSync(packageFile(folder), { recursive: true, encoding: "utf8" })
      .filter((path) => path.endsWith(".yaml"))
      .map((path) => path.split(sep).join("/"))
      .sort((one, other) => Number(one.includes("/")) - Number(other.includes("/")) || (one < other ? -1 : 1))
      .map((path) => ({ name: path.replace(/\.yaml$/, ""), file: `${folder}/${path}` }))
      .map((template) => ({ ...template, about: aboutOf(shipped(template.file)) })),
  );
}

/**
 * Copies a template into specs/ in the working directory. The files that it names, and the schema for editors, go to
 * the same places as in the package, so that no path in it has to change. Nothing is overwritten.
 */
export function startFrom(wanted: string, newName?: string): Started {
  const { name, file } = templateNamed(wanted.replace(/^specs[\\/]|\.yaml$/g, ""));
  if (newName !== undefined && !/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*$/u.test(newName))
    throw new InputError(`--name: expected a file name made of letters, digits and _ - ., but found "${newName}".`);
  const usual = `specs/${name}.yaml`;
  const spec = newName ? posix.join(posix.dirname(usual), `${newName.replace(/\.yaml$/, "")}.yaml`) : usual;
  if (existsSync(spec))
    throw new InputError(`${spec} exists already, and was left as it is. For another copy, add --name NAME.`);

  const needed = new Set([file]);
  for (const each of needed) for (const named of filesNamedIn(each)) needed.add(named);
  const others = [...needed, SCHEMA].slice(1);
  const kept = others.filter((other) => existsSync(other));
  const missing = others.filter((other) => !kept.includes(other));
  for (const other of missing) writeNew(other, shipped(other));
  writeNew(spec, shipped(file).replaceAll(usual, spec));
  return { spec, written: [spec, ...missing], kept };
}

function templateNamed(name: string): Template {
  const templates = listTemplates();
  const template = templates.find((candidate) => candidate.name === name);
  if (template) return template;
  const hint = didYouMean(
    name,
    templates.map((known) => known.name),
  );
  throw new InputError(`There is no template named "${name}".${hint} To see them all: rulepf init --list`);
}

function filesNamedIn(file: string): string[] {
  const named: string[] = [];
  if (!file.endsWith(".yaml")) return named;
  visit(parseDocument(shipped(file)), {
    Scalar(_, { value }) {
      if (typeof value !== "string" || !/^[\w./-]+\.\w+$/.test(value)) return;
      const path = posix.join(posix.dirname(file), value);
      if (statSync(packageFile(path), { throwIfNoEntry: false })?.isFile()) named.push(path);
    },
  });
  return named;
}

function aboutOf(text: string): string {
  const paragraph = /^#\r?\n((?:# .*\r?\n)+)/m.exec(text)?.[1] ?? "";
  return paragraph
    .replace(/^# /gm, "")
    .replace(/\s+/g, " ")
    .split(/(?<=[.?]) /)[0];
}

function shipped(file: string): string {
  return readFileSync(packageFile(file), "utf8");
}

function writeNew(path: string, content: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content, { flag: "wx" });
}
