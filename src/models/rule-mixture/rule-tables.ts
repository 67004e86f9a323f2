import { chart } from "../../findings/charts/chart.ts";
import { bars } from "../../findings/charts/layers.ts";
import type { Findings, Table } from "../../findings/findings.ts";
import { mean } from "../../stats/describe.ts";
import type { Agreements } from "./mixing.ts";
import { Tally } from "./per-subject.ts";

export function ruleTable(rules: string[]): Table {
  const rows = rules.map((text, rule) => [rule + 1, text]);
  return { name: "rules", title: "The rules, which give category 1 when they hold", columns: ["rule", "text"], rows };
}

/** Which rule each person kept to, averaged over the draws of their eps. */
export function rulePosteriors(
  rules: string[],
  people: { id: string; agreements: Agreements; eps: ArrayLike<number> }[],
): Findings {
  const posteriors = people.map(({ agreements, eps }) => {
    const tally = Tally.of(agreements, rules.length);
    const shares = rules.map(() => 0);
    for (let draw = 0; draw < eps.length; draw++) {
      tally.logLikelihood(eps[draw]);
      for (let rule = 0; rule < shares.length; rule++) shares[rule] += tally.posterior[rule] / eps.length;
    }
    return shares;
  });
  const rows = people.flatMap(({ id }, person) =>
    rules.map((text, rule) => [id, rule + 1, text, posteriors[person][rule]]),
  );
  const labels = rules.map((text, rule) => `${rule + 1}: ${text}`);
  const average = labels.map((y, rule) => ({ x: mean(posteriors.map((shares) => shares[rule])), y }));
  return {
    tables: [ruleTable(rules), { name: "rule_posterior", columns: ["subject", "rule", "text", "probability"], rows }],
    figures: [
      {
        name: "rule_posterior",
        caption: `How likely it is that ${people.length > 1 ? "the average" : "the"} participant kept to each rule.`,
        chart: chart({
          x: { title: "Posterior probability", domain: [0, 1] },
          y: { title: "", categories: labels },
          layers: [bars(average)],
        }),
      },
    ],
  };
}
