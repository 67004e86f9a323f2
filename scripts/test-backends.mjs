// Runs test/backends on the two optional back ends, without a GPU: TensorFlow on conda-forge's library, and WebGPU on
// the software adapter lavapipe. Needs Linux on x64, micromamba and a C++ compiler. What it sets up is kept for next time.
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";

const folder = process.env.RULEPF_BACKENDS_DIR ?? join(homedir(), ".cache", "rulepf-backends");
const run = execa({ stdio: "inherit" });
const { peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const packages = Object.entries(peerDependencies).map(([name, version]) => `${name}@${version}`);
const addon = join(folder, "node_modules", "@tensorflow", "tfjs-node-gpu");

/** Runs `install` unless it has finished before with the same ingredients. */
async function setUp(name, ingredients, install) {
  const marker = join(folder, `${name}.done`);
  if (existsSync(marker) && readFileSync(marker, "utf8") === String(ingredients)) return;
  console.log(`Setting up ${name} in ${folder}`);
  await install();
  writeFileSync(marker, String(ingredients));
}

function condaEnvironment(name, specs) {
  return setUp(
    name,
    specs,
    () => run`micromamba create --yes --quiet --prefix ${join(folder, name)} --channel conda-forge ${specs}`,
  );
}

mkdirSync(folder, { recursive: true });
// A later libtensorflow needs a newer libstdc++ than Debian 12 has, and Dawn rejects Debian 12's own lavapipe.
await condaEnvironment("libtensorflow", ["libtensorflow=2.15.0=cpu*"]);
await condaEnvironment("lavapipe", ["mesa-lavapipe", "libvulkan-loader"]);
await setUp("packages", packages, async () => {
  await run`npm install --prefix ${folder} --ignore-scripts --no-audit --no-fund ${packages}`;
  rmSync(join(addon, "deps"), { force: true });
  symlinkSync(join(folder, "libtensorflow"), join(addon, "deps"));
  const build = "node-gyp rebuild -- -Dmodule_name=tfjs_binding -Dmodule_path=lib/napi-v8 -Dnapi_build_version=8";
  await run({ cwd: addon })`npm exec -c ${build}`;
});

const env = {
  NODE_PATH: join(folder, "node_modules"),
  LD_LIBRARY_PATH: join(folder, "lavapipe", "lib"),
  VK_DRIVER_FILES: join(folder, "lavapipe", "share", "vulkan", "icd.d", "lvp_icd.x86_64.json"),
};
const tests = await run({
  env,
  preferLocal: true,
  reject: false,
})`vitest run --config test/backends/vitest.config.ts ${process.argv.slice(2)}`;
process.exitCode = tests.exitCode ?? 1;
