import { packageInfo } from "../../common/package.ts";
import { capitalised } from "../../common/words.ts";
import type { Verdict } from "../../findings/findings.ts";
import { escapeMarkdown } from "../tables.ts";
import { CHECK_PHRASES } from "./phrases.ts";
import { referencesIn } from "./references.ts";

/** methods.md. It gives every check's verdict, so that a warning is not lost on the way to a paper. */
export function methodsText(
  analysis: string[],
  sections: { name: string; title: string; verdict?: Verdict }[],
): string {
  const checks = sections.flatMap(({ name, title, verdict }) => {
    if (!verdict) return [];
    const phrase = CHECK_PHRASES[name] ?? title;
    // What follows a semicolon is advice to the user, not a finding.
    const finding = escapeMarkdown(verdict.message.replace(/; .*/, "."));
    return `- ${capitalised(phrase)}: **${verdict.verdict}**. ${finding}`;
  });
  const paragraphs = [
    "# Methods",
    ...analysis,
    ...(checks.length > 0 ? ["## Checks", checks.join("\n")] : []),
    "## Software",
    `The analysis used rulepf ${packageInfo.version}. The file spec.yaml holds every setting and the seed, and running it repeats the analysis.`,
  ];
  const references = referencesIn(paragraphs.join());
  return `${[...paragraphs, ...(references.length > 0 ? ["## References", ...references] : [])].join("\n\n")}\n`;
}
