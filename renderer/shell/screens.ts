import {
  Archive,
  BadgeCheck,
  Footprints,
  House,
  KeyRound,
  PencilLine,
  PencilRuler,
  Scale,
  ShieldCheck,
  Sigma,
  Users,
} from 'lucide-react';
import Home from '../home/home.tsx';
import { type Screen, screen } from './screen.ts';

/** The first screen is not loaded lazily: that would cost a round trip at every start. */
const home: Screen<object> = { View: Home, nav: { group: 'Start', label: 'Home', icon: House } };

/** Every screen of the window, in the sidebar's order. */
export const SCREENS = {
  home,
  walk: screen(() => import('../walk/walk-page.tsx'), {
    nav: { group: 'Start', label: 'Guided walk', icon: Footprints },
  }),
  file: screen(() => import('../files/file-page.tsx')),
  intake: screen(() => import('../files/intake.tsx'), { vault: true }),
  drafts: screen(() => import('../draft/drafts-page.tsx'), {
    vault: true,
    nav: { group: 'Roles', label: 'Write a set', icon: PencilLine },
  }),
  import: screen(() => import('../import/import-page.tsx'), { vault: true, under: 'drafts' }),
  draft: screen(() => import('../draft/draft-page.tsx'), { vault: true, under: 'drafts' }),
  design: screen(() => import('../designer/design-page.tsx'), {
    nav: { group: 'Roles', label: 'Submit a design', icon: PencilRuler },
  }),
  sets: screen(() => import('../keeper/sets-page.tsx'), {
    vault: true,
    nav: { group: 'Roles', label: 'Kept sets', icon: Archive },
  }),
  submission: screen(() => import('../keeper/submission-page.tsx'), { vault: true, under: 'sets' }),
  run: screen(() => import('../keeper/run-page.tsx'), { vault: true, under: 'sets' }),
  set: screen(() => import('../keeper/set-page.tsx'), { vault: true, under: 'sets' }),
  plan: screen(() => import('../study/plan-page.tsx'), { vault: true, under: 'sets' }),
  study: screen(() => import('../study/study-page.tsx'), { vault: true, under: 'sets' }),
  'example-study': screen(() => import('../study/example-page.tsx'), { vault: true, under: 'statistics' }),
  'test-day': screen(() => import('../reviewer/test-day-page.tsx'), {
    vault: true,
    nav: { group: 'Roles', label: 'Test day', icon: Scale },
  }),
  opening: screen(() => import('../reviewer/opening-page.tsx'), { vault: true, under: 'test-day' }),
  verify: screen(() => import('../files/verify-page.tsx'), {
    nav: { group: 'Tools', label: 'Verify files', icon: BadgeCheck },
  }),
  gate: screen(() => import('../gate/gate-page.tsx'), {
    nav: { group: 'Tools', label: 'Test a gate', icon: ShieldCheck },
  }),
  statistics: screen(() => import('../study/statistics-page.tsx'), {
    nav: { group: 'Tools', label: 'Statistics', icon: Sigma },
  }),
  people: screen(() => import('../vault/people-page.tsx'), {
    vault: true,
    nav: { group: 'You', label: 'People', icon: Users },
  }),
  vault: screen(() => import('../vault/vault-page.tsx'), { nav: { group: 'You', label: 'Vault', icon: KeyRound } }),
};
