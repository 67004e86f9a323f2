// Node spends longer finding and linking hundreds of small modules than `check` or `plan` spends working, so the
// command's main thread gets them in a few files. Workers load the modules in dist/ themselves.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import standaloneCode from "ajv/dist/standalone/index.js";
import { build } from "esbuild";
import { SPEC_SCHEMA } from "../dist/spec/schema.js";
import { createAjv } from "../dist/spec/validator.js";

const FOLDER = "dist/cli";
/** The libraries of many files that every spec needs. */
const INLINED = ["@sinclair/typebox", "yaml", "ajv"];

const { dependencies, peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));

const precompileValidator = {
  name: "precompile-validator",
  setup({ onLoad }) {
    onLoad({ filter: /dist.spec.validator\.js$/ }, () => {
      const ajv = createAjv({ source: true, esm: true });
      return { contents: `${standaloneCode(ajv, ajv.compile(SPEC_SCHEMA))}\nexport const validator = () => validate;` };
    });
  },
};

/** A module's own address names it in cache keys and to workers, and finds the files beside it. */
const keepAddresses = {
  name: "keep-addresses",
  setup({ onLoad }) {
    onLoad({ filter: /\.js$/ }, ({ path }) => {
      if (relative("dist", path).startsWith("..")) return undefined;
      const address = `new URL("./${relative(FOLDER, path).split(sep).join("/")}", import.meta.url).href`;
      return { contents: readFileSync(path, "utf8").replaceAll("import.meta.url", address) };
    });
  },
};

const { metafile } = await build({
  entryPoints: [`${FOLDER}/main.js`],
  outdir: FOLDER,
  allowOverwrite: true,
  bundle: true,
  splitting: true,
  chunkNames: "chunk-[hash]",
  format: "esm",
  platform: "node",
  external: Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !INLINED.includes(name)),
  // For the inlined libraries that are CommonJS.
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  plugins: [precompileValidator, keepAddresses],
  metafile: true,
  logLevel: "warning",
});

const libraries = Object.keys(metafile.inputs).flatMap(
  (file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [],
);
const licences = [...new Set(libraries)].flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => /^licen[cs]e/i.test(name))
    .map((name) => `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(join(folder, name), "utf8")}`),
);
writeFileSync(`${FOLDER}/LICENSES.txt`, licences.join("\n\n"));
