// Lines out of messages that may hold compressed frames. proto/REFERENCE.md has the format.

const GOES_ON = 1;
const FRESH = 2;
const HEADER_BYTES = 5;
const LONGEST_LINE = 32 * 1024;
const FLUSH_ENDING = [0, 0, 255, 255];
const NEWLINE = 10;

/** @type {new (format: string) => GenericTransformStream} */
const Inflater = Reflect.get(window, "DecompressionStream");
const decoder = new TextDecoder();

export class Decompressor {
  constructor() {
    /** @type {{writer: WritableStreamDefaultWriter, reader: ReadableStreamDefaultReader} | null} */
    this.stream = null;
  }

  /** @param {Uint8Array} bytes @param {number} size of the line in them @param {boolean} fresh */
  async inflate(bytes, size, fresh) {
    if (fresh) {
      const { readable, writable } = new Inflater("deflate-raw");
      this.stream = { writer: writable.getWriter(), reader: readable.getReader() };
    }
    if (!this.stream || size > LONGEST_LINE) throw new Error("a damaged block");
    // A failure shows in the reading.
    this.stream.writer.write(Uint8Array.of(...bytes, ...FLUSH_ENDING)).catch(() => {});
    const line = new Uint8Array(size);
    for (let filled = 0; filled < size; ) {
      const { value } = await this.stream.reader.read();
      line.set(value, filled);
      filled += value.length;
    }
    return decoder.decode(line);
  }

  /**
   * It throws if the message is damaged. Each call must wait for the one before.
   * @param {string | ArrayBuffer} message
   */
  async lines(message) {
    if (typeof message === "string") return message.split("\n").filter(Boolean);
    const [bytes, numbers] = [new Uint8Array(message), new DataView(message)];
    const lines = [];
    for (let at = 0, end = 0; at < bytes.length; at = end) {
      if (bytes[at] === GOES_ON || bytes[at] === FRESH) {
        end = at + HEADER_BYTES + numbers.getUint16(at + 1);
        const block = bytes.subarray(at + HEADER_BYTES, end);
        lines.push(await this.inflate(block, numbers.getUint16(at + 3), bytes[at] === FRESH));
      } else {
        end = bytes.indexOf(NEWLINE, at) + 1 || bytes.length;
        lines.push(decoder.decode(bytes.subarray(at, end)));
      }
    }
    return lines;
  }
}
