import { type Static, Type } from "@sinclair/typebox";
import { section } from "../../common/schema.ts";

export const AUDIT_SETTINGS = section(
  "The network's answers for a data file are tested against an exact method, and replaced where they are far off.",
  {
    participants: Type.Integer({
      description:
        "How many are tested, the riskiest first. While many prove far off, as many again follow. 0 is none.",
      minimum: 0,
      default: 6,
    }),
    max_participants: Type.Integer({
      description: "The most that are tested. If many of those were far off, everyone untested is flagged.",
      minimum: 1,
      default: 48,
    }),
  },
);

export type AuditSettings = Static<typeof AUDIT_SETTINGS>;
