import { expect, test } from "vitest";
import { times } from "../../src/common/lists.ts";
import { csvText } from "../../src/data/csv-text.ts";
import { dataTable } from "../../src/data/data-table.ts";
import { ABSENT } from "../../src/experiment/data-set.ts";
import { loadRuns } from "../../src/spec/load.ts";
import { randomStream } from "../../src/stats/random.ts";
import { encoded } from "../support/encoded.ts";
import { project } from "../support/project.ts";

test.each(["static", "contingent_shift", "drift"])(
  "under %s, a network gets the same inputs from a file as from the simulator, and can tell a miss from a response",
  async (type) => {
    const { path, write } = project({
      "spec.yaml": `model: { type: rule_filter }\ntask: { order: shuffled, missed_rate: 0.2 }\nscenario: { type: ${type} }`,
    });
    const files = [path("spec.yaml")];
    const { model, experiment, prior } = (await loadRuns({ files }))[0].workflow.study;
    const random = randomStream(1, type);
    const simulated = times(5, (i) => ({
      id: String(i),
      data: model.simulate(prior.draw(random), experiment.drawDesign(random), random),
    }));
    write("people.csv", csvText(dataTable(simulated)));
    const [{ read }] = await loadRuns({ files, set: [`data.file=${path("people.csv")}`] });
    const { data: gappy } = read.participants.find(({ data }) => data.response.includes(ABSENT));

    for (const encoding of [model.features("narrow"), model.features("broad"), experiment.sequence()]) {
      const inputsOf = (people) => people.map(({ data }) => encoded(encoding, data));
      expect(inputsOf(read.participants)).toEqual(inputsOf(simulated));
      for (const answer of [0, 1]) {
        const response = gappy.response.with(gappy.response.indexOf(ABSENT), answer);
        expect(encoded(encoding, { ...gappy, response })).not.toEqual(encoded(encoding, gappy));
      }
    }
  },
);
