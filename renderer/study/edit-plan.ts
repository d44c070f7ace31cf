import { go } from '../shell/navigation.ts';
import { type Input, useAction } from '../ui/index.ts';

/** Puts a text in the set's plan editor, and goes there. */
export function useEditPlan(set: string) {
  const saving = useAction('savePlanDraft', { refetch: false });
  async function edit(draft: Input<'savePlanDraft'>['draft']) {
    if (draft && (await saving.run({ set, draft }))) go('plan', { set });
  }
  return { edit, saving };
}
