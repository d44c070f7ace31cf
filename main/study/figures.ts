const digits = (value: number, places: number): string =>
  value.toLocaleString('en', { maximumFractionDigits: places, signDisplay: 'negative' }).replace('-', '−');

/** "41.5%". */
export const percent = (share: number): string => `${digits(share * 100, 1)}%`;

/** A difference of shares in percentage points: "+4.2", "−20". */
export const points = (difference: number): string =>
  `${difference >= 0.0005 ? '+' : ''}${digits(difference * 100, 1)}`;

export const span = ({ low, high }: { low: number; high: number }, show: (value: number) => string): string =>
  `${show(low)} to ${show(high)}`;

export const ratio = (value: number): string =>
  value === Number.POSITIVE_INFINITY ? '∞' : value.toLocaleString('en', { maximumSignificantDigits: 3 });

export const pValue = (p: number): string =>
  p < 0.0001 ? '< 0.0001' : p.toLocaleString('en', { maximumSignificantDigits: p < 0.1 && p > 0.045 ? 3 : 2 });
