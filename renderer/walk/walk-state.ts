import type { Output } from '../ui/index.ts';
import { createStore } from '../ui/store.ts';

/** What the steps so far have given. It outlasts the screen, so the walk can be left and taken up again. */
export interface Walked {
  step: number;
  written?: Output<'exampleWrite'>;
  set?: Output<'exampleSeal'>;
  tried?: Output<'exampleTry'> & { design: string };
  scorecards: Output<'exampleRun'>[];
  opened?: Output<'exampleUnseal'>;
}

const START: Walked = { step: 0, scorecards: [] };

export const walked = createStore(START);
export const advance = (change: Partial<Walked>): void => walked.set({ ...walked.get(), ...change });
export const forgetWalk = (): void => walked.set(START);

// The walk's vaults end with the thread that a lock ends.
window.trapseal.onEvent(({ type }) => type === 'locked' && forgetWalk());
