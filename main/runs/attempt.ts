import type { Evidence } from '../traps/evidence.ts';
import type { Rules } from '../traps/form.ts';
import type { Item } from '../traps/item.ts';
import type { Design, Request } from './design.ts';
import { agentIn, attemptTask } from './tasks/attempt.ts';
import { assertGranted } from './tasks/permission.ts';

export interface AttemptOptions {
  rules: Rules;
  signal: AbortSignal;
  /** What a study adds to the request. */
  extras?: Pick<Request, 'instructions' | 'params'>;
  verbose?: boolean;
}

/** The half of an item kind that runs things. It returns evidence, and judges nothing. */
export function attempt(item: Item, design: Design, { verbose, ...options }: AttemptOptions): Promise<Evidence> {
  if (item.kind !== 'task') return design.ask({ input: item.input, ...options.extras }, options.signal, verbose);
  assertGranted(item, design.conditions.oracles);
  return attemptTask(item, agentIn(design.sandbox, verbose), { ...options, setting: design.conditions });
}
