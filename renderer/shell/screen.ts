import type { LucideIcon } from 'lucide-react';
import { type FunctionComponent, lazy } from 'react';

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
export const screen = <Props>(
  load: () => Promise<{ default: FunctionComponent<Props> }>,
  placement: Placement = {},
): Screen<Props> => ({ View: lazy(load), ...placement });

/** One line of a page's table of tabs. */
export const tab = <Props>(id: string, label: string, load: () => Promise<{ default: FunctionComponent<Props> }>) => ({
  id,
  label,
  View: lazy(load) as FunctionComponent<Props>,
});

export type PageTab<Props> = ReturnType<typeof tab<Props>>;
