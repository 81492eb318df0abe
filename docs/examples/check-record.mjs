// Checks the chain, the texts and the deal of a JSON record, and a signed receipt against it.
// Usage: node check-record.mjs game.json [receipt.txt [KEY]]
import assert from "node:assert/strict";
import { createHash, createHmac, createPublicKey, verify } from "node:crypto";
import { readFileSync } from "node:fs";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");

function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  return `{${Object.keys(value).sort().map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}

function stream(seed, label) {
  let block = 0;
  const words = [];
  return function below(n) {
    for (;;) {
      if (!words.length) {
        const bytes = createHmac("sha256", seed.normalize("NFC")).update(`${label}/${block++}`).digest();
        for (let at = 0; at < 32; at += 4) words.push(bytes.readUInt32BE(at));
      }
      const word = words.shift();
      if (word < 2 ** 32 - (2 ** 32 % n)) return word % n;
    }
  };
}

function shuffle({ cards, buried }, below) {
  const order = [...cards].sort();
  for (let i = order.length - 1; i > 0; i--) {
    const j = below(i + 1);
    [order[i], order[j]] = [order[j], order[i]];
  }
  if (buried) order.splice(buried.start + below(buried.count), 0, buried.card);
  return order;
}

// The lines of a signed note, or undefined unless this key signed them.
function openNote(note, key) {
  const [, name, id, encoded] = key.match(/^([^+]+)\+([0-9a-f]{8})\+(.+)$/);
  const typed = Buffer.from(encoded, "base64");
  assert.equal(sha256(Buffer.concat([Buffer.from(`${name}\n`), typed])).slice(0, 8), id, "the key is miscopied");
  const x = typed.subarray(1).toString("base64url");
  const publicKey = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });
  const lines = note.trim().split(/\r?\n/);
  const text = lines.slice(0, lines.lastIndexOf(""));
  const signatures = lines
    .slice(text.length + 1)
    .filter((line) => line.startsWith(`— ${name} `))
    .map((line) => Buffer.from(line.split(" ")[2], "base64"))
    .filter((bytes) => bytes.subarray(0, 4).toString("hex") === id);
  const fits = (bytes) => verify(null, Buffer.from(`${text.join("\n")}\n`), publicKey, bytes.subarray(4));
  return signatures.length && signatures.every(fits) ? text : undefined;
}

const { entries, texts = {} } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const { seed, salt, commitment } = entries[0].events[0];
if (seed) assert.equal(sha256(`${salt}:${seed}`), commitment);

let previous = "";
const countsAfter = {};
const { cut, seats } = entries[0].events[0];
const cuts = new Map();
let [dealt, settled] = [false, 1];

function dealSeed() {
  if (!cut) return seed;
  const lines = ["cut", ...seats.map((seat) => cuts.get(seat) ?? "")].join("\n");
  return createHmac("sha256", seed.normalize("NFC")).update(lines.normalize("NFC")).digest("hex");
}

for (const { hash, ...entry } of entries) {
  const events = entry.events.map(({ seed, salt, order, ...rest }) => rest);
  assert.equal(sha256(previous + canonical({ ...entry, events })), hash, `entry ${entry.seq}`);
  previous = hash;
  for (const [field, { salt, text }] of Object.entries(texts[entry.seq] ?? {}))
    assert.equal(sha256(canonical([salt, field, text])), entry.bound?.[field], `a text of entry ${entry.seq}`);
  // A table game has no seed, and a sealed record does not show it yet.
  if (!seed) continue;

  const counts = (countsAfter[entry.seq] = { ...countsAfter[entry.parent] });
  const next = (name) => stream(dealSeed(), `${name}/${(counts[name] = (counts[name] ?? -1) + 1)}`);
  assert(!(entry.head < settled), `entry ${entry.seq} takes back what the deal rests on`);
  for (const event of entry.events) {
    if (event.type === "deck-cut") {
      assert(!dealt && !cuts.has(event.seat), `entry ${entry.seq} cuts twice, or after the deal`);
      cuts.set(event.seat, event.words);
      settled = entry.seq;
    }
    if (cut && !dealt && event.type === "shuffled") [dealt, settled] = [true, entry.seq];
    if (event.type === "shuffled") assert.deepEqual(shuffle(event, next(`shuffle/${event.deck}`)), event.order);
    if (event.type === "rolled") {
      const below = next("roll");
      assert.deepEqual(event.dice.map(() => 1 + below(6)), event.dice);
    }
  }
}
console.log(`${entries.length} entries: ${seed ? "the chain and the deal hold" : "the chain is whole, and the deal is unchecked"}`);

const [receipt, key = entries[0].events[0].key] = process.argv.slice(3);
if (receipt) {
  assert.ok(key, "this record pins no key, so give the host's");
  const lines = openNote(readFileSync(receipt, "utf8"), key);
  const [log, version, hash] = lines ?? assert.fail(`the receipt is forged, unless its host's key is not ${key}`);
  assert.equal(log, `tablescribe/${entries[0].events[0].game}`, "the receipt is for another game");
  assert.equal(entries[version - 1]?.hash, hash, "the receipt is true, and is contradicted by the record");
  console.log(`The receipt for entry ${version} holds`);
}
