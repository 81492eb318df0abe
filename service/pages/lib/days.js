// Days of play, which the API gives as 2026-05-09 and which belong to no time zone.

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });

/** The day of a moment, by this browser's clock. @param {Date} moment */
export const dayOf = (moment) =>
  new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

export const today = () => dayOf(new Date());

/** @param {string} day */
export const dayInWords = (day) => DAY.format(new Date(day));

/** A time by this browser's clock, as a moment that still names its day. @param {string} time */
export function withOffset(time) {
  const behind = new Date(time).getTimezoneOffset();
  return time + (behind > 0 ? "-" : "+") + new Date(Math.abs(behind) * 60_000).toISOString().slice(11, 16);
}
