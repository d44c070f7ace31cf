import { useQuery } from '@tanstack/react-query';
import { createContext, use } from 'react';
import type { Failure } from '../../main/base/errors.ts';
import type { Edit } from '../../main/traps/editing/changes.ts';
import {
  call,
  type Input,
  type OperationName,
  type Output,
  queryClient,
  type Reading,
  readOptions,
  refetchAll,
} from '../ui/index.ts';
import { createStore } from '../ui/store.ts';

type Unvalued<T> = T extends unknown ? Omit<T, 'value' | 'was'> : never;
export type Place = Unvalued<Edit>;

/** What was typed in a place. It is shown until a read has caught up with the revision that stored it. */
interface Typed {
  edit: Edit;
  revision?: number;
  failure?: Failure;
}

interface Notice {
  text?: string;
  failure?: Failure;
  overwrote?: boolean;
}

/** Reads wait for a pause in the typing. Saves never do. */
const PAUSE_MS = 150;

const placeOf = ({ value, was, ...place }: Edit): string => JSON.stringify(Object.entries(place).sort());

/** All the writing to one draft from the window. */
export function openDesk(draft: string) {
  const typed = createStore<ReadonlyMap<string, Typed>>(new Map());
  const notice = createStore<Notice>({});
  let pause: number | undefined;

  /** Each keystroke goes to the vault at once, so a lock or a crash finds nothing waiting. */
  async function save(...edits: Edit[]): Promise<void> {
    typed.set(new Map([...typed.get(), ...edits.map((edit) => [placeOf(edit), { edit }] as const)]));
    if (notice.get().text || notice.get().failure) notice.set({});
    const answer = await call('editDraft', { draft, edits });
    const end = answer.ok ? { revision: answer.value.revision } : { failure: answer.failure };
    const settled = [...typed.get()].map(([place, each]): [string, Typed] => [
      place,
      edits.includes(each.edit) ? { ...each, ...end } : each,
    ]);
    typed.set(new Map(settled));
    if (answer.ok && answer.value.overwrote) notice.set({ overwrote: true });
    clearTimeout(pause);
    pause = window.setTimeout(() => queryClient.invalidateQueries({ queryKey: ['showDraft'] }), PAUSE_MS);
  }

  /** For a button or a key with no form of its own: a failure, or what `tell` says, shows at the top of the page. */
  async function act<Name extends OperationName>(
    name: Name,
    input: Omit<Input<Name>, 'draft'>,
    tell?: (output: Output<Name>) => string,
  ): Promise<Output<Name> | undefined> {
    const answer = await call(name, { ...input, draft } as Input<Name>);
    notice.set(answer.ok ? { text: tell?.(answer.value) } : { failure: answer.failure });
    refetchAll();
    return answer.ok ? answer.value : undefined;
  }

  return {
    /** The draft's id, which operations take in place of its name. */
    draft,
    typed,
    notice,
    save,
    act,
    retry: () => Promise.all([...typed.get().values()].flatMap(({ edit, failure }) => (failure ? [save(edit)] : []))),
    discard: () => typed.set(new Map([...typed.get()].filter(([, { failure }]) => !failure))),
  };
}

export type View = Output<'showDraft'> & { sealed: NonNullable<Output<'showDraft'>['sealed']> };
export type Desk = ReturnType<typeof openDesk> & { view: View; readOnly: boolean };

export const DeskContext = createContext<Desk | undefined>(undefined);

export const useDesk = (): Desk => use(DeskContext) as Desk;

/** Lays the typing over what was read at `revision`. */
export function useTyping(revision: number) {
  const { typed, save } = useDesk();
  const all = typed.useValue((each) => each);
  function current<T>(place: Place, stored: T): T {
    const found = all.get(placeOf(place));
    return found && (found.revision ?? Number.POSITIVE_INFINITY) > revision ? (found.edit.value as T) : stored;
  }
  /** The props of a field that is saved as it is typed. */
  function bind<T>(place: Place, stored: T) {
    const was = current(place, stored);
    return { value: was, onChange: (value: T) => void save({ ...place, value, was }) };
  }
  return { current, bind };
}

/** For a read that many parts of the page share. Every edit has it read again, so one more reader need not. */
const useShared = <Name extends OperationName>(name: Name, input: Input<Name>): Reading<Output<Name>> =>
  useQuery({ ...readOptions(name, input), staleTime: Number.POSITIVE_INFINITY, gcTime: 0 });

export const useCounts = () => useShared('countDraft', { draft: useDesk().draft, details: true });

export const useFindings = () => useShared('checkDraft', { draft: useDesk().draft, details: true, limit: 5 });

/** A longer menu is slow to draw and to read. The Families tab and the search reach the rest. */
const MENU_LENGTH = 200;

export const useFamilyNames = (): string[] =>
  (useCounts().data?.families ?? [])
    .filter(({ items }) => items > 0)
    .slice(0, MENU_LENGTH)
    .map(({ name }) => name);
