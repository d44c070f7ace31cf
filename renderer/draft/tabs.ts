import type { Selection } from '../../main/traps/editing/selection.ts';
import type { TermsAsked } from '../sealer/terms-asked.ts';
import { type PageTab, tab } from '../shell/screen.ts';

export interface DraftTabProps {
  /** The draft's name. */
  draft: string;
  /** The key of an item to show, as when a finding leads to it. */
  item?: number;
  /** Puts the cursor into that item. */
  writing?: boolean;
  /** Which items to list. */
  filter?: Pick<Selection, 'family' | 'role' | 'cell' | 'check'>;
  /** The selected cell of the grid. */
  cell?: string;
  /** The terms chosen so far, which must outlast a look at another tab. */
  terms?: TermsAsked;
}

/** The steps of writing a set, in order. */
export const DRAFT_TABS: PageTab<DraftTabProps>[] = [
  tab('brief', 'Brief', () => import('./brief/brief-tab.tsx')),
  tab('grid', 'Grid', () => import('./grid/grid-tab.tsx')),
  tab('items', 'Items', () => import('./items/items-tab.tsx')),
  tab('families', 'Families', () => import('./families-tab.tsx')),
  tab('tasks', 'Tasks', () => import('../tasks/tasks-tab.tsx')),
  tab('harvest', 'Harvest', () => import('../harvest/harvest-tab.tsx')),
  tab('checks', 'Checks', () => import('./checks-tab.tsx')),
  tab('seal', 'Seal', () => import('../sealer/seal-tab.tsx')),
];
