import { useEffect, useEffectEvent } from 'react';

type Kinds = readonly string[] | ((name: string) => boolean);

/** While a screen is shown, files that are dropped on the window go to it, if all are of these kinds. */
export function useDroppedFiles(kinds: Kinds, onFiles: (paths: string[]) => void, most = Infinity): void {
  const fits = (name: string) =>
    typeof kinds === 'function' ? kinds(name) : kinds.some((each) => name.endsWith(`.${each}`));
  const take = useEffectEvent((event: DragEvent) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0 || files.length > most || !files.every(({ name }) => fits(name.toLowerCase()))) return;
    event.preventDefault();
    onFiles(files.map(window.trapseal.pathOf));
  });
  useEffect(() => {
    document.addEventListener('drop', take);
    return () => document.removeEventListener('drop', take);
  }, []);
}

/** For a screen that has use for only one. */
export const useDroppedFile = (kinds: Kinds, onFile: (path: string) => void): void =>
  useDroppedFiles(kinds, ([path]) => path && onFile(path), 1);
