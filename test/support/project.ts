import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parse } from "csv-parse/sync";
import { execa } from "execa";
import { afterAll } from "vitest";
import { packageFile } from "../../src/common/package.ts";

export const BIN = packageFile("dist/cli/main.js");

const folders: string[] = [];
afterAll(() => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/** A temporary folder in which to run the real command. It lasts until the test file ends. */
export function project(files: Record<string, string | Uint8Array> = {}) {
  const dir = mkdtempSync(join(tmpdir(), "rulepf-"));
  folders.push(dir);
  const path = (name: string) => join(dir, name);
  const read = (name: string) => readFileSync(path(name), "utf8");
  const write = (name: string, content: string | Uint8Array) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);

  /** Resolves whatever the exit status. */
  const attempt = (...args: string[]) => execa(process.execPath, [BIN, ...args], { cwd: dir, reject: false });

  return {
    dir,
    path,
    read,
    write,
    attempt,
    /** Throws unless the command exits 0. */
    rulepf: (...args: string[]) => execa(process.execPath, [BIN, ...args], { cwd: dir }),
    json: (name: string) => JSON.parse(read(name)),
    csv: (name: string): Record<string, string>[] => parse(read(name), { columns: true }),
  };
}
