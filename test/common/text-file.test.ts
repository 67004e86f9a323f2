import { expect, test } from "vitest";
import { readTextFile } from "../../src/common/text-file.ts";
import { project } from "../support/project.ts";

const TEXT = "Zoë – 5 €\nend\n";
const read = (content) => readTextFile(project({ file: content }).path("file"), { maxBytes: 100 });

test.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a BOM", Buffer.from(`\ufeff${TEXT}`)],
  ["UTF-16LE", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["UTF-16BE", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
  ["Windows-1252", Buffer.from("Zo\xeb \x96 5 \x80\nend\n", "latin1")],
  ["CRLF", TEXT.replaceAll("\n", "\r\n")],
  ["CR", TEXT.replaceAll("\n", "\r")],
])("reads %s", (_, content) => expect(read(content)).toBe(TEXT));

test("refuses what is missing, a folder, too large or no text", () => {
  const { dir, path } = project();
  expect(() => readTextFile(path("none"), { maxBytes: 1 })).toThrow(/none: there is no such file/);
  expect(() => readTextFile(dir, { maxBytes: 1 })).toThrow(/a folder/);
  expect(() => read("x".repeat(101))).toThrow(/the limit is/);
  expect(() => read("PK\x03\x04\0\0")).toThrow(/not plain text.*as CSV/);
});
