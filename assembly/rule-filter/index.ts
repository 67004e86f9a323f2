export { clone, create, release, setRule, tagOf, weightOf } from "./learner";
export { drawPatterns, learnPatterns, renewPatterns, roomForPatterns } from "./patterns";
export { chooseMutants, mutant, predict, resampleIfUneven, reweigh } from "./step";
