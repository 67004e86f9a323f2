import type { Errand } from "./errand.ts";

/** What the command line says about where to run. None of it reaches a cache key or a spec. */
export interface TargetSettings {
  on: string;
  sshConfig?: string;
  hours?: number;
  machine: string;
  drive?: string;
  appVersion?: string;
  queueMinutes: number;
  ucloudUrl: string;
  partition?: string;
  sbatch?: string[];
}

export interface Target {
  /** As the manifest records it. */
  name: string;
  isBilled?: boolean;
  /** Brings the errand's results into this machine's cache, and leaves nothing of its own running on Ctrl-C. */
  carryOut(errand: Errand): Promise<void>;
  /** What `--dry-run` prints. */
  preview?(errand: Errand): string;
}

export const TRY_AGAIN = "Run the same command again to go on from where it got to.";

/** UCloud's default, and what to use there when a GPU cannot be. */
export const CPU_MACHINE = "cpu-amd-zen5-16-vcpu";
