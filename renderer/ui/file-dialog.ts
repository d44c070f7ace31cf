import type { DialogOptions } from '../../preload/bridge.ts';

/** Extensions have no dots. */
export const dialogFor = (title: string, extensions?: string[]): DialogOptions => ({
  title,
  filters: extensions && [
    { name: extensions.map((extension) => `.${extension}`).join(', '), extensions },
    { name: 'All files', extensions: ['*'] },
  ],
});
