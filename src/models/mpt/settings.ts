import { type Static, Type } from "@sinclair/typebox";
import { choice, filePath, section } from "../../common/schema.ts";

const OLD_ITEMS = "old hit d\nold hit (1-d)*g\nold miss (1-d)*(1-g)\n";

/** The high-threshold models of old/new recognition. Under 2HT a new item can be detected too. */
export const NAMED_MODELS = {
  "1HT": `${OLD_ITEMS}new false_alarm g\nnew correct_rejection (1-g)\n`,
  "2HT": `${OLD_ITEMS}new false_alarm (1-d)*g\nnew correct_rejection d\nnew correct_rejection (1-d)*(1-g)\n`,
};

export const MPT_SETTINGS = section("A multinomial processing tree. Give one of name, file and equations.", {
  name: Type.Optional(
    choice(["1HT", "2HT"], {
      description: "A built-in model of old/new recognition, with detection d and guessing g. 2HT if no tree is given.",
    }),
  ),
  file: Type.Optional(filePath("An .eqn file: a title or count, then a `tree category product` line for each branch.")),
  equations: Type.Optional(Type.String({ description: "The text of an .eqn file, written in the spec itself." })),
  restrictions: Type.Array(Type.String(), {
    description: "Equalities that simplify the model, such as [dn = do, g = 0.5]. Equal parameters take the last name.",
    default: [],
  }),
  hierarchical: Type.Boolean({
    description: "Whether to model a whole group, whose members' parameters vary about group means.",
    default: false,
  }),
});

export type MptSettings = Static<typeof MPT_SETTINGS>;
