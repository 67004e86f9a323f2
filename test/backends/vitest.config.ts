import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Without a configuration, an installed Slurm client that `doctor` asks would search the network for a cluster.
    env: { SLURM_CONF: "/dev/null" },
    include: ["test/backends/*.backends.ts"],
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
