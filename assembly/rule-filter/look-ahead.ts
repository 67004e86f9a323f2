// A guess at a learner's chance of giving one person's remaining responses, by which SMC chooses whom to copy.
//
// The learner's chains are carried through the coming feedback with neither resampling nor mutation, four trials to a
// vector. On each trial they may be overthrown, the likelier the more wrong they are, and the learner is then taken for
// a typical one. All of this bears on how fast SMC converges, never on what it converges to.
import { categoryOf, codeOf, OR_BIT, signedThresholdOf } from "./chains";
import { driftOf, noiseOf, overthrowOf } from "./habits";
import { Learner, wholePart } from "./learner";

/** What an overthrown learner is worth, in typical learners. */
const FRESH_START: f64 = 1.5;
const NEGLIGIBLE: f64 = 3e-3;
const MOST_BLOCKS = 64;
/** How many blocks 64 bits hold, when they start halfway through a byte. */
const BLOCKS_A_WORD = 15;

/** Four trials, each a bit. */
@unmanaged
class Block {
  response: u8;
  hasResponse: u8;
  feedback: u8;
  hasFeedback: u8;
  /** 1 over a typical learner's chance of these responses. */
  scale: f32;
}

/** A rule and its copies. */
@unmanaged
class Voice {
  /** To the coming trials, a bit each. */
  answers: u64;
  weight: f32;
  slot: i32;
}

const VOICE_BYTES = 16;
const MOST_VOICES = 64;
const VOICES = memory.data(VOICE_BYTES * MOST_VOICES, 16);
/** A hash table from a rule's tag to its voice's number, counted from 1. */
const PLACES = memory.data(256, 16);

let blocks: usize = heap.alloc(0);
let blockCount = 0;
/** Answers to the person's trials, a bit each: a row for each feature and step of a ">" threshold. */
let rows: usize = 0;
let rowBytes: u32 = 0;
let steps: u32 = 0;
/** For each feature, its lowest value and the steps in one unit. */
export const scales = memory.data(16 * 16);

/** Returns where the host must write the blocks, and after them the rows. */
export function roomForSession(count: i32, features: u32, stepCount: u32, bytesInRow: u32): usize {
  blocks = heap.realloc(blocks, (count << 3) + features * stepCount * bytesInRow + 8);
  blockCount = count;
  rows = blocks + (count << 3);
  rowBytes = bytesInRow;
  steps = stepCount;
  return blocks;
}

/** For each set of four bits: all ones in the lanes that are set. */
const LANES = memory.data(16 * 16, 16);
for (let at = 0; at < 64; at++) store<i32>(LANES + (at << 2), -((at >> (2 + (at & 3))) & 1));
/** For each set of four errors: the factor on a rule's weight before each of the trials, and after them all. */
const FACTORS = memory.data(16 * 32, 16);

/** Against a typical learner, from the first trial of a block on. */
export function lookAhead(learner: Learner, firstBlock: i32): f64 {
  const size = f32(learner.size);
  const mu = f32(1 / learner.meanGap);
  const eps = noiseOf(f32(learner.eps), size);
  const keptIfRight = f32x4.splat(1 - driftOf(mu, size));
  const lostIfWrong = f32x4.splat(overthrowOf(mu, size));
  const one = f32x4.splat(1);
  tabulateFactors(eps / (1 - eps));

  const end = gatherVoices(learner);
  let standing: f64 = 1;
  let overthrown: f64 = 0;
  let rescale: f32 = 1;
  const lastBlock = min(blockCount, firstBlock + MOST_BLOCKS);
  for (let at = firstBlock, left = 0; at < lastBlock && standing > NEGLIGIBLE * overthrown; at++, left--) {
    if (left === 0) {
      readAnswers(learner, end, at);
      left = BLOCKS_A_WORD;
    }
    const block = changetype<Block>(blocks + (at << 3));
    let total = f32x4.splat(0);
    let ones = total;
    let after: f32 = 0;
    for (let place = VOICES; place < end; place += VOICE_BYTES) {
      const voice = changetype<Voice>(place);
      const answers = u32(voice.answers) & 15;
      const factors = FACTORS + (((answers ^ block.feedback) & block.hasFeedback) << 5);
      const weight = voice.weight * rescale;
      const weights = f32x4.mul(f32x4.splat(weight), v128.load(factors));
      total = f32x4.add(total, weights);
      ones = f32x4.add(ones, v128.and(weights, lanes(answers)));
      // The floor keeps clear of denormal numbers, which are slow.
      voice.weight = weight * load<f32>(factors, 16) + 1e-20;
      after += voice.weight;
      voice.answers >>= 4;
    }
    rescale = 1 / after;

    const forOne = f32x4.div(ones, total);
    const forZero = f32x4.sub(one, forOne);
    const agreeing = v128.bitselect(forOne, forZero, lanes(block.response));
    const chances = f32x4.add(f32x4.splat(eps), f32x4.mul(f32x4.splat(1 - 2 * eps), agreeing));
    const chance = product(v128.bitselect(chances, f32x4.splat(0.5), lanes(block.hasResponse))) * block.scale;
    const wrong = v128.bitselect(forZero, forOne, lanes(block.feedback));
    const survivals = f32x4.mul(keptIfRight, f32x4.sub(one, f32x4.mul(lostIfWrong, wrong)));
    const survival = product(v128.bitselect(survivals, one, lanes(block.hasFeedback)));
    // Halfway through the block, on average.
    overthrown += FRESH_START * standing * sqrt(chance) * (1 - survival);
    standing *= chance * survival;
  }
  // A learner that never mutates could come to 0, which is no valid promise.
  return standing + overthrown + 1e-100;
}

function tabulateFactors(ratio: f32): void {
  const one = f32x4.splat(1);
  const wrong = f32x4.splat(ratio);
  for (let errors: u32 = 0; errors < 16; errors++) {
    const first = v128.bitselect(wrong, one, lanes((errors & 1) * 14));
    const second = v128.bitselect(wrong, one, lanes((errors & 2) * 6));
    const before = f32x4.mul(f32x4.mul(first, second), v128.bitselect(wrong, one, lanes((errors & 4) * 2)));
    v128.store(FACTORS + (errors << 5), before);
    store<f32>(FACTORS + (errors << 5), f32x4.extract_lane(before, 3) * (errors & 8 ? ratio : 1), 16);
  }
}

/** Pools each rule's copies, and leaves out the faintest rules. Returns where the voices end. */
function gatherVoices(learner: Learner): usize {
  const perTotal = 1 / learner.total;
  const least = (0.01 * learner.total) / f64(learner.size);
  let count: u32 = 0;
  for (let at: usize = 0; at < 256; at += 16) v128.store(at, i8x16.splat(0), PLACES);
  for (let slot = 0, size = learner.size; slot < size; slot++) {
    if (learner.weight(slot) < least) continue;
    const place = placeOf(learner, learner.tag(slot));
    if (load<u8>(place) === 0) {
      if (count === MOST_VOICES) continue;
      store<u8>(place, ++count);
      voiceAt(place).weight = 0;
      voiceAt(place).slot = slot;
    }
    voiceAt(place).weight += f32(learner.weight(slot) * perTotal);
  }
  return VOICES + count * VOICE_BYTES;
}

/**
 * Tags depend on what the thread did before, so a clash of hashes must leave no trace in the result.
 * @inline
 */
function placeOf(learner: Learner, tag: u32): usize {
  let hash = (tag * 0x9e3779b9) >> 24;
  while (load<u8>(PLACES + hash) > 0 && learner.tag(voiceAt(PLACES + hash).slot) !== tag) hash = (hash + 1) & 255;
  return PLACES + hash;
}

/** @inline */
function voiceAt(place: usize): Voice {
  return changetype<Voice>(VOICES + (u32(load<u8>(place)) - 1) * VOICE_BYTES);
}

function readAnswers(learner: Learner, end: usize, block: i32): void {
  // A learner with 1 − eps is one with eps and the opposite rules.
  const opposite: u64 = learner.eps > 0.5 ? ~0 : 0;
  for (let place = VOICES; place < end; place += VOICE_BYTES) {
    const voice = changetype<Voice>(place);
    voice.answers = (answersFrom(learner, voice.slot, rows + (block >> 1)) ^ opposite) >> ((block & 1) << 2);
  }
}

/**
 * A chain's answers to the 64 trials from the byte `first` of the first row on.
 * @inline
 */
function answersFrom(learner: Learner, slot: i32, first: usize): u64 {
  let holds: u64 = 0;
  let or: u64 = ~0;
  for (let at = learner.links; at-- > 0; ) {
    const code = codeOf(learner, slot, at);
    const feature = (code >> 1) & 15;
    const below = -u64(code & 1);
    const threshold = reinterpret<f64>(reinterpret<u64>(signedThresholdOf(learner, slot, at)) ^ (below << 63));
    const step = u32(wholePart((threshold - load<f64>(feature << 4, scales)) * load<f64>(feature << 4, scales + 8)));
    const passes = load<u64>(first + (feature * steps + step) * rowBytes) ^ below;
    if (at < learner.links - 1) or = -u64(code >> OR_BIT);
    holds = (passes & holds) | (or & (passes | holds));
  }
  return holds ^ (u64(categoryOf(learner, slot)) - 1);
}

/** @inline */
function lanes(bits: u32): v128 {
  return v128.load(bits << 4, LANES);
}

/** @inline */
function product(values: v128): f32 {
  const pairs = f32x4.mul(values, f32x4.shuffle(values, values, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) * f32x4.extract_lane(pairs, 1);
}
