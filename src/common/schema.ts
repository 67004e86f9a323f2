import {
  type Static,
  type TObject,
  type TOptional,
  type TProperties,
  type TSchema,
  type TUnsafe,
  Type,
} from "@sinclair/typebox";

interface Described<Value> {
  description: string;
  default?: Value;
}

/**
 * A mapping in a spec. A key with a default is optional for users and present in the resolved type.
 * A section that needs no key may be left out whole, unless it is wrapped in `optionalSection`.
 */
export function section<Keys extends TProperties>(description: string, keys: Keys): TObject<Keys> {
  const schema: TSchema = Type.Object(keys, { description, additionalProperties: false });
  const needed = ((schema.required ?? []) as string[]).filter((key) => keys[key].default === undefined);
  schema.required = needed;
  if (needed.length === 0) schema.default = {};
  return schema as TObject<Keys>;
}

/** A section whose mere presence switches something on, so it gets no default. */
export function optionalSection<Schema extends TSchema>(schema: Schema): TOptional<Schema> {
  const optional: TSchema = Type.Optional(schema);
  delete optional.default;
  return optional as TOptional<Schema>;
}

/** What a section resolves to when the user writes none of its keys. */
export function defaultsOf<Schema extends TObject>({ properties }: Schema): Static<Schema> {
  return Object.fromEntries(Object.entries(properties).map(([name, key]) => [name, key.default]));
}

export function choice<const Value extends string>(
  values: readonly Value[],
  options: Described<Value>,
): TUnsafe<Value> {
  return Type.Unsafe<Value>({ type: "string", enum: values, ...options });
}

/** A value that may take several shapes. `expected` completes "... must be" when it takes none of them. */
export function either<Shapes extends TSchema[]>(
  shapes: [...Shapes],
  options: Described<Static<Shapes[number]>> & { expected: string },
): TUnsafe<Static<Shapes[number]>> {
  return Type.Unsafe({ anyOf: shapes, ...options });
}

/** A path or glob. Users write it relative to the file that names it; once validated it is absolute. */
export function filePath(description: string): TUnsafe<string> {
  return Type.Unsafe<string>({ type: "string", minLength: 1, path: true, description });
}

export interface Variant {
  type: string;
  /** A `section` of the keys that go beside `type`. */
  settings: TObject;
}

export type Typed<Settings = Record<string, unknown>> = { type: string } & Settings;

/** A mapping whose `type` decides which other keys it takes. */
export function variants(description: string, list: readonly Variant[], defaultType?: string): TUnsafe<Typed> {
  const cases = list.map(({ type, settings: { default: _, properties, ...rest } }) => ({
    if: { properties: { type: { const: type } }, required: type === defaultType ? [] : ["type"] },
    // biome-ignore lint/suspicious/noThenProperty: JSON Schema's keyword
    then: { ...rest, properties: { type: { const: type }, ...properties } },
  }));
  const types = list.map(({ type }) => type);
  return Type.Unsafe<Typed>({
    type: "object",
    description,
    properties: { type: choice(types, { description: "Which one.", default: defaultType }) },
    allOf: cases,
    ...(defaultType ? { default: {} } : { required: ["type"] }),
  });
}

/** A key of the spec, from its root: `["model", "rules", 2]`. */
export type KeyPath = readonly (string | number)[];

/** What a piece of rulepf is given to check and complete its part of a spec, once the schema has passed. */
export interface SpecContext {
  /** Whether the user wrote this key, as opposed to its having a default. */
  written(key: KeyPath): boolean;
  /** Records a fault at a key's value, or `offset` characters into its text. */
  problem(key: KeyPath, message: string, offset?: number): void;
  /** Runs a parser on a key's text. A `TextError` becomes a problem at that key, and the result undefined. */
  attempt<Result>(key: KeyPath, parse: () => Result): Result | undefined;
}
