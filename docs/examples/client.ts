// A typed client that plays a Card Game to its end. `schema.d.ts` is generated from openapi.json; see docs/api.md.
import type { components } from "./schema.js";

type Schemas = components["schemas"];
declare const process: { env: Record<string, string> };

async function call<Answer>(path: string, token: string, body?: unknown): Promise<Answer> {
  const answer = await fetch(`${process.env.URL}/v1/${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${token}` },
    body: JSON.stringify(body),
  });
  if (!answer.ok) throw new Error(((await answer.json()) as Schemas["ProblemDocument"]).detail);
  return answer.json();
}

// `type` narrows an action to its own fields.
function merit(action: Schemas["CardGameAction"]): number {
  if (action.type === "craft") return 10 - (action.pay?.length ?? 0);
  return action.type === "mine" ? 1 + action.pile / 10 : 0;
}

const wanted: Schemas["NewGame"] = { ruleset: "card-game", seats: ["ana", "bo"], seed: "example", options: { target: 8 } };
const { id, tokens } = await call<Schemas["Created"]>("games", process.env.KEY, wanted);

for (;;) {
  const { actions } = await call<Schemas["LegalActions"]>(`games/${id}/legal-actions`, tokens.viewer);
  const [best] = actions.sort((a, b) => merit(b.action as Schemas["CardGameAction"]) - merit(a.action as Schemas["CardGameAction"]));
  if (!best?.seat) break;
  await call<Schemas["Receipt"]>(`games/${id}/actions`, tokens.seats[best.seat], best satisfies Schemas["NewMove"]);
}
const { winners } = await call<Schemas["State"]>(`games/${id}/state`, tokens.viewer);
console.log(`won by ${winners.join(", ")}`);
