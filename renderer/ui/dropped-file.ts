import { useEffect, useEffectEvent } from 'react';

/** While a screen is shown, one file of these kinds that is dropped on the window goes to it, and is not opened. */
export function useDroppedFile(extensions: readonly string[], onFile: (path: string) => void): void {
  const take = useEffectEvent((event: DragEvent) => {
    const [file, second] = event.dataTransfer?.files ?? [];
    if (!file || second || !extensions.some((each) => file.name.toLowerCase().endsWith(`.${each}`))) return;
    event.preventDefault();
    onFile(window.trapseal.pathOf(file));
  });
  useEffect(() => {
    document.addEventListener('drop', take);
    return () => document.removeEventListener('drop', take);
  }, []);
}
