// The seats that the service plays.
/** @import { Frame, Summary } from "./types.js" */

/** @type {(game: Summary, seat: string | null | undefined) => boolean} */
export const isBot = ({ bots = [] }, seat) => bots.some((bot) => bot === seat);

/** The bots of an imported game make no more moves. @type {typeof isBot} */
export const playsItself = (game, seat) => isBot(game, seat) && !game.imported;

/** The place of the last move that a person made, or -1. @type {(game: Summary, frames: Frame[]) => number} */
export const lastByPerson = (game, frames) => frames.findLastIndex(({ seat }) => seat && !playsItself(game, seat));
