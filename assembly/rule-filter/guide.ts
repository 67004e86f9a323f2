// What SMC needs in order to steer learners toward a person's coming responses. The host says what each tag is worth.
import { Learner } from "./learner";
import { listMutant, mutant, mutants } from "./step";

/** For each tag, two 32-bit floats: its worth as a new rule, and as a rule already held. */
let worths: usize = heap.alloc(0);

/** Returns where the host must write them. */
export function roomForWorths(tags: u32): usize {
  worths = heap.realloc(worths, tags << 3);
  return worths;
}

/** The weighted mean worth of all the rules. */
export function heldWorth(learner: Learner): f64 {
  let total: f64 = 0;
  for (let slot = 0, size = learner.size; slot < size; slot++) {
    total += learner.weight(slot) * load<f32>(worths + (learner.tag(slot) << 3), 4);
  }
  return total / learner.total;
}

/** The same, counting only the rules that have just been drawn. */
export function newWorth(learner: Learner): f64 {
  let total: f64 = 0;
  for (let index = 0; index < mutants; index++) {
    total += learner.weight(mutant(index)) * load<f32>(worths + (learner.tag(mutant(index)) << 3));
  }
  return total / learner.total;
}

/** Makes one rule, chosen by weight, count as having just mutated. Returns its slot, for the host to fill. */
export function forceMutant(learner: Learner): i32 {
  const slot = slotByWeight(learner);
  for (let index = 0; index < mutants; index++) if (mutant(index) === slot) return slot;
  listMutant(slot);
  return slot;
}

export function slotByWeight(learner: Learner): i32 {
  let left = learner.uniform() * learner.total;
  let slot = 0;
  while (slot < learner.size - 1 && left >= learner.weight(slot)) left -= learner.weight(slot++);
  return slot;
}
