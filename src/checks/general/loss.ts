import { withCommas } from "../../common/words.ts";
import type { Lazy } from "../../engine/task.ts";
import { chart } from "../../findings/charts/chart.ts";
import { dots, type Layer, line, reference } from "../../findings/charts/layers.ts";
import type { Figure, Verdict } from "../../findings/findings.ts";
import type { History, TrainedNetwork } from "../../networks/trained.ts";
import { defineCheck, type Judged } from "../check.ts";

type Training = Pick<TrainedNetwork, "history" | "keptStep" | "mode">;

export const loss = defineCheck<{ trained: Training }>(import.meta.url, {
  name: "loss",
  title: "Training",
  quick: true,
  inapplicable: ({ method }) =>
    method.train ? undefined : `needs a network, and inference.method ${method.name} trains none`,
  input: (workflow) => ({ trained: workflow.fitting().trained as Lazy<Training> }),
  run: ({ trained }) => runLoss(trained),
});

export function runLoss(training: Training): Judged {
  const { history } = training;
  const rows = history.step.map((step, at) => [step, history.loss[at], history.val_loss[at]]);
  return {
    verdict: checkLoss(training),
    tables: [{ name: "loss", columns: ["step", "loss", "val_loss"], rows }],
    figures: [lossFigure(training)],
    files: { "history.json": `${JSON.stringify(history)}\n` },
  };
}

/** The smallest change in the loss that matters to a posterior. */
const NOTABLE = 0.05;

function checkLoss({ history: { step, val_loss: held }, keptStep, mode }: Training): Verdict {
  const [first, best, last, kept] = [held[0], Math.min(...held), held[held.length - 1], held[step.indexOf(keptStep)]];
  const shown = (value: number): string => value.toFixed(2);
  if (!(kept <= first + 2 * NOTABLE)) {
    const message = `Training made the network worse, as its loss on held-out data rose from ${shown(first)} to ${shown(kept)}; lower training.learning_rate.`;
    return { verdict: "fail", message };
  }
  if (last > best + NOTABLE) {
    const rise = `the loss on held-out data rose from ${shown(best)} at step ${withCommas(step[held.indexOf(best)])} to ${shown(last)}`;
    const message =
      mode === "offline"
        ? `The network began to memorise its training data, as ${rise}, so the earlier weights were kept; raise training.simulations.`
        : `Training was unsteady, as ${rise}; lower training.learning_rate.`;
    return { verdict: "warn", message };
  }
  // The last steps always look level, because the learning rate falls to zero, so the whole second half counts.
  const lateFall = held[Math.floor((held.length - 1) / 2)] - last;
  if (held.length < 4 || lateFall > 2 * NOTABLE) {
    const message =
      "The loss had not levelled off when training ended; raise training.simulations for a more accurate network.";
    return { verdict: "warn", message };
  }
  return {
    verdict: "pass",
    message: `The loss on held-out data levelled off at ${shown(last)}, with no sign of overfitting.`,
  };
}

function lossFigure({ history, keptStep }: Training): Figure {
  const curve = (key: keyof History, series: string): Layer => {
    const points = history.step.map((x, at) => ({ x, y: history[key][at] }));
    return points.length > 1 ? line(points, { series }) : dots(points, { series });
  };
  const stoppedEarly = keptStep !== history.step.at(-1);
  return {
    name: "loss",
    caption: `The network's error as it trains; lower is better. Both curves should fall and level off. A steady gap between them is the luck of the held-out sample, and a growing one is overfitting.${stoppedEarly ? " The dashed line marks the weights that were kept." : ""}`,
    chart: chart({
      x: { title: "Training step", format: "integer", domain: [0, Math.max(...history.step)] },
      y: { title: "Loss" },
      layers: [
        curve("loss", "Training data"),
        curve("val_loss", "Held-out data"),
        ...(stoppedEarly ? [reference({ x: keptStep })] : []),
      ],
    }),
  };
}
