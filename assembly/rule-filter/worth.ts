// What SMC needs in order to favour learners who hold useful patterns. The host says what each pattern is worth.
import { Learner } from "./learner";

let worths: usize = heap.alloc(0);

/** Returns where the host must write a 32-bit float for each pattern. */
export function roomForWorths(patterns: u32): usize {
  worths = heap.realloc(worths, patterns << 2);
  return worths;
}

/** The weighted mean worth of the learner's rules. */
export function heldWorth(learner: Learner): f64 {
  let total: f64 = 0;
  for (let slot = 0, size = learner.size; slot < size; slot++) {
    total += learner.weight(slot) * load<f32>(worths + (learner.tag(slot) << 2));
  }
  return total / learner.total;
}
