import { type PageTab, tab } from '../shell/screen.ts';

export interface DraftTabProps {
  /** The draft's name. */
  draft: string;
  /** The key of an item to show, as when a finding leads to it. */
  item?: number;
}

/** The steps of writing a set, in order. */
export const DRAFT_TABS: PageTab<DraftTabProps>[] = [
  tab('harvest', 'Harvest', () => import('../harvest/harvest-tab.tsx')),
  tab('tasks', 'Tasks', () => import('../tasks/tasks-tab.tsx')),
];
