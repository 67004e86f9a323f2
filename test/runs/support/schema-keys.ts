import { SPEC_SCHEMA } from "../../../src/spec/schema.ts";

export interface SchemaKey {
  key: string;
  schema;
  /** The `type` under which it exists, if any: `["model.type", "mpt"]`. */
  variant?: [string, string];
}

/** Every key that a spec can hold, once for each `type` that has it. */
export function schemaKeys(schema = SPEC_SCHEMA, path: string[] = [], variant?): SchemaKey[] {
  const cases = (schema.allOf ?? []).filter((each) => each.then);
  const own = Object.entries(schema.properties ?? {}).filter(([, inner]) => inner.const === undefined);
  if (own.length === 0 && cases.length === 0)
    return variant?.[0] === `${path.join(".")}.type` ? [] : [{ key: path.join("."), schema, variant }];
  return [
    ...own.flatMap(([name, inner]) => schemaKeys(inner, [...path, name], variant)),
    ...cases.flatMap(({ if: { properties }, then }) =>
      schemaKeys(
        then,
        path,
        properties.type
          ? [`${path.join(".")}.type`, properties.type.const]
          : ["model.type", properties.model.properties.type.enum[0]],
      ),
    ),
  ];
}

/** Values to try for a key, other than its default. */
export function otherValues(schema): unknown[] {
  const usual = schema.default;
  if (schema.enum) return schema.enum.filter((value) => value !== usual);
  if (schema.anyOf) return schema.anyOf.flatMap(otherValues).filter((value) => value !== usual);
  if (Array.isArray(usual) && usual.length > 1) return [usual.slice(1)];
  const values = {
    boolean: () => [!usual],
    integer: () => (usual === undefined ? [Math.max(schema.minimum ?? 0, 37), 3] : [usual + 1, usual - 1]),
    number: () => (usual ? [usual * 0.9] : [0.125]),
    array: () => otherValues(schema.items ?? {}).map((item) => [item]),
  };
  return values[schema.type]?.() ?? [];
}
