import { createStore } from '../ui/store.ts';
import type { Screen } from './screen.ts';
import type { SCREENS } from './screens.ts';

export type ScreenName = keyof typeof SCREENS;
type PropsOf<Name extends ScreenName> = (typeof SCREENS)[Name] extends Screen<infer Props> ? Props : never;

export interface Route {
  name: ScreenName;
  props: object;
  /** A screen starts afresh with each visit, and keeps its state while only its props are amended. */
  visit: number;
}

let visits = 0;
const HISTORY = 50;

export const trail = createStore<{ route: Route; earlier: Route[] }>({
  route: { name: 'home', props: {}, visit: visits },
  earlier: [],
});

type Going<Name extends ScreenName> = object extends PropsOf<Name> ? [props?: PropsOf<Name>] : [props: PropsOf<Name>];

export function go<Name extends ScreenName>(name: Name, ...[props]: Going<Name>): void {
  const { route, earlier } = trail.get();
  const next = { name, props: props ?? {}, visit: ++visits };
  trail.set({ route: next, earlier: [...earlier, route].slice(-HISTORY) });
}

/** Like `go`, for a screen that only passes the user on: Back skips it. */
export function redirect<Name extends ScreenName>(name: Name, ...[props]: Going<Name>): void {
  trail.set({ ...trail.get(), route: { name, props: props ?? {}, visit: ++visits } });
}

/** Changes some props of the screen that is showing, such as its tab. */
export function amend<Name extends ScreenName>(name: Name, props: Partial<PropsOf<Name>>): void {
  const { route, earlier } = trail.get();
  if (route.name === name) trail.set({ route: { ...route, props: { ...route.props, ...props } }, earlier });
}

export function back(): void {
  const { earlier } = trail.get();
  const route = earlier.at(-1);
  if (route) trail.set({ route, earlier: earlier.slice(0, -1) });
}

export const scrollToTop = (): void => void document.querySelector('main')?.scrollTo(0, 0);
