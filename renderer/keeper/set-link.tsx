import { go } from '../shell/navigation.ts';
import { Link, useOperation } from '../ui/index.ts';

/** The way back from a page of a kept set's to that set. */
export function SetLink({ set, tab }: { set: string; tab?: string }) {
  const title = useOperation('listSets', {}).data?.sets.find(({ commit }) => commit === set)?.title;
  return <Link onClick={() => go('set', { set, tab })}>{title ?? 'the set'}</Link>;
}
