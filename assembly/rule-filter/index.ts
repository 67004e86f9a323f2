export {
  categoryOf,
  featureOf,
  isAbove,
  isAnd,
  lengthOf,
  renewChains,
  roomForStimuli,
  setEnd,
  setLink,
  showStimulus,
  thresholdOf,
} from "./chains";
export { forceMutant, heldWorth, newWorth, roomForWorths, slotByWeight } from "./guide";
export { clone, create, release, setTag, tagOf, weightOf } from "./learner";
export { drawPatterns, learnPatterns, renewPatterns, roomForPatterns, setPattern } from "./patterns";
export { listAllAsMutants, mutant, mutantCount, predict, reweigh } from "./step";
