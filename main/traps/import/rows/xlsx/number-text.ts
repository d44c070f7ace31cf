import { format, getFormatDateInfo, isDateFormat, isPercentFormat, isValidFormat } from 'numfmt';

/** A number that a workbook stores, as text. */
export type NumberText = (value: number) => string;

/** Formats that a workbook names by number alone. Only their kind matters here. */
const BUILT_IN: [first: number, last: number, code: string][] = [
  [2, 2, '0.00'],
  [9, 10, '0%'],
  [14, 17, 'yyyy-mm-dd'],
  [18, 18, 'hh:mm'],
  [19, 19, 'hh:mm:ss'],
  [20, 20, 'hh:mm'],
  [21, 21, 'hh:mm:ss'],
  [22, 22, 'yyyy-mm-dd hh:mm'],
  [27, 31, 'yyyy-mm-dd'],
  [32, 35, 'hh:mm'],
  [36, 36, 'yyyy-mm-dd'],
  [45, 47, '[hh]:mm:ss'],
  [50, 58, 'yyyy-mm-dd'],
];

const DAYS_TO_1904 = 1462;

/** A spreadsheet works to 15 digits, so 0.1 + 0.2 is 0.3. Whole numbers keep all of theirs. */
export const plainNumber: NumberText = (value) =>
  String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));

function dateText(code: string, from1904: boolean): NumberText {
  const { year, month, day, hours, seconds } = getFormatDateInfo(code);
  return (value) => {
    const hasSeconds = seconds || Math.round(value * 86_400) % 60 !== 0;
    const rest = hasSeconds ? ':mm:ss' : ':mm';
    if (!year && !month && !day) return format(`[hh]${rest}`, value);
    const time = hours || !Number.isInteger(value) ? ` hh${rest}` : '';
    return format(`yyyy-mm-dd${time}`, value + (from1904 ? DAYS_TO_1904 : 0));
  };
}

/**
 * As near to what was typed as a workbook keeps it: `007`, `1.10` and `15%` stay, and a date is written one way
 * whatever the reader's country. No format rounds a value.
 */
export function numberText(id: number, stated: string | undefined, from1904: boolean): NumberText {
  const code = stated ?? BUILT_IN.find(([first, last]) => id >= first && id <= last)?.[2];
  if (!code || code.length > 255 || !isValidFormat(code)) return plainNumber;
  if (isDateFormat(code)) return dateText(code, from1904);
  if (isPercentFormat(code)) return (value) => `${plainNumber(value * 100)}%`;
  if (!/^0+(\.0+)?$/.test(code)) return plainNumber;
  return (value) => {
    const padded = format(code, value);
    return plainNumber(Number(padded)) === plainNumber(value) ? padded : plainNumber(value);
  };
}
