import { type TInteger, Type } from "@sinclair/typebox";

/** A spec key that counts units, layers or the like. */
export function sizeKey(description: string, usual: number, maximum: number): TInteger {
  return Type.Integer({ minimum: 1, maximum, default: usual, description });
}
