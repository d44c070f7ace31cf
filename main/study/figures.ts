const digits = (value: number, places: number): string =>
  value.toLocaleString('en', { maximumFractionDigits: places, signDisplay: 'negative' }).replace('-', '−');

/** "41.5%". */
export const percent = (share: number): string => `${digits(share * 100, 1)}%`;

/** A difference of shares in percentage points: "+4.2", "−20". */
export const points = (difference: number): string =>
  `${difference >= 0.0005 ? '+' : ''}${digits(difference * 100, 1)}`;

export const span = ({ low, high }: { low: number; high: number }, show: (value: number) => string): string =>
  `${show(low)} to ${show(high)}`;
