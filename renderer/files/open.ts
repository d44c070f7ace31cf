import { go } from '../shell/navigation.ts';
import { dialogFor } from '../ui/file-dialog.ts';

/** One file lands on the screen for its kind. Several are held against each other. */
export function openFiles(paths: string[]): void {
  const [path, second] = paths;
  if (second) go('verify', { files: paths });
  else if (path) go('file', { path });
}

export async function chooseAndOpen(title: string, extensions?: string[]): Promise<void> {
  openFiles(await window.trapseal.chooseFiles(dialogFor(title, extensions)));
}
