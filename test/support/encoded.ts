import { sizeOf } from "../../src/networks/examples.ts";

export function encoded(encoding, data) {
  const inputs = new Float32Array(sizeOf(encoding.shape));
  encoding.encode(data, inputs, 0);
  return inputs;
}
