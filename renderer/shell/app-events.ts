import type { AppEvent } from '../../preload/bridge.ts';
import { back, go } from './navigation.ts';

export function openFiles(paths: string[]): void {
  if (paths.length > 0) go('home');
}

export function follow(event: AppEvent): void {
  if (event.type === 'open-files') openFiles(event.paths);
  if (event.type === 'menu' && event.command === 'back') back();
}
