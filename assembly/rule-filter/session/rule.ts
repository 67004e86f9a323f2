import { Learner } from "../learner";
import { answersIn, featureIn, features, freshCondition } from "./conditions";

const NESTED_SIZE: u32 = 3;
const FIELD_BYTES: u32 = 6;

/** A chain of conditions, A op (B op (C op …)). They follow these fields, two bytes each. */
@unmanaged
export class Rule {
  /** The first trial that it answered. */
  birth: u16;
  length: u8;
  category: u8;
  /** A bit for each condition but the last: whether OR joins it to those after it. */
  ors: u16;

  @inline condition(at: u32): u32 {
    return load<u16>(changetype<usize>(this) + (at << 1), FIELD_BYTES);
  }

  @inline setCondition(at: u32, condition: u32): void {
    store<u16>(changetype<usize>(this) + (at << 1), condition, FIELD_BYTES);
  }

  /** To 64 trials, a bit each. */
  @inline answers(word: u32): u64 {
    const table = answersIn(word);
    let at: u32 = this.length - 1;
    let holds = load<u64>(table + (this.condition(at) << 3));
    while (at-- > 0) {
      const passes = load<u64>(table + (this.condition(at) << 3));
      holds = (passes & holds) | (-u64((u32(this.ors) >> at) & 1) & (passes | holds));
    }
    return holds ^ (u64(this.category) - 1);
  }

  @inline copyFrom(other: Rule, bytes: u32): void {
    for (let at: usize = 0; at < bytes; at += 16) {
      v128.store(changetype<usize>(this) + at, v128.load(changetype<usize>(other) + at));
    }
  }
}

/** @inline */
export function ruleBytes(links: u32): u32 {
  return (FIELD_BYTES + 2 * links + 15) & ~15;
}

/** Gives the rule a formula and a category from the learner's grammar. */
export function drawFormula(learner: Learner, rule: Rule): void {
  const bits = learner.bits();
  const form = learner.formFrom(u32(bits), u32(bits >> 32));
  const isNested = form === 0;
  const length = select<u32>(NESTED_SIZE, form, isNested);
  rule.length = u8(length);
  rule.category = u8(bits >> 63);
  rule.ors = u16(select<u32>(u32(bits >> 56), -(u32(bits >> 56) & 1), isNested) & allOrs(length));
  for (let at: u32 = 0, used: u32 = 0; at < length; ) {
    const condition = freshCondition(learner.bits());
    const feature: u32 = u32(!isNested) << featureIn(condition);
    rule.setCondition(at, condition);
    at += u32(!(used & feature));
    used |= feature;
  }
}

/** The rule's chance under the grammar, over its chance if each of its conditions and ops were drawn on its own. */
export function plausibility(learner: Learner, rule: Rule): f64 {
  const length: u32 = rule.length;
  const asNested = length === NESTED_SIZE ? learner.nestedShare : 0;
  if (length > learner.longestFlat || (rule.ors !== 0 && rule.ors !== allOrs(length))) return asNested;
  let asFlat = ((1 - learner.nestedShare) / learner.longestFlat) * f64(max<u32>(1, (1 << length) >> 2));
  for (let at: u32 = 0, used: u32 = 0; at < length; at++) {
    const feature: u32 = 1 << featureIn(rule.condition(at));
    if (used & feature) return asNested;
    used |= feature;
    asFlat *= f64(features) / f64(features - at);
  }
  return asNested + asFlat;
}

/** @inline */
function allOrs(length: u32): u32 {
  return (1 << (length - 1)) - 1;
}
