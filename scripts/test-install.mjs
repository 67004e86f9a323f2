// Installs rulepf as a stranger would, from `npm pack` and from a git URL, and runs it in an empty folder.
// Further Node programs may be given as arguments, to run each install with those too.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";

const nodes = [process.execPath, ...process.argv.slice(2)];
const scratch = mkdtempSync(join(tmpdir(), "rulepf-install-"));
const SMALL = ["--set", "training.simulations=20000", "--set", "validation.checks=[loss, recovery]"];

try {
  const { stdout } = await execa`npm pack --json --pack-destination ${scratch}`;
  const sources = { packed: join(scratch, JSON.parse(stdout)[0].filename), git: `git+${pathToFileURL(".").href}` };
  for (const [kind, source] of Object.entries(sources)) {
    const prefix = join(scratch, kind);
    mkdirSync(prefix);
    await execa({ cwd: prefix })`npm install --prefix . ${source}`;
    await execa({ cwd: prefix })`npm exec --no -- rulepf --version`;
    for (const node of nodes) await firstRun(node, join(prefix, "node_modules/rulepf/dist/cli/main.js"), kind);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

async function firstRun(node, bin, kind) {
  const cwd = mkdtempSync(join(scratch, "project-"));
  await execa({ cwd })`${node} ${bin} init`;
  await execa({ cwd })`${node} ${bin} run specs/static.yaml --name static ${SMALL}`;
  assert.match(readFileSync(join(cwd, "runs/static/report.html"), "utf8"), /Parameter recovery/);
  console.log(`The ${kind} install runs on Node ${(await execa`${node} --version`).stdout}.`);
}
