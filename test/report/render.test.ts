import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DENSITY_AXIS } from "../../src/findings/charts/axes.ts";
import { chart } from "../../src/findings/charts/chart.ts";
import { density } from "../../src/findings/charts/distributions.ts";
import { bars, dots, intervals, labels, line, tiles } from "../../src/findings/charts/layers.ts";
import { renderPage, withName } from "../../src/report/page.ts";
import { renderFindings } from "../../src/report/render.ts";

const SETTINGS = { width_mm: 170, font: "sans", font_size: 8, dpi: 100, formats: ["svg", "png", "pdf"] };
const HOSTILE = `<script>alert("1.23456 id='x'")</script>`;
const numbers = { title: "Number" };
const people = { title: "Participant", categories: [HOSTILE, "b"] };
const figure = (panels) => ({ name: "f", caption: "", chart: chart(panels) });
const filesOf = async (panels, settings = {}) =>
  (await renderFindings({ figures: [figure(panels)] }, { ...SETTINGS, ...settings })).files;
const CURVE = {
  x: { ...numbers, domain: [0, 1] },
  y: numbers,
  layers: [
    line([
      { x: 0, y: 1 },
      { x: 2, y: 2 },
    ]),
  ],
};

describe("a figure", () => {
  test.each([170, 85])("is %i mm wide in every format, with labels of the size asked for", async (width_mm) => {
    const files = await filesOf([CURVE, CURVE, CURVE], { width_mm, font_size: 9 });
    const points = (width_mm * 72) / 25.4;
    const [, printed, drawn] = /width="([\d.]+)mm".*?viewBox="0 0 ([\d.]+)/.exec(files["figures/f.svg"]);
    expect(Number(printed)).toBe(width_mm);
    expect(drawn / points).toBeCloseTo(1, 1);
    expect(files["figures/f.svg"]).toContain('font-size="9px"');
    expect(files["figures/f.png"].readUInt32BE(16)).toBe(Math.round((width_mm / 25.4) * 100));
    expect(files["figures/f.png"].subarray(37, 54).toString("hex")).toBe("7048597300000f6100000f6101a83fa769");
    expect(Number(/MediaBox \[0 0 ([\d.]+)/.exec(files["figures/f.pdf"].toString("latin1"))[1])).toBeCloseTo(points, 2);
  });

  test("brings its own font to PNG and PDF", async () => {
    const [sans, serif] = [await filesOf(CURVE), await filesOf(CURVE, { font: "serif" })];
    expect(sans["figures/f.pdf"].toString("latin1")).toMatch(/FontName \/\w+\+Arimo/);
    expect(serif["figures/f.pdf"].toString("latin1")).toMatch(/FontName \/\w+\+Tinos/);
    const titled = (title) => filesOf({ ...CURVE, title }, { formats: ["png"] });
    expect((await titled("12"))["figures/f.png"].equals((await titled("21"))["figures/f.png"])).toBe(false);
  });

  test.each([
    [{ domain: [0, 0.12] }, "0 0.02 0.04 0.06 0.08 0.1 0.12"],
    [{ domain: [0, 0.02], format: "percent" }, "0% 0.5% 1% 1.5% 2%"],
    [{ domain: [1.02, 99], log: true }, "1 3 10 30 100"],
  ])("labels the ticks of %o in full", async (axis, expected) => {
    const x = { title: "", ...axis };
    const svg = (
      await filesOf(
        { x, y: { title: "", bare: true }, layers: [dots([{ x: x.domain[1], y: 0 }])] },
        { formats: ["svg"] },
      )
    )["figures/f.svg"];
    expect([...svg.matchAll(/>([^<]+)<\/text>/g)].map(([, text]) => text).join(" ")).toBe(expected);
  });

  test("gives each of many series a colour of its own", async () => {
    const points = Array.from({ length: 12 }, (_, x) => ({ x, y: x, series: `run ${x}` }));
    const svg = (await filesOf({ x: numbers, y: numbers, layers: [dots(points)] }, { formats: ["svg"] }))[
      "figures/f.svg"
    ];
    expect(new Set(/mark-symbol role-mark.*?<\/g>/.exec(svg)[0].match(/fill="[^"]+"/g)).size).toBe(12);
  });

  test("can be drawn with any names, at any size", async () => {
    const name = fc.oneof(
      fc.constantFrom("constructor", "__proto__", "if", "a.b", "\uffff", "w".repeat(300)),
      fc.string({ unit: "binary" }),
    );
    const size = fc.record({
      width_mm: fc.constantFrom(50, 300),
      font_size: fc.constantFrom(5, 24),
      dpi: fc.constant(20),
    });
    const draws = async (names, settings) => {
      const panels = names.map((title) => ({
        title,
        x: { title },
        y: { title, categories: names },
        layers: [
          dots(
            names.map((y, x) => ({ x, y, series: y })),
            { dodge: true },
          ),
        ],
      }));
      const svg = (await filesOf(panels, settings))["figures/f.svg"];
      expect(svg).not.toContain("NaN");
      expect(/mark-symbol role-mark.*?<\/g>/.exec(svg)[0].match(/<path/g)).toHaveLength(names.length);
    };
    const examples = [[["constructor", "__proto__", "\uffff"], { dpi: 20 }]];
    await fc.assert(fc.asyncProperty(fc.uniqueArray(name, { minLength: 1, maxLength: 3 }), size, draws), {
      seed: 1,
      numRuns: 15,
      examples,
      endOnFailure: true,
    });
  });

  test("can have a panel with nothing in it", async () => {
    const empty = { x: { ...numbers, log: true }, y: numbers, layers: [dots([])] };
    for (const panels of [[empty], [CURVE, empty]])
      expect((await filesOf(panels))["figures/f.svg"]).not.toContain("NaN");
  });

  test("shows a heat map's colour bar", async () => {
    const heat = { x: people, y: people, layers: [tiles([{ x: "b", y: "b", value: 0.5 }])] };
    const svg = (await filesOf(heat, { formats: ["svg"] }))["figures/f.svg"];
    expect(svg.match(/role-legend-gradient/g)).toHaveLength(1);
    expect(svg).toMatch(/fill="(rgb[^"]+)" stroke="\1"/);
  });

  test("has the same bytes whatever was drawn before it", async () => {
    expect(await filesOf(CURVE)).toEqual(await filesOf(CURVE));
  });

  test.each([
    [
      "dodged bars",
      {
        x: people,
        y: numbers,
        layers: [
          bars(
            [
              { x: "b", y: 1, series: "s" },
              { x: "b", y: 2, series: "t" },
            ],
            { dodge: true },
          ),
        ],
      },
      "rect",
      2,
    ],
    [
      "a histogram",
      { x: numbers, y: numbers, layers: [bars([1, 2, 1].map((y, x) => ({ x, x2: x + 1, y })))] },
      "rect",
      3,
    ],
    [
      "a heat map",
      {
        x: people,
        y: people,
        layers: [tiles([{ x: "b", y: "b", value: 0.5 }]), labels([{ x: "b", y: "b", text: "½" }])],
      },
      "rect",
      1,
    ],
    ["a density of equal draws", { x: numbers, y: DENSITY_AXIS, layers: density([1, 1, 1], numbers) }, "line", 1],
    [
      "a missing value",
      {
        x: numbers,
        y: numbers,
        layers: [
          dots([
            { x: 1, y: NaN },
            { x: 2, y: 2 },
          ]),
        ],
      },
      "symbol",
      1,
    ],
  ])("can be %s", async (_, panel, mark, count) => {
    const svg = (await filesOf(panel, { formats: ["svg"] }))["figures/f.svg"];
    expect(svg).not.toContain("NaN");
    expect(new RegExp(`mark-${mark} role-mark.*?</g>`).exec(svg)[0].match(/<path/g)).toHaveLength(count);
  });
});

test("users' text stays text on the page, and failures come first", async () => {
  const findings = {
    headlines: [HOSTILE],
    tables: [{ name: "t", title: HOSTILE, columns: [HOSTILE], rows: [[HOSTILE], ["<!--name-->"]] }],
    figures: [
      {
        ...figure({
          title: HOSTILE,
          x: numbers,
          y: people,
          layers: [intervals([{ y: HOSTILE, low: 0, high: 1, series: "a\u0001b" }])],
        }),
        caption: HOSTILE,
      },
    ],
  };
  const rendered = await renderFindings(findings, SETTINGS);
  const sections = ["pass", "fail"].map((verdict) => ({
    ...rendered,
    name: verdict,
    title: "Title",
    verdict: { verdict, message: HOSTILE },
  }));
  const page = withName(await renderPage({ sections, spec: HOSTILE }), `$&${HOSTILE}`);
  expect(page).not.toContain("<script");
  expect(rendered.files["figures/f.svg"]).toContain("1.23456");
  expect(page.match(/\$&#38;/g)).toHaveLength(2);
  expect(page.indexOf('href="#fail"')).toBeLessThan(page.indexOf('href="#pass"'));
  expect(page).not.toMatch(/(src|href)="(?!#)/);
});
