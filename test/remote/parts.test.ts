import { PassThrough } from "node:stream";
import fc from "fast-check";
import { expect, test } from "vitest";
import { defineJob } from "../../src/engine/job.ts";
import { inOrder, type Task, task } from "../../src/engine/task.ts";
import { stagesOf } from "../../src/remote/slurm/stages.ts";
import { Channel } from "../../src/remote/ssh/channel.ts";
import { parseAddress } from "../../src/remote/ssh/target.ts";
import { addressOf } from "../../src/remote/ucloud/address.ts";

const job = defineJob(import.meta.url, "step", async (input: object) => input);

test("Slurm's stages hold each task once, after all that it needs", () => {
  const needs = fc.array(fc.array(fc.nat(), { maxLength: 3 }), { minLength: 1, maxLength: 20 });
  fc.assert(
    fc.property(needs, fc.array(fc.nat(), { minLength: 1, maxLength: 5 }), (lists, ends) => {
      const made: Task[] = [];
      for (const [id, list] of lists.entries())
        made.push(task(job, "", { id, ...list.map((need) => made[need % id]) }));
      const graphs = ends.map((end) => inOrder([made[end % made.length]]));
      const tasks = inOrder(graphs.flat());
      const stages = stagesOf(tasks, graphs);
      expect(stages.flatMap(({ shares }) => shares.flat().map(({ key }) => key)).sort()).toEqual(
        tasks.map(({ key }) => key).sort(),
      );
      for (const [index, { shares, after }] of stages.entries()) {
        expect(after.filter((stage) => stage >= index)).toEqual([]);
        const earlier = after.flatMap((stage) => stages[stage].shares.flat());
        for (const share of shares)
          for (const [at, next] of share.entries())
            for (const need of Object.values(next.needs)) expect([...earlier, ...share.slice(0, at)]).toContain(need);
      }
    }),
    { seed: 1 },
  );
});

test("a channel passes over a login script's chatter, carries large messages, and ends at a cut line", async () => {
  const wire = new PassThrough();
  const channel = new Channel<Uint8Array, Uint8Array>(wire, wire);
  const large = new Uint8Array(2_500_000).map((_, index) => index % 251);
  wire.write("Welcome!\nno newline");
  await channel.send(large);
  wire.end("rulepf./w9v");
  expect(Buffer.compare((await channel.receive()) as Uint8Array, large)).toBe(0);
  expect(await channel.receive()).toBeUndefined();
});

test.each([
  ["ssh://lab", { destination: "lab", folder: "./rulepf" }],
  ["ssh://a@b.dk@lab:22/~/x y", { destination: "a@b.dk@lab", port: "22", folder: "./x y" }],
  ["ssh://[::1]/a#b?%20", { destination: "::1", folder: "/a#b?%20" }],
])("%s is understood", (address, link) => expect(parseAddress(address)).toEqual(link));

test.each(["ssh://", "ssh://-oProxyCommand=x/a", "ssh://a;b/c", "ssh://lab:dir", "ssh://lab/a\nb"])(
  "%j is refused",
  (address) => expect(() => parseAddress(address)).toThrow("expected ssh://user@host:port/folder"),
);

test("a job's address is its last, and lapses when it is suspended", () => {
  const at = (port: number) => ({ status: `SSH: Connected! Available at: ssh ucloud@ssh.example.org -p ${port}` });
  const portOf = (...updates: object[]) =>
    addressOf({ id: "1", specification: {}, status: { state: "RUNNING" }, updates })?.port;
  expect(portOf(at(1), { status: null }, at(2), { state: "RUNNING" })).toBe("2");
  expect(portOf(at(1), { state: "SUSPENDED" }, { state: "RUNNING" })).toBeUndefined();
});
