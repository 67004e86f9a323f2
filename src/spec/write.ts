import { isAbsolute } from "node:path";
import type { TSchema } from "@sinclair/typebox";
import { type ScalarTag, stringify } from "yaml";
import { canonicalJson } from "../common/digest.ts";
import { isMapping } from "../common/lists.ts";
import { portablePath } from "../common/paths.ts";
import type { ResolvedSpec } from "./resolve/resolve.ts";
import { SPEC_SCHEMA } from "./schema.ts";

type Mapping = Record<string, unknown>;

/** A spec that gives the same run again, with every default written out. `relocate` rewrites each path in it. */
export function resolvedValues(resolved: ResolvedSpec, relocate: (path: string) => string): Mapping {
  const written = (spec: object): Mapping => {
    const values = structuredClone(inSchemaOrder({ ...spec, name: undefined }));
    for (const path of resolved.paths) rewrite(values, path, relocate);
    return values;
  };
  if (resolved.kind === "model") return written(resolved.spec);

  const specs = resolved.comparison.candidates.map(({ workflow }) => written(workflow.analysis));
  const isShared = ([key, value]: [string, unknown]): boolean =>
    specs.every((spec) => canonicalJson(spec[key]) === canonicalJson(value));
  const own = (spec: Mapping): Mapping => Object.fromEntries(Object.entries(spec).filter((entry) => !isShared(entry)));
  const candidates = Object.fromEntries(resolved.comparison.candidates.map(({ name }, i) => [name, own(specs[i])]));
  return { ...Object.fromEntries(Object.entries(specs[0]).filter(isShared)), candidates };
}

/** The `spec.yaml` of a run folder. */
export function specText(resolved: ResolvedSpec, name: string, folder: string): string {
  const values = resolvedValues(resolved, (path) => portablePath(folder, path));
  // `compat` quotes words such as `no`, which a YAML 1.1 reader (R's, Python's) would take for booleans.
  const options = { compat: "yaml-1.1", aliasDuplicateObjects: false, lineWidth: 0 };
  return stringify({ name, ...values }, { ...options, customTags: (tags) => [EXPONENT_TAG, ...tags] });
}

/** YAML 1.1 reads `1e-7` as text, and needs `1.0e-7`. */
const EXPONENT_TAG: ScalarTag = {
  tag: "tag:yaml.org,2002:float",
  default: true,
  test: /^-?\d\.\d+e[-+]\d+$/,
  identify: (value) => typeof value === "number" && /^-?\de/.test(String(value)),
  resolve: (text) => Number(text),
  stringify: ({ value }) => String(value).replace("e", ".0e"),
};

/** So that the order in which a user wrote the keys changes no file. Keys of the user's own choosing keep theirs. */
function inSchemaOrder(values: Mapping, schemas: TSchema[] = [SPEC_SCHEMA]): Mapping {
  const cases = schemas.flatMap((schema) => [
    schema,
    ...(schema.allOf ?? []).flatMap(({ then }: TSchema) => then ?? []),
  ]);
  const declared = cases.flatMap(({ properties = {} }) => Object.keys(properties));
  const keys = new Set(schemas[0] === SPEC_SCHEMA ? declared : [...declared, ...Object.keys(values)]);
  const ordered = (key: string, value: unknown): unknown =>
    isMapping(value)
      ? inSchemaOrder(
          value,
          cases.flatMap(({ properties }) => properties?.[key] ?? []),
        )
      : value;
  return Object.fromEntries(
    [...keys].filter((key) => values[key] !== undefined).map((key) => [key, ordered(key, values[key])]),
  );
}

/** A path that resolving replaced by its file's content is no longer there, and is passed over. */
function rewrite(holder: unknown, [key, ...rest]: string[], relocate: (path: string) => string): void {
  if (!isMapping(holder) && !Array.isArray(holder)) return;
  const values = holder as Mapping;
  const value = values[key];
  if (rest.length > 0) rewrite(value, rest, relocate);
  else if (typeof value === "string" && isAbsolute(value)) values[key] = relocate(value);
}
