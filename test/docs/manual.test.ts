import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { split } from "shlex";
import { globSync } from "tinyglobby";
import { describe, expect, test } from "vitest";
import { createProgram } from "../../src/cli/program.ts";
import { packageFile } from "../../src/common/package.ts";
import { project } from "../support/project.ts";

const read = (page) => readFileSync(packageFile(page), "utf8");
const blocksOf = (page) =>
  [...read(page).matchAll(/^```(\w*)\n(.*?)^```/gms)].map(([, language, text]) => ({ language, text }));

function commandsIn(text) {
  const lines = text.replaceAll("\\\n", " ").split("\n");
  return lines
    .filter((line) => line.startsWith("rulepf "))
    .map((line) => split(line.replace(/\s+[#>|].*/, "")).slice(1));
}

const SMALL =
  "\ntraining: { simulations: 20000 }\ninference: { audit: { participants: 0 } }\nvalidation: { checks: [loss] }\n";

test("the tutorial works as written, on a small training budget", async () => {
  const folder = project();
  for (const { language, text } of blocksOf("docs/tutorial.md")) {
    if (language === "yaml") folder.write("specs/study.yaml", text);
    for (const command of commandsIn(text)) {
      await folder.rulepf(...command);
      if (command[0] === "init") folder.write("specs/static.yaml", folder.read("specs/static.yaml") + SMALL);
    }
  }
  expect(folder.csv("fits/summary.csv")).toHaveLength(8 * 3);
  expect(folder.read("priors/compare.html")).toContain("rare_errors");
});

describe.each(["README.md", ...globSync("docs/*.md", { cwd: packageFile("") })])("%s", (page) => {
  test("uses only commands and options that exist", async () => {
    for (const command of blocksOf(page).flatMap(({ text }) => commandsIn(text))) {
      const program = createProgram();
      for (const subcommand of program.commands) subcommand.action(() => {});
      await expect(program.parseAsync(command, { from: "user" })).resolves.toBe(program);
    }
  });

  test("links only to files that exist", () => {
    const targets = [...read(page).matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, target]) =>
      join(dirname(page), target),
    );
    expect(targets.filter((target) => !existsSync(packageFile(target)))).toEqual([]);
  });
});
