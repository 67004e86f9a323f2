import { InputError, messageOf } from "../../common/errors.ts";
import { polls } from "../poll.ts";

export interface Job {
  id: string;
  specification: { name?: string };
  status: { state: string };
  updates?: { state?: string | null; status?: string | null }[];
}

interface Products {
  productsByProvider: Record<string, { product: { name: string; cpu?: number } }[] | undefined>;
}

/** UCloud did not answer, or its answer leaves open whether it did what was asked. */
export class NoAnswer extends Error {
  override readonly name = "NoAnswer";
}

/** In the order in which a job passes through them, so that a search misses none that moves on meanwhile. */
const LIVE_STATES = ["IN_QUEUE", "RUNNING", "SUSPENDED"];
export const FINAL_STATES = ["SUCCESS", "FAILURE", "EXPIRED"];

const TIMEOUT_MS = 30_000;
const RETRY_SECONDS = 6;
const QUEUE_ADVICE =
  "UCloud has no room for the job now. Try later, stop a job that you do not need, or choose a smaller --machine.";
const TOKEN_ADVICE =
  "UCloud refused the token: it is mistyped, has expired, or belongs to a project that cannot use this drive or machine. " +
  "Create an API token in the right project, and put it in UCLOUD_TOKEN.";
const ADVICE: Record<number, string> = {
  401: TOKEN_ADVICE,
  402: "The project has no credit left for this kind of machine. Choose another --machine, or apply for more.",
  403: TOKEN_ADVICE,
  409: QUEUE_ADVICE,
  429: QUEUE_ADVICE,
};

export class Api {
  private readonly base: URL;
  readonly #token: string;

  constructor(address: string, token: string) {
    const base = URL.canParse(address) ? new URL(address) : undefined;
    const isLoopback = base?.protocol === "http:" && ["127.0.0.1", "[::1]", "localhost"].includes(base.hostname);
    if (!base || !(base.protocol === "https:" || isLoopback)) {
      throw new InputError(`--ucloud-url: expected an address that starts with https://, but found "${address}".`);
    }
    this.base = base;
    this.#token = token;
  }

  /** Tried once, since a second try could make a second job. */
  async create(job: object): Promise<string> {
    return (await this.call<{ responses: { id: string }[] }>("jobs", { items: [job] })).responses[0].id;
  }

  retrieve(id: string): Promise<Job> {
    return this.insist(`jobs/retrieve?${new URLSearchParams({ id, includeUpdates: "true" })}`);
  }

  async terminate(id: string): Promise<void> {
    await this.insist("jobs/terminate", { items: [{ id }] });
  }

  async liveJobs(): Promise<Job[]> {
    const jobs = new Map<string, Job>();
    for (const filterState of LIVE_STATES) {
      let next: string | null | undefined;
      do {
        const query = new URLSearchParams({ itemsPerPage: "100", filterState, ...(next && { next }) });
        const page = await this.insist<{ items: Job[]; next?: string | null }>(`jobs/browse?${query}`);
        for (const job of page.items) jobs.set(job.id, job);
        next = page.next;
      } while (next);
    }
    return [...jobs.values()];
  }

  /** The number of cores of each machine type. */
  async machines(): Promise<Map<string, number | undefined>> {
    const { productsByProvider } = await this.insist<Products>("jobs/retrieveProducts");
    return new Map(productsByProvider.ucloud?.map(({ product }) => [product.name, product.cpu]));
  }

  async newestVersion(appName: string): Promise<string> {
    const path = `hpc/apps/byNameAndVersion?${new URLSearchParams({ appName })}`;
    return (await this.insist<{ metadata: { version: string } }>(path)).metadata.version;
  }

  /** For calls that are safe to repeat. */
  private async insist<Reply>(path: string, body?: object): Promise<Reply> {
    for (const waits = polls(); ; ) {
      const { value: seconds } = await waits.next();
      try {
        return await this.call<Reply>(path, body);
      } catch (error) {
        if (!(error instanceof NoAnswer) || seconds > RETRY_SECONDS) throw error;
      }
    }
  }

  private async call<Reply>(path: string, body?: object): Promise<Reply> {
    const { status, reply } = await this.exchange(path, body).catch((error) => {
      throw new NoAnswer(`No answer from UCloud at ${this.base.origin}: ${messageOf(error.cause ?? error)}`);
    });
    if (status < 300) return reply as Reply;
    const { why, errorCode } = reply as { why?: string; errorCode?: string };
    const said = `UCloud said: ${[status, errorCode, why].filter(Boolean).join(" ")}`.replaceAll(this.#token, "…");
    if (status >= 500) throw new NoAnswer(`UCloud is busy or out of order. Try again later. ${said}`);
    throw new Error(
      `${ADVICE[status] ?? "UCloud refused the request. Check --drive, --machine and --app-version."} ${said}`,
    );
  }

  private async exchange(path: string, body?: object): Promise<{ status: number; reply: unknown }> {
    const response = await fetch(new URL(`/api/${path}`, this.base), {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${this.#token}`, "content-type": "application/json" },
      body: JSON.stringify(body),
      redirect: "error",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    // A proxy's error page is no JSON.
    return {
      status: response.status,
      reply: response.ok ? await response.json() : await response.json().catch(() => ({})),
    };
  }
}
