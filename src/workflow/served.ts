import { InputError } from "../common/errors.ts";
import { capitalised, countOf } from "../common/words.ts";
import type { Participant } from "../experiment/data-set.ts";
import type { Experiment } from "../experiment/experiment.ts";
import { named, nameParticipant, unitOf } from "../experiment/naming.ts";

const NAMED = 5;

/** A network has no idea that it is being asked about something it never saw, so it must not be asked. */
export function requireServed(participants: Participant[], experiment: Experiment, advice: string): void {
  const outsiders = participants.flatMap((participant) => {
    const difference = experiment.outside(participant.data);
    return difference ? [`  ${capitalised(nameParticipant(named(participant)))} ${difference}.`] : [];
  });
  if (outsiders.length === 0) return;
  const heading = `The network's training does not cover ${countOf(outsiders.length, unitOf(named(participants[0])))}:`;
  const rest = outsiders.length > NAMED ? [`  … and ${outsiders.length - NAMED} more.`] : [];
  throw new InputError([heading, ...outsiders.slice(0, NAMED), ...rest, advice].join("\n"));
}
