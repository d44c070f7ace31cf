import { useEffect, useEffectEvent } from 'react';

/** While a screen is shown, one file of these kinds that is dropped on the window goes to it, and is not opened. */
export function useDroppedFile(
  kinds: readonly string[] | ((name: string) => boolean),
  onFile: (path: string) => void,
): void {
  const fits = (name: string) =>
    typeof kinds === 'function' ? kinds(name) : kinds.some((each) => name.endsWith(`.${each}`));
  const take = useEffectEvent((event: DragEvent) => {
    const [file, second] = event.dataTransfer?.files ?? [];
    if (!file || second || !fits(file.name.toLowerCase())) return;
    event.preventDefault();
    onFile(window.trapseal.pathOf(file));
  });
  useEffect(() => {
    document.addEventListener('drop', take);
    return () => document.removeEventListener('drop', take);
  }, []);
}
