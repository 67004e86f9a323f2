import { defineConfig } from "vitest/config";

/** The tests that need real servers. Should one forget its stand-in for UCloud, it finds a closed port. */
export default defineConfig({
  test: {
    include: ["test/remote/servers/*.e2e.ts"],
    globalSetup: "test/remote/support/setup.ts",
    env: { UCLOUD_URL: "http://127.0.0.1:1", UCLOUD_TOKEN: "", NODEJS_ORG_MIRROR: "http://127.0.0.1:1" },
    // The files share one far folder, so that the libraries are installed once.
    fileParallelism: false,
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
