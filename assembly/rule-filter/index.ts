export { heldWorth, newWorth, plant, roomForWorths, slotByWeight } from "./guide";
export { clone, create, release, setRule, tagOf, weightOf } from "./learner";
export { drawPatterns, learnPatterns, renewPatterns, roomForPatterns } from "./patterns";
export { chooseMutants, listAllAsMutants, mutant, predict, resampleIfUneven, reweigh } from "./step";
