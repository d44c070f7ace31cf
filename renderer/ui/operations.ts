import { keepPreviousData, QueryClient, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import type { Failure } from '../../main/base/errors.ts';
import type { Progress } from '../../main/base/work.ts';
import type { Input, OperationName, Output, Result } from '../../preload/bridge.ts';
import { dropJob, jobs, startJob, updateJob } from './jobs.ts';

export type { Input, OperationName, Output };
export type Reading<T> = UseQueryResult<T, Failure>;

export const queryClient = new QueryClient({
  // The command line may change the vault at any time, so what was read is stale at once.
  defaultOptions: { queries: { networkMode: 'always', retry: false, gcTime: 60_000 } },
});

const isLive = (query: { meta?: Record<string, unknown> }) => !query.meta?.once;

/** Reads again everything that is on the screen. */
export const refetchAll = (): Promise<void> => queryClient.invalidateQueries({ predicate: isLive });

window.addEventListener('focus', refetchAll);

/** Calls an operation with no state of its own. Screens want `useOperation` or `useAction`. */
export const call = <Name extends OperationName>(
  name: Name,
  input: Input<Name>,
  id: string = crypto.randomUUID(),
): Promise<Result<Output<Name>>> => window.trapseal.call(id, name, input);

export const readOptions = <Name extends OperationName>(name: Name, input: Input<Name>) => ({
  queryKey: [name, input],
  async queryFn({ signal }: { signal: AbortSignal }): Promise<Output<Name>> {
    const id = crypto.randomUUID();
    signal.addEventListener('abort', () => window.trapseal.cancel(id));
    const result = await call(name, input, id);
    if (!result.ok) throw result.failure;
    return result.value;
  },
});

interface ReadOptions {
  enabled?: boolean;
  /** Shows the last answer while a changed input is read. */
  keepPrevious?: boolean;
  /** For costly reads: not repeated after actions, nor when the window gets the focus back. */
  once?: boolean;
}

/** Reads through an operation, and again after every action. */
export function useOperation<Name extends OperationName>(
  name: Name,
  input: Input<Name>,
  { enabled, keepPrevious, once }: ReadOptions = {},
): Reading<Output<Name>> {
  return useQuery<Output<Name>, Failure>({
    ...readOptions(name, input),
    enabled,
    meta: { once },
    ...(once && { gcTime: 0 }),
    refetchOnWindowFocus: false,
    ...(keepPrevious && { placeholderData: keepPreviousData }),
  });
}

export interface ActionState {
  running: boolean;
  progress?: Progress;
  failure?: Failure;
  cancel(): void;
}

export interface Action<Name extends OperationName> extends ActionState {
  /** Gives the output, or `undefined` after a failure, which is then in `failure`. It never throws. */
  run(input: Input<Name>): Promise<Output<Name> | undefined>;
  /** The output of the last run. */
  result?: Output<Name>;
  reset(): void;
}

/** Acts through an operation. Afterwards every read on the screen is repeated, unless `refetch` is false. */
export function useAction<Name extends OperationName>(name: Name, { refetch = true } = {}): Action<Name> {
  const [state, setState] = useState<{ id?: string; result?: Output<Name>; failure?: Failure }>({});
  const latest = useRef<string>(undefined);
  const progress = jobs.useValue((all) => (state.id ? all.get(state.id)?.progress : undefined));
  useEffect(() => () => void (latest.current && updateJob(latest.current, { adrift: true })), []);

  async function run(input: Input<Name>) {
    const id = crypto.randomUUID();
    latest.current = id;
    startJob(id);
    setState({ id });
    const answer = await call(name, input, id);
    const result = answer.ok ? answer.value : undefined;
    const failure = answer.ok ? undefined : answer.failure;
    const job = jobs.get().get(id);
    if (job?.adrift && (job.reported || failure)) updateJob(id, { ended: { failure } });
    else dropJob(id);
    if (latest.current === id) setState({ result, failure });
    if (refetch) refetchAll();
    return result;
  }

  return {
    run,
    running: state.id !== undefined,
    progress,
    result: state.result,
    failure: state.failure,
    cancel: () => void (state.id && window.trapseal.cancel(state.id)),
    reset: () => setState({}),
  };
}
