import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { quote } from "shlex";
import { create } from "tar";
import { globSync } from "tinyglobby";
import { digest, sha256 } from "../common/digest.ts";
import { mapValues } from "../common/lists.ts";
import { packageFile, packageInfo } from "../common/package.ts";
import { toBytes } from "../engine/bytes.ts";
import type { Files } from "../findings/findings.ts";
import { backendNamed } from "../networks/backends/list.ts";
import { webgpu } from "../networks/backends/webgpu.ts";

/** This exact build of rulepf, with a script that installs it on a machine of any platform. */
export interface Kit {
  archive: Buffer;
  /** Where it ends up, from the folder in which it is unpacked. `node` there is a Node that suits it. */
  home: string;
}

/** Installs the kit on its standard input, under `.rulepf` in the working folder. One line, for any login shell. */
export const UNPACK_KIT =
  'mkdir -p .rulepf && kit=$(mktemp -d .rulepf/kit.XXXXXX) && tar -xzof - -C "$kit" && sh "$kit/install.sh"';

export async function packKit(backend: string): Promise<Kit> {
  const shipped = globSync(["package.json", "dist/**/*.{js,wasm}", "templates/**"], { cwd: packageFile(".") }).sort();
  const lock = packageFile("package-lock.json");
  const libraries = {
    "libraries/package.json": JSON.stringify({ dependencies: packageInfo.dependencies }),
    ...(existsSync(lock) && { "libraries/package-lock.json": readFileSync(lock) }),
  };
  const build = {
    ...Object.fromEntries(shipped.map((name) => [`build/${name}`, readFileSync(packageFile(name))])),
    "backend/package.json": JSON.stringify({ dependencies: backendPackages(backend) }),
  };
  // Builds lie inside the libraries' folder, where Node looks for packages, so a new build installs nothing.
  const home = `.rulepf/${digest(mapValues(libraries, sha256))}/${digest([mapValues(build, sha256), backend])}`;
  const variables = {
    home,
    backend,
    node_version: process.version,
    node_mirror: process.env.NODEJS_ORG_MIRROR ?? "https://nodejs.org/dist",
    cache_format: String(toBytes(null)[1]),
  };
  return {
    home,
    archive: await archiveOf({ ...libraries, ...build, "install.sh": scriptFrom("install.sh", variables) }),
  };
}

/** A script of templates/remote, with its variables set below the first line. */
export function scriptFrom(template: string, variables: Record<string, string>): string {
  const [first, ...rest] = readFileSync(packageFile(`templates/remote/${template}`), "utf8").split(/\r?\n/);
  return [first, ...Object.entries(variables).map(([name, value]) => `${name}=${quote(value)}`), ...rest].join("\n");
}

/** A .tar.gz whose files only their owner can read. */
export async function archiveOf(files: Files): Promise<Buffer> {
  const cwd = mkdtempSync(join(tmpdir(), "rulepf-"));
  try {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true, mode: 0o700 });
      writeFileSync(join(cwd, name), content, { mode: name.endsWith(".sh") ? 0o700 : 0o600 });
    }
    // To tar, a leading @ means another archive.
    const tops = readdirSync(cwd).map((name) => name.replace(/^@/, "./@"));
    return await create({ cwd, gzip: true, portable: true }, tops).concat();
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/** `auto` tries WebGPU only: tensorflow's download is large, and too old for recent GPUs. */
function backendPackages(backend: string): Record<string, string> {
  const { packages } = backend === "auto" ? webgpu : backendNamed(backend);
  return Object.fromEntries(packages.map((name) => [name, packageInfo.peerDependencies[name]]));
}
