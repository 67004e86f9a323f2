import { beforeAll, expect, test } from "vitest";
import { chooseBackend } from "../../dist/networks/backends/choose.js";
import { withNetwork } from "../../dist/networks/network.js";
import { tf } from "../../dist/networks/tf.js";
import { randomStream } from "../../dist/stats/random.js";
import {
  blueprintOf,
  jostle,
  lossAndGradient,
  randomBatch,
  relativeError,
  TINY_HEADS,
  TINY_SUMMARIES,
} from "../networks/support/networks.ts";

const pairs = TINY_SUMMARIES.map((summary, i) => [
  summary.type,
  TINY_HEADS[i].type,
  blueprintOf(summary, TINY_HEADS[i]),
]);

/** Each back end needs a test file, and so a process, of its own: libtensorflow and lavapipe crash when loaded together. */
export function testAgreementWithWasm(backend) {
  beforeAll(async () => {
    await chooseBackend(backend);
    // Otherwise WebGPU would hand tensors this small to a CPU back end.
    if (backend === "webgpu") await withNetwork(pairs[0][2], backend, () => tf.env().set("WEBGPU_CPU_FORWARD", false));
  });

  test.each(pairs)(
    "agrees with wasm to 1e-3 on the loss, gradient and answers of %s with %s",
    async (_, __, blueprint) => {
      const batch = randomBatch(blueprint);
      const compute = (on) =>
        withNetwork(blueprint, on, async (network) => {
          expect(tf.getBackend()).toBe(on);
          jostle(network);
          const last = batch.inputs.slice(-batch.inputs.length / batch.count);
          const answer = await network.answer(last, 20, randomStream(1));
          return { ...(await lossAndGradient(network, batch)), answer, blocks: network.weights.blocks };
        });
      const [found, expected] = [await compute(backend), await compute("wasm")];
      expect(relativeError([found.loss], [expected.loss])).toBeLessThan(1e-3);
      expect(relativeError(found.answer, expected.answer)).toBeLessThan(1e-3);
      for (const { offset, size } of expected.blocks) {
        const [ours, theirs] = [found, expected].map(({ gradient }) => gradient.subarray(offset, offset + size));
        expect(relativeError(ours, theirs)).toBeLessThan(1e-3);
      }
    },
  );
}
