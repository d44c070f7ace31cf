import type { AppEvent, MenuCommand } from '../../preload/bridge.ts';
import { openFiles } from '../files/open.ts';
import { refetchAll } from '../ui/operations.ts';
import { back, go, trail } from './navigation.ts';

/** The items go into the draft that is open, if one is. */
function importItems(): void {
  const { draft } = trail.get().route.props as { draft?: string };
  go('import', { draft });
}

/** Does what the shortcut would: a draft takes it, unless the cursor is in a field. */
function travel(way: 'undo' | 'redo'): void {
  const keys = { key: 'z', ctrlKey: true, shiftKey: way === 'redo', bubbles: true, cancelable: true };
  if (document.activeElement?.dispatchEvent(new KeyboardEvent('keydown', keys))) document.execCommand(way);
}

const COMMANDS: Record<MenuCommand, () => void> = {
  back,
  'clear-recent': refetchAll,
  home: () => go('home'),
  'new-set': () => go('drafts', { create: true }),
  import: importItems,
  undo: () => travel('undo'),
  redo: () => travel('redo'),
  vault: () => go('vault'),
  'guided-walk': () => go('walk'),
};

/** Follows the menu, and files that the system opens with the app. */
export function follow(event: AppEvent): void {
  if (event.type === 'open-files') openFiles(event.paths);
  if (event.type === 'menu') COMMANDS[event.command]();
}
