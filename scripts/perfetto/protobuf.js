// As much of protobuf's wire format as the trace processor's RPC uses.

const VARINT = 0;
const LENGTH_DELIMITED = 2;

/**
 * @param {number} number
 * @param {number | Uint8Array} value
 * @returns {Buffer}
 */
export function field(number, value) {
  return typeof value === "number"
    ? Buffer.concat([varint((number << 3) | VARINT), varint(value)])
    : Buffer.concat([varint((number << 3) | LENGTH_DELIMITED), varint(value.length), value]);
}

/**
 * The content of each length-delimited field with this number.
 * @param {Buffer} message
 * @param {number} number
 * @returns {Buffer[]}
 */
export function contents(message, number) {
  const found = [];
  const reader = new Reader(message);
  while (reader.hasMore()) {
    const key = Number(reader.varint());
    const value = Number(reader.varint());
    if ((key & 7) === LENGTH_DELIMITED) {
      const content = reader.bytes(value);
      if (key >> 3 === number) found.push(content);
    } else if ((key & 7) !== VARINT) {
      throw new Error(`unexpected wire type ${key & 7}`);
    }
  }
  return found;
}

/** Reads values from a buffer, front to back. */
export class Reader {
  /** @param {Buffer} buffer */
  constructor(buffer) {
    this.buffer = buffer;
    this.position = 0;
  }

  hasMore() {
    return this.position < this.buffer.length;
  }

  varint() {
    let value = 0n;
    for (let shift = 0n; ; shift += 7n) {
      const byte = this.buffer.readUInt8(this.position++);
      value |= BigInt(byte & 0x7f) << shift;
      if (byte < 0x80) return BigInt.asIntN(64, value);
    }
  }

  /** @param {number} length */
  bytes(length) {
    this.position += length;
    return this.buffer.subarray(this.position - length, this.position);
  }
}

/** @param {number} value */
function varint(value) {
  const bytes = [];
  for (; value >= 0x80; value >>>= 7) bytes.push(value | 0x80);
  return Buffer.from([...bytes, value]);
}
