import { TrapsealError } from './errors.ts';

const YEAR_FIRST = /^(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})(?:[T ](.+))?$/i;
const YEAR_LAST = /^(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})(?: (.+))?$/;
const MONTH_BY_NAME =
  /^(?:(\d{1,2})(?:st|nd|rd|th|\.)?[ -])?([a-z]{3,})\.?[ -](?:(\d{1,2})(?:st|nd|rd|th)?,? )?(\d{4})(?:,? (.+))?$/i;
const TIME = /^(\d{1,2})(:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[-+]\d\d:?\d\d)?$/i;
const MONTHS = 'january february march april may june july august september october november december'.split(' ');

const EXAMPLE = 'Write it as 2027-03-01, or as 2027-03-01T09:00Z.';

type Day = [year?: string, month?: string, day?: string, time?: string];

function partsOf(text: string): Day {
  const iso = YEAR_FIRST.exec(text);
  if (iso) return iso.slice(1) as Day;
  const [, first, second, year, time] = YEAR_LAST.exec(text) ?? [];
  if (first && second) {
    if (Number(first) > 12 || Number(first) === Number(second)) return [year, second, first, time];
    if (Number(second) > 12) return [year, first, second, time];
    throw new TrapsealError('usage', `In "${text}", either number could be the month.`, EXAMPLE);
  }
  const [, before, name = '?', after, ...rest] = MONTH_BY_NAME.exec(text) ?? [];
  const month = MONTHS.findIndex((each) => each.startsWith(name.toLowerCase())) + 1;
  return [rest[0], String(month), before ?? after, rest[1]];
}

/** A date as people type it, as an instant. Without a time it is the start of the day; without a zone, local. */
export function parseDate(text: string): string {
  const [year = '', month = '', day = '', time = '0:00'] = partsOf(text.trim().replace(/\s+/g, ' '));
  const date = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  const [, hour = '?', rest, zone = ''] = TIME.exec(time) ?? [];
  const instant = new Date(`${date}T${hour.padStart(2, '0')}${rest}${zone.replace(/utc|z/i, 'Z')}`);
  // The 30th of February would be read as a day in March.
  if (instant.toJSON() && new Date(`${date}T00:00Z`).toJSON()?.startsWith(date)) return instant.toISOString();
  throw new TrapsealError('usage', `"${text}" is not a date.`, EXAMPLE);
}

/** An instant for people to read, the same in every time zone. */
export const showDate = (iso: string): string => `${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC`;
