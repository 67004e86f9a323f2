import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { fromBytes, toBytes } from "../../engine/bytes.ts";

const MORE = "rulepf+";
const LAST = "rulepf.";
const PIECE_BYTES = 2 ** 20;

/** Messages over a pair of streams, as marked lines, so that whatever a login script prints is passed over. */
export class Channel<Incoming, Outgoing> {
  private readonly lines: AsyncIterator<string>;
  private readonly output: Writable;

  constructor(input: Readable, output: Writable) {
    this.lines = createInterface({ input })[Symbol.asyncIterator]();
    this.output = output;
  }

  /** Never rejects: a closed channel shows in `receive`. */
  async send(message: Outgoing): Promise<void> {
    const bytes = toBytes(message);
    for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
      const end = start + PIECE_BYTES;
      const line = `\n${end < bytes.length ? MORE : LAST}${bytes.toString("base64", start, end)}\n`;
      await new Promise((resolve) => this.output.write(line, resolve));
    }
  }

  /** Undefined once the other side has gone. */
  async receive(): Promise<Incoming | undefined> {
    const pieces: Buffer[] = [];
    for (let line = await this.lines.next(); !line.done; line = await this.lines.next()) {
      const mark = line.value.slice(0, LAST.length);
      if (mark === MORE || mark === LAST) pieces.push(Buffer.from(line.value.slice(mark.length), "base64"));
      if (mark === LAST) return whole(pieces);
    }
    return undefined;
  }
}

/** A connection may be cut in the middle of a line. */
function whole<Message>(pieces: Buffer[]): Message | undefined {
  try {
    return fromBytes<Message>(Buffer.concat(pieces));
  } catch {
    return undefined;
  }
}
