// The outbox against a model of the server, over a network that does its worst. LIB is the folder of outbox.js.
import assert from "node:assert/strict";
import fc from "fast-check";

const { Outbox } = await import(`${process.env.LIB}/outbox.js`);
const settle = () => new Promise(setImmediate);
class NoAnswer extends Error {}

/** Refuses any move during a hold, and otherwise one that begins with "bad" unless it stood. */
class Server {
  version = 1;
  moved = 1;
  held = false;
  line = [];
  news = [];

  write(step) {
    if (step.version < this.moved) return {};
    if (step.kind === "undo") {
      if (this.held) return { refusal: {} };
      this.line = this.line.filter(({ seq }) => seq <= step.to);
      this.#add({ kind: "undo", to: step.to });
      return {};
    }
    for (const { id, text, stood } of step.moves) {
      if (this.news.some((item) => item.id === id)) continue;
      if (this.held) return { refusal: { id } };
      if (text.startsWith("bad") && !stood) return { refusal: { id, rule: {} } };
      this.line.push(this.#add({ kind: "move", id, text, to: this.line.at(-1)?.seq ?? 1 }));
    }
    return {};
  }

  look(after) {
    const news = this.news.filter(({ seq }) => seq > after);
    return structuredClone({ version: this.version, line: this.line, news });
  }

  #add(item) {
    this.moved = ++this.version;
    this.news.push({ ...item, seq: this.version });
    return this.news.at(-1);
  }
}

class World {
  server = new Server();
  storage = "{}";
  /** Requests that await an answer, and copies of writes that are still on their way though nobody waits for them. */
  open = [];
  late = [];
  /** What was entered and not taken back: in the order of play, and in the order of entry. */
  wanted = [];
  entered = [];
  count = 0;

  reload() {
    this.late.push(...this.open.splice(0).map(({ serve }) => serve));
    const request = (serve) => new Promise((resolve, reject) => this.open.push({ serve, resolve, reject }));
    this.outbox = new Outbox(
      { load: () => JSON.parse(this.storage), save: (queue) => (this.storage = JSON.stringify(queue)) },
      {
        send: (step) => request(() => this.server.write(step)),
        look: (after) => request(() => this.server.look(after)),
      },
    );
  }

  enter(kind) {
    const text = `${kind} ${++this.count}`;
    const refused = this.outbox.refusal?.rule && this.#refused();
    this.outbox.add(text, refused?.id);
    this.wanted.splice(refused ? this.wanted.indexOf(refused.text) : Infinity, 0, text);
    this.entered.push(text);
  }

  undo() {
    const named = this.outbox.last?.text;
    assert.equal(named, this.entered.at(-1), "Undo names the last entry");
    this.outbox.takeBack();
    this.#forget(named);
  }

  discard() {
    const refused = this.#refused();
    if (!refused) return;
    this.outbox.discard(refused.id);
    this.#forget(refused.text);
  }

  letStand() {
    const refused = this.#refused();
    if (refused) this.outbox.change(refused.id, { stood: true });
  }

  hold(held = !this.server.held) {
    this.server.held = held;
    this.server.version++;
  }

  async answer() {
    const request = this.open.shift();
    request?.resolve(request.serve());
    await settle();
  }

  /** The server acts now, and its answer is a long time coming. */
  slowAnswer() {
    const [request] = this.open;
    const answer = request?.serve();
    if (request) request.serve = () => answer;
  }

  async answerAll() {
    for (let turns = 0; this.open.length; turns++) {
      assert.ok(turns < 200, "the outbox comes to rest");
      await this.answer();
    }
  }

  loseRequest() {
    this.open.shift()?.reject(new NoAnswer());
  }

  loseAnswer() {
    this.open[0]?.serve();
    this.loseRequest();
  }

  hang() {
    if (this.open.length) this.late.push(this.open[0].serve);
    this.loseRequest();
  }

  arriveLate() {
    this.late.shift()?.();
  }

  async flush() {
    await settle();
    this.outbox.flush().catch((error) => assert.ok(error instanceof NoAnswer, error));
    await settle();
  }

  /** What the console shows: the record as last seen, less the undos that wait, and then the moves that wait. */
  get shown() {
    const { line, undo, moves, stuck, movedOn } = this.outbox.queue;
    assert.deepEqual([stuck, movedOn], [[], null], "a lone phone is never asked about its own moves");
    return [...line.filter(({ seq }) => !undo || seq <= undo.to), ...moves].map(({ text }) => text);
  }

  #refused() {
    return this.outbox.moves.find(({ id }) => id === this.outbox.refusal?.id);
  }

  #forget(text) {
    this.wanted = this.wanted.filter((other) => other !== text);
    this.entered = this.entered.filter((other) => other !== text);
  }
}

const weights = {
  "enter good": 5,
  "enter bad": 2,
  undo: 4,
  discard: 1,
  letStand: 1,
  hold: 1,
  reload: 1,
  answer: 8,
  answerAll: 3,
  slowAnswer: 1,
  loseRequest: 1,
  loseAnswer: 2,
  hang: 2,
  arriveLate: 2,
};
const happening = fc.oneof(
  ...Object.entries(weights).map(([name, weight]) => ({ weight, arbitrary: fc.constant(name) })),
);

async function nothingIsLostOrDoubled(happenings) {
  const world = new World();
  world.reload();
  await world.flush();
  await world.answerAll();
  for (const [name, argument] of happenings.map((one) => one.split(" "))) {
    await world[name](argument);
    await world.flush();
    assert.deepEqual(world.shown, world.wanted);
  }
  world.hold(false);
  do {
    world.letStand();
    world.arriveLate();
    await world.answerAll();
    await world.flush();
    await world.answerAll();
  } while (world.outbox.refusal || world.late.length);
  assert.deepEqual(
    world.server.line.map(({ text }) => text),
    world.wanted,
  );
  assert.deepEqual([world.outbox.moves, world.outbox.takingBack], [[], []]);
}

await fc.assert(fc.asyncProperty(fc.array(happening, { maxLength: 60, size: "max" }), nothingIsLostOrDoubled), {
  seed: 15,
  numRuns: Number(process.env.RUNS ?? 500),
});
