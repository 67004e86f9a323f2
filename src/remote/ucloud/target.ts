import { InputError, messageOf } from "../../common/errors.ts";
import { didYouMean, listOf } from "../../common/words.ts";
import type { Errand } from "../errand.ts";
import { packKit } from "../kit.ts";
import { Visit } from "../ssh/visit.ts";
import { CPU_MACHINE, type Target, type TargetSettings } from "../target.ts";
import { Api } from "./api.ts";
import { attend } from "./attend.ts";
import { Rental } from "./rental.ts";
import { APPLICATION, drivePath, jobName, jobRequest, mountPoint } from "./request.ts";
import { requireToken } from "./token.ts";

export function ucloudTarget(settings: TargetSettings): Target {
  return {
    name: `ucloud ${settings.machine}`,
    isBilled: true,
    preview(errand) {
      const drive = settings.drive ? drivePath(settings.drive) : "/<drive id>/<folder>";
      const job = jobRequest(jobName(errand, settings), {
        ...settings,
        drive,
        appVersion: settings.appVersion ?? "<newest>",
      });
      errand.watcher.note(`Not sent: POST /api/jobs at ${settings.ucloudUrl}`);
      return JSON.stringify({ items: [job] }, null, 2);
    },
    async carryOut(errand) {
      const api = new Api(settings.ucloudUrl, requireToken());
      const checked = { ...settings, drive: drivePath(settings.drive) };
      if (isGpu(settings.machine) && errand.settings.backend === "wasm") {
        throw new InputError(
          `--backend wasm would leave the GPU of ${settings.machine} idle. Use --machine ${CPU_MACHINE}.`,
        );
      }
      const rental = new Rental(api, jobName(errand, settings), errand.watcher);
      try {
        await rentAndWork(errand, api, rental, checked);
      } finally {
        await rental.stop();
      }
    },
  };
}

async function rentAndWork(
  errand: Errand,
  api: Api,
  rental: Rental,
  settings: TargetSettings & { drive: string },
): Promise<void> {
  const { machine, drive, queueMinutes, sshConfig } = settings;
  const { watcher } = errand;
  // Looked for even with nothing left to do: the command may have been killed just before it stopped its job.
  const earlier = await rental.resume();
  if (errand.remaining.length === 0) return;
  const cores = await coresOf(api, machine);
  const kit = await packKit(errand.settings.backend);
  const request = async (): Promise<object> =>
    jobRequest(jobName(errand, settings), {
      ...settings,
      appVersion: settings.appVersion ?? (await newestVersion(api)),
    });
  const id = earlier ?? (await rental.start(await request()));
  watcher.note(`${earlier ? "Found" : "Created"} UCloud job ${id} on ${machine}`);

  const withoutGpu = isGpu(machine)
    ? `No GPU back end works on ${machine}, so nothing was trained there. Run on a CPU machine, which costs less: --machine ${CPU_MACHINE}`
    : undefined;
  await attend({
    api,
    id,
    watcher,
    queueMinutes,
    // A job sees all the cores of its host, but may use only its own share.
    settings: { ...errand.settings, threads: errand.settings.threads ?? cores, withoutGpu },
    visit: (link) => new Visit(errand, { ...link, folder: mountPoint(drive), configFile: sshConfig }, kit),
  });
}

async function coresOf(api: Api, machine: string): Promise<number | undefined> {
  const machines = await api.machines();
  if (machines.has(machine)) return machines.get(machine) ?? undefined;
  const names = [...machines.keys()];
  throw new InputError(
    `--machine: this project has no ${machine}.${didYouMean(machine, names)} It has ${listOf(names) || "none"}.`,
  );
}

function newestVersion(api: Api): Promise<string> {
  return api.newestVersion(APPLICATION).catch((error) => {
    throw new Error(
      `Could not find the version of UCloud's Terminal app. Give it with --app-version. ${messageOf(error)}`,
    );
  });
}

function isGpu(machine: string): boolean {
  return machine.startsWith("gpu-");
}
