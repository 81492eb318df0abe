// Checks the chain and the deal of an unsealed JSON record. Usage: node check-record.mjs game.json
import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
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

const { entries } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const { seed, salt, commitment } = entries[0].events[0];
assert.equal(sha256(`${salt}:${seed}`), commitment);

let previous = "";
const countsAfter = {};
for (const { hash, ...entry } of entries) {
  const events = entry.events.map(({ seed, salt, order, ...rest }) => rest);
  assert.equal(sha256(previous + canonical({ ...entry, events })), hash, `entry ${entry.seq}`);
  previous = hash;

  const counts = (countsAfter[entry.seq] = { ...countsAfter[entry.parent] });
  const next = (name) => stream(seed, `${name}/${(counts[name] = (counts[name] ?? -1) + 1)}`);
  for (const event of entry.events) {
    if (event.type === "shuffled") assert.deepEqual(shuffle(event, next(`shuffle/${event.deck}`)), event.order);
    if (event.type === "rolled") {
      const below = next("roll");
      assert.deepEqual(event.dice.map(() => 1 + below(6)), event.dice);
    }
  }
}
console.log(`${entries.length} entries: the chain and the deal hold`);
