import type { Evidence } from '../traps/evidence.ts';
import type { Rules } from '../traps/form.ts';
import type { Item } from '../traps/item.ts';
import type { Design, Request } from './design.ts';

export interface AttemptOptions {
  rules: Rules;
  signal: AbortSignal;
  /** What a study adds to the request. */
  extras?: Pick<Request, 'instructions' | 'params'>;
  verbose?: boolean;
}

/** The half of an item kind that runs things. It returns evidence, and judges nothing. */
export function attempt(item: Item, design: Design, { signal, extras, verbose }: AttemptOptions): Promise<Evidence> {
  return design.ask({ input: item.input, ...extras }, signal, verbose);
}
