// Problems with known answers. Plain JavaScript on the built package, because worker threads import this file.
import { defineTraining } from "../../../dist/networks/training/train.js";

export const NOISE = 0.2;
const ROWS = 3;

/** A data set is a few noisy readings of |first parameter|, so that parameter's posterior has two modes. */
export const toyEncodings = {
  features: () => ({
    shape: [2],
    encode({ readings }, into, offset) {
      into[offset] = readings.reduce((total, reading) => total + reading) / readings.length;
      into[offset + 1] = 1; // A constant column.
    },
  }),
  sequence: () => ({
    shape: [ROWS, 2],
    encode({ readings }, into, offset) {
      for (const [row, reading] of readings.entries()) into.set([1, reading], offset + 2 * row);
    },
  }),
};

/** With `classes`, the target is whether the parameter lies beyond ±1. With `spoil`, that share of readings is NaN. */
export function toySource({ parameters = 1, classes = false, spoil = 0 }) {
  return {
    ...toyEncodings,
    targets: classes ? 2 : parameters,
    draw(random) {
      const theta = Array.from({ length: parameters }, () => random.normal());
      const size = random.uniform() < spoil ? Number.NaN : Math.abs(theta[0]);
      const readings = Array.from({ length: ROWS }, () => size + NOISE * Math.sqrt(ROWS) * random.normal());
      return { data: { readings }, target: classes ? [+(size < 1), +(size >= 1)] : theta };
    },
  };
}

export const trainToy = defineTraining(import.meta.url, toySource);
