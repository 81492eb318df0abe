// A replay in one file: the served pages' viewer, without all that needs a server.
/** @import { ReplayContent } from "./content.js" */
import { heading, tabs } from "../components/basics.js";
import { Viewer, wantedMove } from "../components/replay/viewer.js";
import { badges, gameTitle } from "../components/summary.js";
import { h, show } from "../lib/dom.js";
import { framesFrom } from "../lib/patches.js";
import { Timeline } from "../lib/timeline.js";
import { content, main } from "./page.js";

/** @type {ReplayContent} */
const { game, patches, entries, analysis, retries, absent, links } = await content();
const timeline = new Timeline(framesFrom(patches), entries);
const viewer = new Viewer(game, timeline, new AbortController().signal, async (seq) => retries[seq]);

function followAddress() {
  const wanted = wantedMove(new URLSearchParams(location.hash.split("?")[1]));
  viewer.open(wanted ? timeline.locate(wanted) : { index: 0 });
}

const whence = game.fork && h("p.whence", null, "A what-if, copied from another game.");
const top = heading(gameTitle(game), links.length > 0 && tabs("This site", links), whence);
show(main, top, viewer.draw(h("p", null, badges(game))));
followAddress();
viewer.stepper.setAnalysis(analysis ? { analysis } : { absent });
addEventListener("hashchange", followAddress);
