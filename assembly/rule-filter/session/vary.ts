// Metropolis and Gibbs moves on one rule, whose target is the grammar, given the answers that the rule has given so far.
import { Learner } from "../learner";
import { edgeOf, freshCondition, movedTo, WHOLE_RANGE } from "./conditions";
import { drawFormula, plausibility, Rule, ruleBytes } from "./rule";

/** Tries at a whole new formula, which only a young rule can take, and at changing one condition. */
const FRESH = 2;
const EDITS = 6;
/** The fourth kind of edit replaces a condition, and REJOIN its op as well. */
const ADD = 0;
const DROP = 1;
const REJOIN = 2;

/** Of 64 trials each. */
const MOST_WORDS = 32;
/** Has room for 16 conditions. */
const candidate = changetype<Rule>(memory.data(48, 16));

/** For each word of trials from `firstWord` to `lastWord`: those that the rule has answered, and its answers. */
const PAST = memory.data(16 * MOST_WORDS, 16);
let firstWord: i32 = 0;
let lastWord: i32 = 0;

/** The rule has answered the trials from its birth up to, but not including, this one. */
export function vary(learner: Learner, rule: Rule, trial: u32): void {
  if (trial === rule.birth) {
    drawFormula(learner, rule);
    return;
  }
  notePast(rule, trial);
  const bytes = ruleBytes(learner.links);
  candidate.copyFrom(rule, bytes);
  for (let attempt = 0; attempt < FRESH; attempt++) {
    drawFormula(learner, candidate);
    if (fitsPast(candidate)) rule.copyFrom(candidate, bytes);
  }
  for (let attempt = 0; attempt < EDITS; attempt++) {
    candidate.copyFrom(rule, bytes);
    if (!edit(learner, candidate) || !fitsPast(candidate)) continue;
    const odds = plausibility(learner, candidate) / plausibility(learner, rule);
    if (learner.uniform() < odds) rule.copyFrom(candidate, bytes);
  }
  for (let at: u32 = 0; at < rule.length; at++) redrawThreshold(learner, rule, at);
}

/** @inline */
function notePast(rule: Rule, trial: u32): void {
  firstWord = i32(rule.birth) >> 6;
  lastWord = (trial - 1) >> 6;
  for (let word = firstWord; word <= lastWord; word++) {
    // Shifts count modulo 64.
    const sinceBirth = word === firstWord ? ~u64(0) << rule.birth : ~u64(0);
    const tillNow = word === lastWord ? ~u64(0) >> -i64(trial) : ~u64(0);
    store<u64>(word << 4, sinceBirth & tillNow, PAST);
    store<u64>(word << 4, rule.answers(word), PAST + 8);
  }
}

/** @inline */
function fitsPast(rule: Rule): bool {
  for (let word = lastWord; word >= firstWord; word--) {
    if ((rule.answers(word) ^ load<u64>(word << 4, PAST + 8)) & load<u64>(word << 4, PAST)) return false;
  }
  return true;
}

/** Each edit is tried as often as the one that undoes it. Returns false if the rule would be too long or too short. */
function edit(learner: Learner, rule: Rule): bool {
  const bits = u32(learner.bits());
  const choice = bits & 3;
  const at = ((bits >> 16) * (rule.length + u32(choice === ADD))) >> 16;
  if (choice === DROP) return dropCondition(rule, at);
  if (choice === ADD && !makeRoom(rule, at, learner.links, (bits & 4) > 0)) return false;
  if (choice === REJOIN && rule.length > 1) rule.ors ^= u16(opBeside(rule, at));
  rule.setCondition(at, freshCondition(learner.bits()));
  return true;
}

/** @inline */
function makeRoom(rule: Rule, at: u32, longest: u32, isOr: bool): bool {
  if (rule.length === longest) return false;
  for (let to: u32 = rule.length++; to > at; to--) rule.setCondition(to, rule.condition(to - 1));
  const op = opBeside(rule, at);
  rule.ors = u16((rule.ors & (op - 1)) | ((rule.ors & -op) << 1) | (isOr ? op : 0));
  return true;
}

/** @inline */
function dropCondition(rule: Rule, at: u32): bool {
  if (rule.length === 1) return false;
  const op = opBeside(rule, at);
  rule.ors = u16((rule.ors & (op - 1)) | ((rule.ors >> 1) & -op));
  rule.length--;
  for (let to = at; to < rule.length; to++) rule.setCondition(to, rule.condition(to + 1));
  return true;
}

/**
 * The bit of the op after a condition, or before the last.
 * @inline
 */
function opBeside(rule: Rule, at: u32): u32 {
  return u32(1) << min(at, u32(rule.length) - 2);
}

/**
 * The thresholds that fit the past form an interval, so each that does not rules out all those beyond it.
 * @inline
 */
function redrawThreshold(learner: Learner, rule: Rule, at: u32): void {
  const old = rule.condition(at);
  for (let from: u32 = 0, to = WHOLE_RANGE; ; ) {
    const moved = movedTo(old, from + u32(((learner.bits() >> 32) * (to - from)) >> 32));
    rule.setCondition(at, moved);
    if (fitsPast(rule)) return;
    if (moved < old) from = edgeOf(moved + 1);
    else to = edgeOf(moved);
  }
}
