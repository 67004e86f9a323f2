// The rules of a learner who sits one known session. Each is kept once, in the learner's stock. A slot's tag is its rule's
// place there, and the slot's answers are those to the 32 trials of the current page.
import { Learner } from "../learner";
import { chooseMutants, mutant, resampleIfUneven, reweigh } from "../step";
import { drawFormula, Rule, ruleBytes } from "./rule";
import { vary } from "./vary";

const PAGE = 32;
/** The stock begins with the bytes that its rules take, whether they are still held or not. */
const HEADER: u32 = 16;

/** While a stock is tidied, each rule's place here has its weight, and then what its slots are to hold. */
let notes: usize = heap.alloc(0);
let noteBytes: u32 = 0;
const UNHELD: f64 = -1;

/** There is room for every slot to mutate once after each tidying. */
export function stockBytes(size: u32, links: u32): u32 {
  return HEADER + 2 * size * ruleBytes(links);
}

export function drawStock(learner: Learner, nestedShare: f64, longestFlat: u32): void {
  learner.nestedShare = nestedShare;
  learner.longestFlat = longestFlat;
  if (learner.extraBytes > noteBytes) {
    noteBytes = learner.extraBytes;
    notes = heap.realloc(notes, noteBytes);
  }
  store<u32>(learner.extras, 0);
  for (let slot = 0; slot < learner.size; slot++) addRule(learner, slot, 0);
}

export function learnFromTrial(learner: Learner, trial: u32, feedback: i32): void {
  reweigh(learner, trial % PAGE, feedback);
  resampleIfUneven(learner);
  const count = chooseMutants(learner);
  if (count === 0) return;
  const wanted = HEADER + load<u32>(learner.extras) + count * ruleBytes(learner.links);
  if (wanted > learner.extraBytes) tidyStock(learner, trial + 1, false);
  for (let index = 0; index < count; index++) addRule(learner, mutant(index), trial + 1);
}

/** @inline */
function addRule(learner: Learner, slot: i32, birth: u32): void {
  const place = load<u32>(learner.extras);
  const rule = changetype<Rule>(learner.extras + HEADER + place);
  store<u32>(learner.extras, place + ruleBytes(learner.links));
  rule.birth = u16(birth);
  drawFormula(learner, rule);
  learner.setRule(slot, asHeld(rule, place, birth));
}

/** Drops the rules that no slot holds, and turns to the page of the trial that comes next. It may vary the heavier rules. */
export function tidyStock(learner: Learner, trial: u32, isVaried: bool): void {
  const stock = learner.extras + HEADER;
  const end = load<u32>(learner.extras);
  const bytes = ruleBytes(learner.links);
  const size = learner.size;
  for (let place: u32 = 0; place < end; place += bytes) store<f64>(notes + place, UNHELD);
  for (let slot = 0; slot < size; slot++) {
    const note = notes + learner.tag(slot);
    store<f64>(note, max<f64>(0, load<f64>(note)) + learner.weight(slot));
  }
  // A rule with no more than one slot's share among several seldom lasts, and is not worth varying.
  const slight = size > 1 ? learner.total / size : 0;
  let kept: u32 = 0;
  for (let place: u32 = 0; place < end; place += bytes) {
    const weight = load<f64>(notes + place);
    if (weight === UNHELD) continue;
    const rule = changetype<Rule>(stock + kept);
    rule.copyFrom(changetype<Rule>(stock + place), bytes);
    if (isVaried && weight > slight) vary(learner, rule, trial);
    store<u64>(notes + place, asHeld(rule, kept, trial));
    kept += bytes;
  }
  store<u32>(learner.extras, kept);
  for (let slot = 0; slot < size; slot++) learner.setRule(slot, load<u64>(notes + learner.tag(slot)));
}

/** @inline */
function asHeld(rule: Rule, place: u32, trial: u32): u64 {
  return (u64(place) << 32) | u32(rule.answers(trial >> 6) >> (trial & PAGE));
}
