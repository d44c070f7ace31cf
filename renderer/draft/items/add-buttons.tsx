import { FileInput, Plus } from 'lucide-react';
import { go } from '../../shell/navigation.ts';
import { Button } from '../../ui/index.ts';
import { useDesk } from '../desk.ts';
import { useShortcuts } from '../shortcuts.ts';
import { useAddBlank } from './add-blank.ts';

/** The ways to add items. A new pair joins `family`. */
export function AddButtons({ family }: { family?: string }) {
  const { name } = useDesk().view;
  const add = useAddBlank();
  const buttons = [
    ['p', 'Pair', () => add({ what: 'pair', family })],
    ['c', 'Control', () => add({ what: 'control' })],
    ['r', 'Practice item', () => add({ what: 'practice' })],
  ] as const;
  useShortcuts(Object.fromEntries(buttons.map(([key, , onClick]) => [key, onClick])));
  return (
    <>
      {buttons.map(([key, label, onClick]) => (
        <Button
          key={key}
          icon={Plus}
          variant={key === 'p' ? 'primary' : undefined}
          aria-label={`New ${label.toLowerCase()}`}
          aria-keyshortcuts={key}
          title={`New ${label.toLowerCase()} (${key.toUpperCase()})`}
          onClick={onClick}
        >
          {label}
        </Button>
      ))}
      <Button
        icon={FileInput}
        aria-label="Import"
        title="Import items from a file"
        onClick={() => go('import', { draft: name })}
      >
        <span className="import-word">Import</span>
      </Button>
    </>
  );
}
