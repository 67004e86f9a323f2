import { stringify } from "safe-stable-stringify";
import type { Files } from "../findings/findings.ts";
import { FORMAT, outdated, type TrainedNetwork } from "./trained.ts";

const DESCRIPTION = "network.json";
/** Little-endian 32-bit floats, in the order in which the layers ask for them. */
const WEIGHTS = "weights.bin";

type Description = Omit<TrainedNetwork, "weights">;

export function saveNetwork({ weights, ...description }: TrainedNetwork): Files {
  return {
    // With sorted keys, since their order in the spec must not change the file.
    [DESCRIPTION]: `${stringify(description, undefined, 2)}\n`,
    [WEIGHTS]: new Uint8Array(weights.slice().buffer),
  };
}

export function loadNetwork(read: (name: string) => Buffer): TrainedNetwork {
  const description: Description = JSON.parse(read(DESCRIPTION).toString());
  const { format } = description;
  if (!Number.isInteger(format) || format < 1 || format > FORMAT)
    throw outdated(`has format ${format}, and this version of rulepf reads formats 1 to ${FORMAT}`);
  return { ...description, weights: new Float32Array(new Uint8Array(read(WEIGHTS)).buffer) };
}
