import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { packageFile } from "../src/common/package.ts";

export interface Measurement {
  name: string;
  value: number;
  unit: string;
  atMost?: number;
  atLeast?: number;
}

/** The default export of each file in `cases/`. */
export type Case = (bench: Bench) => Promise<void>;

export interface Usage {
  seconds: number;
  cpuSeconds: number;
  peakMegabytes: number;
  stdout: string;
}

/** A scratch folder, which all cases share, and a way to time the real command in it. */
export class Bench {
  readonly folder: string;
  readonly record: (measurement: Measurement) => void;

  constructor(folder: string, record: (measurement: Measurement) => void) {
    this.folder = folder;
    this.record = record;
  }

  /** The path of a shipped spec, such as `static` or `book/smoke`. */
  spec(name: string): string {
    return packageFile(`specs/${name}.yaml`);
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  write(name: string, content: string): void {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
  }

  async rulepf(...args: string[]): Promise<Usage> {
    const usageFile = this.path("usage.json");
    const reporter = pathToFileURL(packageFile("bench/report-usage.mjs")).href;
    const { stdout, durationMs } = await execa(
      process.execPath,
      ["--import", reporter, packageFile("dist/cli/main.js"), ...args],
      {
        cwd: this.folder,
        env: { RULEPF_USAGE_FILE: usageFile },
      },
    );
    const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(readFileSync(usageFile, "utf8"));
    return {
      seconds: durationMs / 1000,
      cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
      peakMegabytes: maxRSS / 1024,
      stdout,
    };
  }

  /** Runs the command and records its wall time. */
  async time(name: string, args: string[], atMost?: number): Promise<Usage> {
    const usage = await this.rulepf(...args);
    this.record({ name, value: usage.seconds, unit: "s", atMost });
    return usage;
  }
}
