import { rmSync } from "node:fs";
import { execa } from "execa";

const run = execa({ preferLocal: true, stdio: "inherit" });

rmSync("dist", { recursive: true, force: true });
await run`tsc --noCheck`;
