import { randomBytes } from "node:crypto";
import { lookup } from "node:dns/promises";
import { existsSync, mkdtempSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { daemon, freePort, until } from "./servers.ts";

/** A real cluster of one node, with its own munge. `env` points Slurm's commands at it. */
export async function startSlurm(parent: string) {
  // Slurm can be told to bind only to the address of the machine's name.
  const { address } = await lookup(hostname(), 4);
  if (!address.startsWith("127.")) throw new Error(`To keep Slurm on loopback, map ${hostname()} to 127.0.0.1.`);
  const folder = mkdtempSync(join(parent, "slurm-"));
  const file = (name: string) => join(folder, name);
  const [node] = hostname().split(".");
  writeFileSync(file("key"), randomBytes(128), { mode: 0o600 });
  writeFileSync(
    file("slurm.conf"),
    `ClusterName=test
SlurmctldHost=${node}(${address})
SlurmctldPort=${await freePort()}
SlurmdPort=${await freePort()}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=${file("munge")}
SlurmUser=root
StateSaveLocation=${file("state")}
SlurmdSpoolDir=${file("spool")}
SlurmctldPidFile=${file("slurmctld.pid")}
SlurmdPidFile=${file("slurmd.pid")}
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MailProg=/bin/true
NodeName=${node} NodeAddr=${address} CPUs=2
PartitionName=main Nodes=ALL Default=YES
`,
  );
  const env = { SLURM_CONF: file("slurm.conf") };
  const ask = async (program: string, ...args: string[]) => (await execa(program, args, { env, reject: false })).stdout;
  const munge = [`--socket=${file("munge")}`, ...["key", "pid", "seed"].map((name) => `--${name}-file=${file(name)}`)];
  const stops = [
    await daemon(["/usr/sbin/munged", "--foreground", "--force", ...munge], () => existsSync(file("munge"))),
  ];
  const stopAll = async () => {
    for (const stop of stops.toReversed()) await stop();
  };
  try {
    stops.push(await daemon(["/usr/sbin/slurmctld", "-D"], (log) => log.includes("Running as primary"), env));
    stops.push(await daemon(["/usr/sbin/slurmd", "-D"], async () => (await ask("sinfo", "-ho", "%T")) === "idle", env));
  } catch (error) {
    await stopAll();
    throw error;
  }
  const isIdle = async () => (await ask("squeue", "--noheader")) === "";
  return {
    env,
    ask,
    isIdle,
    async stop() {
      await ask("scancel", "--partition=main");
      await until(isIdle).finally(stopAll);
    },
  };
}
