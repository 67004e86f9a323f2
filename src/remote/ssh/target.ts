import { InputError } from "../../common/errors.ts";
import { packKit } from "../kit.ts";
import type { Target, TargetSettings } from "../target.ts";
import { type Link, LinkError } from "./link.ts";
import { Visit } from "./visit.ts";

const ADDRESS =
  /^ssh:\/\/(?:(?<user>\w[\w.@+\\-]*)@)?(?<host>\w[\w.-]*|\[[\da-fA-F:.]+\])(?::(?<port>\d{1,5}))?(?<path>\/\P{Cc}*)?$/u;

export function sshTarget({ on, sshConfig }: TargetSettings): Target {
  const link = { ...parseAddress(on), configFile: sshConfig };
  return {
    name: "ssh",
    async carryOut(errand) {
      if (errand.remaining.length === 0) return;
      errand.watcher.note(`Connecting to ${link.destination}`);
      const visit = new Visit(errand, link, await packKit(errand.settings.backend));
      try {
        await visit.follow(errand.settings);
      } catch (error) {
        if (!(error instanceof LinkError)) throw error;
        const advice = visit.hasBegun
          ? `The connection to ${link.destination} was lost, but the work goes on there. Run the same command again to go back to it.`
          : `Could not reach ${link.destination}. Check that ssh alone can log in there.`;
        throw new Error(`${advice}\nssh said: ${error.message}`);
      }
    },
  };
}

/** The folder is taken as it is written, and `/~/` starts it at home. */
export function parseAddress(address: string): Link {
  const { user, host, port, path = "/" } = ADDRESS.exec(address)?.groups ?? {};
  if (!host) {
    throw new InputError(
      `--on: expected ssh://user@host:port/folder, in which all but the host may be left out, but found "${address}".`,
    );
  }
  const folder = path === "/" ? "./rulepf" : path.replace(/^\/~(?=\/|$)/, ".");
  return { destination: `${user ? `${user}@` : ""}${host.replace(/[[\]]/g, "")}`, port, folder };
}
