import { type PageTab, tab } from '../shell/screen.ts';

export interface SetTabProps {
  /** The commit hash of a set in the vault. */
  set: string;
}

/** What a keeper can do with a set, in order. */
export const SET_TABS: PageTab<SetTabProps>[] = [
  tab('runs', 'Runs', () => import('./runs-tab.tsx')),
  tab('baselines', 'Baselines', () => import('../baselines/baselines-tab.tsx')),
  tab('studies', 'Studies', () => import('../study/studies-tab.tsx')),
  tab('harness', 'Outside harness', () => import('./harness-tab.tsx')),
  tab('tasks', 'Tasks', () => import('../tasks/labels-tab.tsx')),
  tab('families', 'Families', () => import('./families-tab.tsx')),
  tab('items', 'Items', () => import('./items-tab.tsx')),
  tab('exposure', 'Exposure', () => import('./exposure-tab.tsx')),
  tab('ledger', 'Ledger', () => import('./ledger-tab.tsx')),
  tab('about', 'About', () => import('./about-tab.tsx')),
];
