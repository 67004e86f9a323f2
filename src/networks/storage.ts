import { stringify } from "safe-stable-stringify";
import type { Files } from "../findings/findings.ts";
import { outdated, type TrainedNetwork } from "./trained.ts";

/** Raise it whenever stored weights would come to mean something else: a changed layer, or a changed encoding. */
const FORMAT = 1;
const DESCRIPTION = "network.json";
/** Little-endian 32-bit floats, in the order in which the layers ask for them. */
const WEIGHTS = "weights.bin";

type Description = Omit<TrainedNetwork, "weights"> & { format: number };

export function saveNetwork({ weights, ...rest }: TrainedNetwork): Files {
  const description: Description = { format: FORMAT, ...rest };
  return {
    // With sorted keys, since their order in the spec must not change the file.
    [DESCRIPTION]: `${stringify(description, undefined, 2)}\n`,
    [WEIGHTS]: new Uint8Array(weights.slice().buffer),
  };
}

export function loadNetwork(read: (name: string) => Buffer): TrainedNetwork {
  const { format, ...rest }: Description = JSON.parse(read(DESCRIPTION).toString());
  if (format !== FORMAT) throw outdated(`has format ${format}, and this version of rulepf reads format ${FORMAT}`);
  return { ...rest, weights: new Float32Array(new Uint8Array(read(WEIGHTS)).buffer) };
}
