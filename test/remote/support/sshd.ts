import { once } from "node:events";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { daemon, freePort } from "./servers.ts";

/** A real sshd with keys and settings of its own, behind a relay whose connections a test can cut. */
export async function startSshd(parent: string) {
  const folder = mkdtempSync(join(parent, "ssh-"));
  const file = (name: string) => join(folder, name);
  for (const key of ["host", "user", "stranger"]) await execa`ssh-keygen -q -t ed25519 -N ${""} -f ${file(key)}`;
  const sshdPort = await freePort();
  const settings = [
    `ListenAddress 127.0.0.1:${sshdPort}`,
    `HostKey ${file("host")}`,
    `AuthorizedKeysFile ${file("user.pub")}`,
    `SetEnv PATH=${dirname(process.execPath)}:/usr/bin:/bin`,
    ...["PidFile none", "StrictModes no", "PasswordAuthentication no", "KbdInteractiveAuthentication no"],
    // With SendEnv below, this passes the token on if rulepf leaves it in ssh's environment.
    "AcceptEnv UCLOUD_* npm_config_registry npm_config_cafile NODE_EXTRA_CA_CERTS",
  ];
  writeFileSync(file("sshd_config"), settings.join("\n"));
  mkdirSync("/run/sshd", { recursive: true });
  const stopSshd = await daemon(["/usr/sbin/sshd", "-D", "-e", "-f", file("sshd_config")], (log) =>
    log.includes("listening"),
  );

  const configFor = (key: string) => {
    const lines = [`IdentityFile ${file(key)}`, `UserKnownHostsFile ${file("known_hosts")}`, "IdentitiesOnly yes"];
    lines.push(
      "IdentityAgent none",
      "StrictHostKeyChecking accept-new",
      "BatchMode yes",
      "LogLevel ERROR",
      "SendEnv *",
    );
    writeFileSync(file(`${key}.config`), lines.join("\n"));
    return file(`${key}.config`);
  };

  const sockets = new Set<Socket>();
  const relay = createServer((near) => {
    if (!sshd.isListening) return near.destroy();
    const far = connect(sshdPort, "127.0.0.1");
    near.pipe(far).pipe(near);
    for (const socket of [near, far]) sockets.add(socket.on("error", () => {}));
  }).listen(0, "127.0.0.1");
  await once(relay, "listening");

  const sshd = {
    port: (relay.address() as AddressInfo).port,
    isListening: true,
    config: configFor("user"),
    configWithUnknownKey: configFor("stranger"),
    knownHosts: file("known_hosts"),
    cut() {
      for (const socket of sockets) socket.destroy();
    },
    async stop() {
      sshd.cut();
      relay.close();
      await stopSshd();
    },
  };
  return sshd;
}

export type Sshd = Awaited<ReturnType<typeof startSshd>>;
