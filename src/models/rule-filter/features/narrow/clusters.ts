import { times } from "../../../../common/lists.ts";
import type { Stimuli } from "../../../../experiment/data-set.ts";
import { sum } from "../../../../stats/describe.ts";
import { randomStream } from "../../../../stats/random.ts";
import { systematicResample } from "../../../../stats/resample.ts";
import { type Forms, Grammar } from "../../grammar.ts";
import { answersOf } from "../../rule.ts";
import { ruleSpace } from "../../rule-space.ts";
import { type Candidate, listedCandidates, MOST_PROBES, probesOf } from "../candidates.ts";
import { PARTS, type SoftPatterns } from "../observers.ts";

/** About as many as the busiest learners try in a session. */
const SAMPLE = 8000;
/** A rule that is always right matters exp(this) times as much as one at chance. */
const KEENNESS = 5;

/** Clusters are added until a rule differs from its cluster's founder on this share of the stimuli, on average. */
const COARSENESS = 0.001;
const MOST_CLUSTERS = 192;

interface Member {
  probability: number;
  answers: Uint8Array;
}

/**
 * The grammar's rules, gathered into clusters that answer nearly alike. Learners keep the rules that fit
 * the feedback, so those get the finest clusters. `leanings` is from the experiment.
 */
export function ruleClusters(stimuli: Stimuli, leanings: Float64Array, forms: Forms): SoftPatterns {
  const candidates = listedCandidates(stimuli, forms) ?? sampled(stimuli, forms);
  const members = candidates.map(({ rule, probability }) => ({ probability, answers: answersOf([rule], stimuli) }));
  const importances = members.map(({ probability, answers }) => {
    let edge = 0;
    for (let stimulus = 0; stimulus < answers.length; stimulus++)
      edge += (2 * answers[stimulus] - 1) * leanings[stimulus];
    return probability * Math.exp(KEENNESS * edge);
  });
  const clusterOf = gather(members, importances, probesOf(stimuli));
  return pooled(members, clusterOf, stimuli.count);
}

function sampled(stimuli: Stimuli, forms: Forms): Candidate[] {
  const grammar = new Grammar(ruleSpace(stimuli).levels, forms, randomStream(0, "cluster members"));
  return times(SAMPLE, () => ({ rule: grammar.rule(), probability: 1 / SAMPLE }));
}

/** As k-means++ begins: a member founds the next cluster in proportion to importance × distance from the nearest founder. */
function gather(members: Member[], importances: number[], probes: number[]): Uint8Array {
  const random = randomStream(0, "cluster founders");
  const { words, bits } = packed(members, probes);
  const clusterOf = new Uint8Array(members.length);
  const distances = new Float64Array(members.length).fill(MOST_PROBES + 1);
  const chances = Float64Array.from(importances, (importance) => importance * (MOST_PROBES + 1));
  const enough = COARSENESS * probes.length * sum(importances);
  for (let cluster = 0; cluster < MOST_CLUSTERS && sum(chances) > enough; cluster++) {
    const founder = systematicResample(chances, 1, random)[0];
    for (let member = 0; member < members.length; member++) {
      let distance = 0;
      for (let word = 0; word < words; word++)
        distance += bitCount(bits[member * words + word] ^ bits[founder * words + word]);
      if (distance < distances[member]) {
        distances[member] = distance;
        clusterOf[member] = cluster;
      }
      chances[member] = importances[member] * distances[member];
    }
  }
  return clusterOf;
}

/** Each member's answers to the probes, a bit each. */
function packed(members: Member[], probes: number[]): { words: number; bits: Int32Array } {
  const words = Math.ceil(probes.length / 32);
  const bits = new Int32Array(members.length * words);
  for (const [member, { answers }] of members.entries()) {
    for (let probe = 0; probe < probes.length; probe++) {
      bits[member * words + (probe >> 5)] |= answers[probes[probe]] << (probe & 31);
    }
  }
  return { words, bits };
}

function bitCount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function pooled(members: Member[], clusterOf: Uint8Array, stimuli: number): SoftPatterns {
  const count = new Set(clusterOf).size;
  const probabilities = new Float64Array(count);
  const forOne = times(count, () => new Float64Array(stimuli));
  for (const [member, { probability, answers }] of members.entries()) {
    const own = forOne[clusterOf[member]];
    probabilities[clusterOf[member]] += probability;
    for (let stimulus = 0; stimulus < stimuli; stimulus++) own[stimulus] += probability * answers[stimulus];
  }
  const parts = new Uint8Array(stimuli * count);
  for (const [cluster, own] of forOne.entries()) {
    for (let stimulus = 0; stimulus < stimuli; stimulus++) {
      parts[stimulus * count + cluster] = Math.round((PARTS * own[stimulus]) / probabilities[cluster]);
    }
  }
  return { count, probabilities, parts };
}
