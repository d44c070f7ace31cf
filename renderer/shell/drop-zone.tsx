import { FileDown } from 'lucide-react';
import { useEffect, useState } from 'react';
import { openFiles } from '../files/open.ts';
import { Medallion } from '../ui/notices.tsx';

const holdsFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files') ?? false;

/** The whole window takes dropped files, but for parts of a screen that have taken the drop themselves. */
export function DropZone() {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', react: (event: DragEvent) => void) =>
      window.addEventListener(type, (event) => holdsFiles(event) && react(event), { signal: listening.signal });
    on('dragover', (event) => {
      setHovering(!event.defaultPrevented);
      event.preventDefault();
    });
    on('dragleave', (event) => event.relatedTarget === null && setHovering(false));
    on('drop', (event) => {
      setHovering(false);
      if (event.defaultPrevented) return;
      event.preventDefault();
      openFiles([...(event.dataTransfer?.files ?? [])].map(window.trapseal.pathOf).filter(Boolean));
    });
    return () => listening.abort();
  }, []);
  if (!hovering) return null;
  return (
    <div className="drop-zone" aria-hidden="true">
      <Medallion icon={FileDown} tone="info" />
      <p className="empty-title">Drop to open</p>
      <p className="muted">Several files are verified together, unless this screen asks for them.</p>
    </div>
  );
}
