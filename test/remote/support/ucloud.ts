import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { killAllIn } from "./servers.ts";
import type { Sshd } from "./sshd.ts";

export const TOKEN = "uc-secret-5f1c9e";
const MACHINES = { "cpu-amd-zen5-16-vcpu": "cpu-amd-zen5", "gpu-nvidia-b200-1-mig.1g": "gpu-nvidia-b200" };
const LIVE = ["IN_QUEUE", "RUNNING", "SUSPENDED"];
const PAGE = 2;

/**
 * A stand-in for UCloud's API, with its awkward parts. A job moves on a step each time that it is looked at: it queues,
 * announces a port, is suspended, and announces the real port before anything listens there.
 */
export async function startUcloud(sshd: Sshd, mount: string) {
  const announce = (port: number) => ({ status: `SSH: Connected! Available at: ssh root@127.0.0.1 -p ${port}` });
  const STEPS = [
    [{ state: "RUNNING", status: null }, announce(1), { state: "SUSPENDED", status: null }],
    [{ state: "RUNNING", status: "Job is now running" }, announce(sshd.port), { status: null }],
  ];
  const newJob = (id: string, specification, state = "IN_QUEUE") => ({
    id,
    specification,
    status: { state },
    updates: [] as object[],
    looks: 0,
  });
  type Job = ReturnType<typeof newJob>;
  const update = (job: Job, change) => {
    job.updates.push({ ...change, timestamp: Date.now() });
    job.status.state = change.state ?? job.status.state;
  };

  const cloud = {
    url: "",
    faults: new Set<"lost reply" | "full queue" | "no room" | "cannot stop">(),
    /** Somebody else's, which fill the first pages of every listing. */
    others: ["a", "b", "c"].map((id) => newJob(id, { name: `thesis-${id}` }, "IN_QUEUE")),
    created: [] as Job[],
    live: () => cloud.created.filter(({ status }) => LIVE.includes(status.state)),
    end(job: Job, state: string) {
      update(job, { state, status: null });
      sshd.cut();
      killAllIn(mount);
    },
    stop: () => server.close(),
  };
  const all = () => [...cloud.others, ...cloud.created];

  const routes: Record<string, (query: URLSearchParams, body) => [number, object] | undefined> = {
    "POST /api/jobs"(_, { items: [job] }) {
      if (cloud.faults.has("no room")) return [429, { why: "Too many jobs in the queue", errorCode: null }];
      if (MACHINES[job.product.id] !== job.product.category || !job.sshEnabled || job.application.version !== "Jan2027")
        return [400, { why: "Bad job" }];
      cloud.created.push(newJob(String(5000 + cloud.created.length), job));
      return cloud.faults.delete("lost reply") ? undefined : [200, { responses: [{ id: cloud.created.at(-1)?.id }] }];
    },
    "GET /api/jobs/retrieve"(query) {
      const job = all().find(({ id }) => id === query.get("id")) as Job;
      if (LIVE.includes(job.status.state) && !cloud.faults.has("full queue")) {
        for (const change of STEPS[job.looks++] ?? []) update(job, change);
        sshd.isListening = job.looks > STEPS.length + 1;
      }
      return [200, { ...job, updates: query.get("includeUpdates") === "true" ? job.updates : [] }];
    },
    "GET /api/jobs/browse"(query) {
      const found = all().filter(({ status }) => status.state === query.get("filterState"));
      const end = Number(query.get("next")) + PAGE;
      return [200, { items: found.slice(end - PAGE, end), next: end < found.length ? String(end) : null }];
    },
    "POST /api/jobs/terminate"(_, { items }) {
      if (cloud.faults.has("cannot stop")) return [502, { why: "The provider is down" }];
      for (const job of all()) if (job.id === items[0].id && LIVE.includes(job.status.state)) cloud.end(job, "SUCCESS");
      return [200, { responses: [{}] }];
    },
    "GET /api/jobs/retrieveProducts": () => [
      200,
      { productsByProvider: { ucloud: Object.keys(MACHINES).map((name) => ({ product: { name, cpu: 1 } })) } },
    ],
    "GET /api/hpc/apps/byNameAndVersion": () => [200, { metadata: { version: "Jan2027" } }],
  };

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", cloud.url);
    const body = JSON.parse((await text(request)) || "{}");
    const { authorization } = request.headers;
    const answer =
      authorization === `Bearer ${TOKEN}`
        ? routes[`${request.method} ${pathname}`](searchParams, body)
        : ([403, { why: `Forbidden: ${authorization}`, errorCode: null }] as const);
    if (answer) response.writeHead(answer[0], { connection: "close" }).end(JSON.stringify(answer[1]));
    else request.socket.destroy();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  cloud.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return cloud;
}
