import { amend } from '../../shell/navigation.ts';
import type { Input } from '../../ui/index.ts';
import { useDesk } from '../desk.ts';

/** Adds an empty item, and opens it for writing. */
export function useAddBlank() {
  const { act } = useDesk();
  return async (blank: Input<'addBlankItem'>['blank']) => {
    const added = await act('addBlankItem', { blank });
    if (added) amend('draft', { tab: 'items', item: added.key, writing: true, filter: undefined });
  };
}
