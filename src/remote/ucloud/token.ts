import { InputError } from "../../common/errors.ts";

// Taken out of the environment as this module loads, so that no program that rulepf starts can pass it on.
const token = process.env.UCLOUD_TOKEN?.trim();
delete process.env.UCLOUD_TOKEN;

export function requireToken(): string {
  if (token && /^[!-~]+$/.test(token)) return token;
  const fault = token ? "holds spaces or odd characters" : "is not set";
  throw new InputError(
    `UCLOUD_TOKEN ${fault}. Create an API token on UCloud and put it in that environment variable. Without one, use rulepf bundle.`,
  );
}
