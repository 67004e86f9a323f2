import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";

const PROGRAMS = {
  "openssh-client": "/usr/bin/ssh",
  "openssh-server": "/usr/sbin/sshd",
  munge: "/usr/sbin/munged",
  slurmctld: "/usr/sbin/slurmctld",
  slurmd: "/usr/sbin/slurmd",
  "slurm-client": "/usr/bin/sbatch",
};

export default async function setup({ provide }) {
  if (process.getuid?.() !== 0) throw new Error("These tests start sshd and Slurm, so they need root on Debian.");
  const missing = Object.keys(PROGRAMS).filter((name) => !existsSync(PROGRAMS[name]));
  if (missing.length > 0) await install(missing);
  const folder = mkdtempSync(join(tmpdir(), "rulepf-far-"));
  provide("farFolder", folder);
  return () => rm(folder, { recursive: true, force: true });
}

/** The packages' own services, which would listen on every address, are kept from starting. */
async function install(packages: string[]) {
  const policy = "/usr/sbin/policy-rc.d";
  const hasPolicy = existsSync(policy);
  const apt = execa({ env: { DEBIAN_FRONTEND: "noninteractive" } });
  try {
    if (!hasPolicy) await execa({ input: "#!/bin/sh\nexit 101\n" })`install -m 755 /dev/stdin ${policy}`;
    await apt`apt-get update`;
    await apt`apt-get install -y --no-install-recommends ${packages}`;
  } finally {
    if (!hasPolicy) rmSync(policy, { force: true });
  }
}
