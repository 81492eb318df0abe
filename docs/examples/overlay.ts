// An overlay for a video stream, drawn from the typed position. Its page's address ends `#game=ID&token=VIEWER_TOKEN`.
// `schema.d.ts` is generated from openapi.json; see docs/position.md.
import type { components } from "./schema.js";

type Schemas = components["schemas"];
type Bar = [label: string, value: number, max: number];

// `ruleset` narrows `board` to that game's own type.
function bars(position: Schemas["GamePosition"]): Bar[] {
  switch (position.ruleset) {
    case "card-game":
      return position.seats.map((seat) => [`${seat}'s points`, position.scores[seat], position.board.target]);
    case "explorers":
      return [["Chests filled", position.board.chests_filled, position.board.chests_to_win]];
    case "builders-and-biomes":
      return [["Blocks in the cube", position.board.cube.length, 64]];
    case "survival": {
      const { round, rounds, players, max_hearts } = position.board;
      const hearts = players.map(({ seat, hearts }): Bar => [`${seat}'s hearts`, hearts, max_hearts]);
      return [["Round", round, rounds], ...hearts];
    }
  }
}

function draw(position: Schemas["GamePosition"]) {
  const rows = bars(position).map(([label, value, max]) => {
    const row = document.createElement("p");
    row.append(Object.assign(document.createElement("progress"), { max, value }), ` ${label}: ${value} of ${max}`);
    return row;
  });
  document.body.replaceChildren(...rows);
}

const address = new URLSearchParams(location.hash.slice(1));
const server = address.get("server") ?? "";
const game = `${server}/v1/games/${address.get("game")}`;
const token = address.get("token") ?? "";

// Draw the present, then follow the stream from there.
const answer = await fetch(`${game}/position`, { headers: { Authorization: `Bearer ${token}` } });
if (!answer.ok) throw new Error(((await answer.json()) as Schemas["ProblemDocument"]).detail);
const now: Schemas["GamePosition"] = await answer.json();
draw(now);
new EventSource(`${game}/stream?include=position&after=${now.version}&token=${token}`).onmessage = ({ data }) => {
  const { position }: Schemas["StreamFrame"] = JSON.parse(data);
  if (position) draw(position);
};
