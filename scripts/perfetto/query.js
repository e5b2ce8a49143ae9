// Loads a trace into Perfetto's trace processor, which scripts/perfetto/fetch provides.
// Usage: node scripts/perfetto/query.js TRACE SQL...
// Prints one line for each query: its rows as JSON, with each cell as text or null.

import { createReadStream, readFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInThisContext } from "node:vm";
import { contents, field, Reader } from "./protobuf.js";

const ENGINE = new URL("../../.build/perfetto/", import.meta.url);

// Field numbers and values of Perfetto's trace_processor.proto.
const STREAM_MESSAGE = 1;
const RPC = { seq: 1, method: 2, append: 101, query: 103, appendResult: 201, queryResult: 203 };
const METHOD = { append: 1, finish: 2, query: 3 };
const QUERY_SQL = 1;
const RESULT = { columnNames: 1, error: 2, batches: 3 };
const BATCH = { types: 1, varints: 2, doubles: 3, strings: 5 };
const CELL = { varint: 2, double: 3, string: 4 };

/** @typedef {(method: number, ...fields: Buffer[]) => Buffer[]} Engine gives a call's replies */
/** @typedef {string | null} Cell */

/** The engine is written for a browser's worker, and loads its WebAssembly by XMLHttpRequest. */
class FileRequest {
  url = "";
  response = new ArrayBuffer(0);

  /** @type {(method: string, url: string) => void} */
  open = (_method, url) => {
    this.url = url;
  };

  send() {
    this.response = new Uint8Array(readFileSync(new URL(basename(this.url), ENGINE))).buffer;
  }
}

/** @returns {Promise<Engine>} */
async function startEngine() {
  /** @typedef {{ onmessage(event: { data: unknown }): void }} Receiver */
  // Compiling all of the engine ahead takes longer than a small trace does.
  setFlagsFromString("--wasm-lazy-compilation");
  setFlagsFromString("--no-wasm-tier-up");
  const worker = Object.assign(globalThis, {
    self: globalThis,
    importScripts() {},
    location: { href: ENGINE.href },
    XMLHttpRequest: FileRequest,
  });
  runInThisContext(readFileSync(new URL("engine_bundle.js", ENGINE), "utf8"));
  await setTimeout(0);
  /** @type {Buffer[]} */
  const received = [];
  /** @type {Receiver & { postMessage(bytes: Uint8Array): void }} */
  const port = { onmessage() {}, postMessage: (bytes) => received.push(Buffer.from(bytes)) };
  /** @type {Receiver} */ (/** @type {unknown} */ (worker)).onmessage({ data: port });
  let seq = 0;
  return (method, ...fields) => {
    const request = Buffer.concat([field(RPC.seq, seq++), field(RPC.method, method), ...fields]);
    port.onmessage({ data: new Uint8Array(field(STREAM_MESSAGE, request)) });
    return contents(Buffer.concat(received.splice(0)), STREAM_MESSAGE);
  };
}

/**
 * The results among the replies. Throws if one reports an error.
 * @param {Buffer[]} replies
 * @param {number} number
 */
function results(replies, number) {
  const found = replies.flatMap((reply) => contents(reply, number));
  const error = Buffer.concat(found.flatMap((result) => contents(result, RESULT.error)));
  if (error.length > 0) throw new Error(error.toString());
  return found;
}

/**
 * @param {Buffer} batch
 * @returns {Cell[]}
 */
function cells(batch) {
  const packed = (/** @type {number} */ number) => Buffer.concat(contents(batch, number));
  const varints = new Reader(packed(BATCH.varints));
  const doubles = new Reader(packed(BATCH.doubles));
  const strings = packed(BATCH.strings).toString().split("\0").values();
  return [...packed(BATCH.types)].map((type) => {
    if (type === CELL.varint) return String(varints.varint());
    if (type === CELL.double) return String(doubles.bytes(8).readDoubleLE());
    return type === CELL.string ? (strings.next().value ?? "") : null;
  });
}

/**
 * @param {Engine} engine
 * @param {string} sql
 * @returns {Cell[][]}
 */
function query(engine, sql) {
  const replies = engine(METHOD.query, field(RPC.query, field(QUERY_SQL, Buffer.from(sql))));
  const result = Buffer.concat(results(replies, RPC.queryResult));
  const width = contents(result, RESULT.columnNames).length;
  const all = contents(result, RESULT.batches).flatMap(cells);
  return Array.from({ length: all.length / width }, (_, row) =>
    all.slice(row * width, (row + 1) * width),
  );
}

const [trace, ...queries] = process.argv.slice(2);
if (queries.length === 0) {
  console.error("usage: node scripts/perfetto/query.js TRACE SQL...");
  process.exit(2);
}
// The engine logs through the console, and standard output is for results.
console.log = console.error;
const engine = await startEngine();
for await (const chunk of createReadStream(trace, { highWaterMark: 1 << 20 })) {
  results(engine(METHOD.append, field(RPC.append, chunk)), RPC.appendResult);
}
engine(METHOD.finish);
for (const sql of queries) {
  process.stdout.write(`${JSON.stringify(query(engine, sql))}\n`);
}
