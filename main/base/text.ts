/** "1 item", "3,080 items". */
export const count = (amount: number, one: string, many = `${one}s`): string =>
  `${amount.toLocaleString('en')} ${amount === 1 ? one : many}`;

/** Replaces what could move the cursor, recolour a terminal or reorder a line. Tabs and line feeds stay. */
export const printable = (text: string): string =>
  text.replace(/[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
