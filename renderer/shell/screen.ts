import type { LucideIcon } from 'lucide-react';
import type { FunctionComponent } from 'react';
import { type Loader, lazily } from './lazily.tsx';

export const NAV_GROUPS = ['Start', 'Roles', 'Tools', 'You'] as const;

interface Placement {
  /** Shown only once there is an identity, and it is unlocked. */
  vault?: boolean;
  /** Its line in the sidebar. Such a screen must need no props. */
  nav?: { group: (typeof NAV_GROUPS)[number]; label: string; icon: LucideIcon };
  /** The screen whose line in the sidebar it belongs to. */
  under?: string;
}

export interface Screen<Props> extends Placement {
  View: FunctionComponent<Props>;
}

/** A screen is a module's default export, loaded when it is first shown. Its props are what `go` takes. */
export const screen = <Props extends object = object>(
  load: Loader<Props>,
  placement: Placement = {},
): Screen<Props> => ({ View: lazily(load), ...placement });

/** One line of a page's table of tabs. */
export const tab = <Props extends object>(id: string, label: string, load: Loader<Props>) => ({
  id,
  label,
  View: lazily(load),
});

export type PageTab<Props extends object> = ReturnType<typeof tab<Props>>;
