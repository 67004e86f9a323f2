import { type Static, Type } from "@sinclair/typebox";
import { choice, type SpecContext, section, type Typed } from "../../common/schema.ts";
import { withCommas } from "../../common/words.ts";
import { clamp } from "../../stats/special.ts";
import { summaryDefinition } from "../network.ts";
import { sizeKey } from "../size.ts";

export const TRAINING = section("How the network is trained.", {
  mode: choice(["online", "offline"], {
    default: "online",
    description: "online simulates fresh data for every step. offline stores one set and passes over it many times.",
  }),
  simulations: Type.Optional(
    Type.Integer({
      minimum: 1,
      maximum: 1e9,
      description:
        "How many data sets to train on. The default suits the design and the network, and is 20,000 offline.",
    }),
  ),
  batch_size: Type.Optional(
    Type.Integer({ minimum: 1, maximum: 16384, description: "Data sets in each step. The default suits the network." }),
  ),
  optimizer: choice(["soap", "adam"], {
    default: "soap",
    description: "How the weights are updated. soap needs fewer simulations; adam, with cosine decay, is the book's.",
  }),
  learning_rate: Type.Optional(
    Type.Number({ exclusiveMinimum: 0, description: "The largest step size. The default suits the network." }),
  ),
  validation_sets: Type.Optional(
    Type.Integer({
      minimum: 1,
      maximum: 20000,
      description: "Held-out data sets on which the loss is measured. By default 1% of simulations, from 200 to 2,000.",
    }),
  ),
  epochs: sizeKey("Offline: the most passes over the stored data sets.", 100, 10000),
  patience: sizeKey("Offline: stop after this many epochs without a lower validation loss.", 15, 10000),
});

export type TrainingSettings = Static<typeof TRAINING>;

/** The settings with every default worked out. Online, there are no epochs and no patience. */
export type Regimen = Required<Omit<TrainingSettings, "epochs" | "patience">> &
  Partial<Pick<TrainingSettings, "epochs" | "patience">>;

const ADAM_RATE_SHARE = 0.4;
const MOST_STORED = 250_000;
const OFFLINE_SIMULATIONS = 20_000;

export function vetTraining({ mode, simulations = 0 }: TrainingSettings, context: SpecContext): void {
  if (mode !== "offline" || simulations <= MOST_STORED) return;
  const limit = `this can be at most ${withCommas(MOST_STORED)} offline, where all are held in memory.`;
  context.problem(["training", "simulations"], `${limit} For more, set training.mode to online.`);
}

/** `budget` is the number of simulations that suits the default summary, online. */
export function regimenOf(settings: TrainingSettings, summary: Typed, budget: number): Regimen {
  const { pace } = summaryDefinition(summary);
  const { mode, optimizer, epochs, patience } = settings;
  const simulations = settings.simulations ?? (mode === "online" ? pace.simulations(budget) : OFFLINE_SIMULATIONS);
  const usualBatch = clamp(Math.round(simulations / 100), 16, pace.batchSize);
  return {
    mode,
    simulations,
    batch_size: Math.min(settings.batch_size ?? usualBatch, simulations),
    optimizer,
    learning_rate: settings.learning_rate ?? pace.learningRate * (optimizer === "adam" ? ADAM_RATE_SHARE : 1),
    validation_sets: settings.validation_sets ?? clamp(Math.round(simulations / 100), 200, 2000),
    ...(mode === "offline" && { epochs, patience }),
  };
}
