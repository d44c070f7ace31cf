import type { Ledger } from '../custody/ledger.ts';

/** The families that designers could know of before entry `seq`. A taught one has no entry: it was burned at sealing. */
export function burnedBefore(ledger: Ledger, seq: number): string[] {
  const taught = ledger.set.statement.families.filter(({ origin }) => origin === 'taught').map(({ name }) => name);
  const earlier = ledger.all('burn').filter((burn) => burn.seq < seq);
  return [...new Set([...taught, ...earlier.map(({ family }) => family)])];
}
