import { packageInfo } from "../../common/package.ts";
import { withCommas } from "../../common/words.ts";
import type { Backend } from "../../networks/backends/backend.ts";
import { adviceToInstall, tryBackend } from "../../networks/backends/choose.ts";
import { BACKENDS, isInstalled } from "../../networks/backends/list.ts";
import type { Trial } from "../../networks/backends/trial.ts";
import { wasm } from "../../networks/backends/wasm/wasm.ts";
import { diagnoseTargets } from "../../remote/diagnose.ts";
import type { SharedOptions } from "../options.ts";
import { indented, print, printJson } from "../print.ts";

type Diagnosis = Trial & { backend: string; remedy?: string };

export async function doctor(options: Pick<SharedOptions, "json">): Promise<void> {
  const backends: Diagnosis[] = [];
  // One at a time, so that they do not slow each other.
  for (const backend of BACKENDS) backends.push(await diagnose(backend));
  const auto = backends.find((found) => "device" in found && found.device.isGpu)?.backend ?? wasm.name;
  const targets = await diagnoseTargets();
  const { version } = packageInfo;
  if (options.json) return printJson({ version, node: process.version, backends, auto, targets });
  print(
    `rulepf ${version}, Node.js ${process.version}, ${process.platform} on ${process.arch}`,
    "",
    "Back ends for networks (--backend)",
    ...indented(backends.flatMap(describe)),
    `  auto chooses ${auto}.`,
    "",
    "Places to run (--on)",
    ...indented(
      targets.map(({ target, fault }) => (fault ? `${target} cannot be used. ${fault}` : `${target} is ready.`)),
    ),
  );
}

async function diagnose(backend: Backend): Promise<Diagnosis> {
  const remedy = isInstalled(backend) ? undefined : adviceToInstall(backend);
  return { backend: backend.name, ...(await tryBackend(backend, "timed")), remedy };
}

function describe(found: Diagnosis): string[] {
  if ("fault" in found) {
    return [`${found.backend} cannot be used: ${found.fault}.`, ...indented(found.remedy ? [found.remedy] : [])];
  }
  const speeds = Object.entries(found.speeds ?? {}).map(([network, speed]) => `${withCommas(speed)} (${network})`);
  return [
    `${found.backend} works, on ${found.device.name}.`,
    `  Data sets a second in training, on one thread: ${speeds.join(", ")}`,
  ];
}
