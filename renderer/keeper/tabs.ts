import type { PageTab } from '../shell/screen.ts';

export interface SetTabProps {
  /** The commit hash of a set in the vault. */
  set: string;
}

/** What a keeper can do with a set, in order. */
export const SET_TABS: PageTab<SetTabProps>[] = [];
