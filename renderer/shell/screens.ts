import { House, KeyRound, PencilLine, ShieldCheck } from 'lucide-react';
import Home from '../home/home.tsx';
import { type Screen, screen } from './screen.ts';

/** The first screen is not loaded lazily: that would cost a round trip at every start. */
const home: Screen<object> = { View: Home, nav: { group: 'Start', label: 'Home', icon: House } };

/** Every screen of the window, in the sidebar's order. */
export const SCREENS = {
  home,
  drafts: screen(() => import('../draft/drafts-page.tsx'), {
    vault: true,
    nav: { group: 'Roles', label: 'Write a set', icon: PencilLine },
  }),
  import: screen(() => import('../import/import-page.tsx'), { vault: true, under: 'drafts' }),
  draft: screen(() => import('../draft/draft-page.tsx'), { vault: true, under: 'drafts' }),
  set: screen(() => import('../keeper/set-page.tsx'), { vault: true, under: 'sets' }),
  gate: screen(() => import('../gate/gate-page.tsx'), {
    nav: { group: 'Tools', label: 'Test a gate', icon: ShieldCheck },
  }),
  vault: screen(() => import('../vault/vault-page.tsx'), { nav: { group: 'You', label: 'Vault', icon: KeyRound } }),
};
