// The public API, and the tokens that this browser has been given.

export const stored = (key, otherwise) => JSON.parse(localStorage.getItem(key)) ?? otherwise;
export const store = (key, value) => localStorage.setItem(key, JSON.stringify(value));

const parts = (token) => token.match(/^([a-z0-9-]+)\.([a-z0-9]+)\.\d+\.[0-9a-f]{40}$/) ?? [token, "", "admin"];
export const scopeOf = (token) => parts(token)[1];
export const holderOf = (token) => parts(token)[2];
export const tokens = () => stored("tokens", []);
export const adminKey = () => tokens().find((token) => !scopeOf(token));
export const signOut = (token) =>
  store(
    "tokens",
    tokens().filter((other) => other !== token),
  );
const alike = (one, other) => scopeOf(one) === scopeOf(other) && holderOf(one) === holderOf(other);
export const signIn = (token) => store("tokens", [token, ...tokens().filter((other) => !alike(token, other))]);
export const linkWith = (path, token) => `${location.origin}/#${path}?token=${encodeURIComponent(token)}`;

const offline = () => Object.assign(new Error("The server cannot be reached."), { status: 0 });

export class Client {
  constructor(token, base = "/v1") {
    Object.assign(this, { token, base });
  }

  async send(path, { headers, ...rest } = {}) {
    const signed = { ...headers, ...(this.token && { Authorization: `Bearer ${this.token}` }) };
    const answer = await fetch(this.base + path, { headers: signed, ...rest }).catch((error) => {
      throw error.name === "AbortError" ? error : offline();
    });
    if (answer.ok) return answer;
    const problem = await answer.json().catch(() => ({ detail: `The server answered ${answer.status}.` }));
    throw Object.assign(new Error(problem.detail), problem, { status: answer.status });
  }

  async json(path, options) {
    const answer = await this.send(path, options);
    return answer.json().catch(() => Promise.reject(offline()));
  }

  get = (path = "") => this.json(path);

  post(path, body = {}, { method = "POST", signal } = {}) {
    const file = body instanceof Blob;
    return this.json(path, {
      method,
      signal,
      body: file ? body : JSON.stringify(body),
      headers: file ? {} : { "Content-Type": "application/json" },
    });
  }

  async download(path) {
    const answer = await this.send(path);
    const link = document.createElement("a");
    link.download = answer.headers.get("Content-Disposition").split('"')[1];
    link.href = URL.createObjectURL(await answer.blob());
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  /** Hand each lot of new entries to `take`, reconnecting until `signal` ends it. EventSource cannot send a header. */
  async watch(query, signal, take, last = 0) {
    while (!signal.aborted) {
      // A browser has six connections to a server for all its tabs, so one that is out of sight gives its own up.
      const turn = new AbortController();
      const changed = new Promise((resolve) =>
        document.addEventListener("visibilitychange", resolve, { signal: turn.signal }),
      );
      for (const [source, name] of [
        [document, "visibilitychange"],
        [signal, "abort"],
      ])
        source.addEventListener(name, () => turn.abort(), { signal: turn.signal });
      if (document.hidden) {
        await changed;
        continue;
      }
      try {
        const answer = await this.send(`/stream?${query}`, { signal: turn.signal, headers: { "Last-Event-ID": last } });
        const reader = answer.body.pipeThrough(new TextDecoderStream()).getReader();
        for (let rest = "", read; !(read = await reader.read()).done; ) {
          const blocks = (rest + read.value).split("\n\n");
          rest = blocks.pop();
          const events = blocks.map((block) => block.match(/^id: (\d+)\ndata: (.*)$/s)).filter(Boolean);
          if (!events.length) continue;
          await take(events.map((event) => JSON.parse(event[2])));
          last = events.at(-1)[1];
        }
      } catch (error) {
        if ([401, 403, 404].includes(error.status)) return;
      }
      if (turn.signal.aborted) continue;
      turn.abort();
      await new Promise((resolve) => setTimeout(resolve, 2000));
    }
  }
}

/** A client for a game or a tournament, and its summary. The newest token that can do more than view it wins. */
export async function reach(kind, id) {
  const fits = (token) => [id, ""].includes(scopeOf(token)) || (kind === "games" && scopeOf(token).startsWith("t-"));
  let refusal, viewing;
  for (const token of [...tokens().filter(fits), null]) {
    if (viewing && !token) break;
    const client = new Client(token, `/v1/${kind}/${encodeURIComponent(id)}`);
    try {
      const found = [client, await client.get()];
      if (found[1].you.role !== "viewer") return found;
      viewing ??= found;
    } catch (error) {
      if (![401, 403].includes(error.status)) throw Object.assign(error, { client });
      refusal ??= error;
    }
  }
  if (viewing) return viewing;
  throw refusal;
}

export const rulesets = async () => (await new Client().get("/rulesets")).rulesets;
export const officiates = (you) => ["admin", "organiser", "judge", "scribe"].includes(you.role);
export const judges = (you) => officiates(you) && you.role !== "scribe";
