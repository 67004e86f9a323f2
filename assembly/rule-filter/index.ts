export {
  categoryOf,
  chainBytes,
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
export { driftOf, noiseOf, overthrowOf } from "./habits";
export { clone, create, release, seed, slotByWeight, tagOf, weightOf } from "./learner";
export { lookAhead, roomForSession, scales } from "./look-ahead";
export { drawPatterns, learnPatterns, renewPatterns, roomForPatterns, setPattern } from "./patterns";
export { roomForConditions } from "./session/conditions";
export { drawStock, learnFromTrial, stockBytes, tidyStock } from "./session/stock";
export { forceMutant, listAllAsMutants, mutant, mutantCount, predict, reweigh } from "./step";
export { heldWorth, roomForWorths } from "./worth";
