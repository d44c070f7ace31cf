import { Dialog } from '../ui/index.ts';
import { MOD } from './shortcuts.ts';

const KEYS = {
  Anywhere: {
    [`${MOD}+1…8`]: 'Go to a step',
    [`${MOD}+Z`]: 'Undo',
    [`${MOD}+Shift+Z`]: 'Redo',
    '?': 'Show these shortcuts',
  },
  'In the grid': {
    Arrows: 'Move',
    K: 'Keep the cell, and write its pair',
    D: 'Drop it: type a reason, then Enter',
    U: 'Leave it undecided',
    N: 'Next undecided cell',
  },
  'In the editor': {
    Esc: 'Back to the list',
    [`${MOD}+Enter`]: 'Back to the grid',
  },
  'In the list of items': {
    P: 'New pair',
    C: 'New control',
    R: 'New practice item',
    '/': 'Search',
    Enter: 'Edit the item',
    Space: 'Mark it; Shift and an arrow mark more',
    [`${MOD}+A`]: 'Mark all that are listed',
    E: 'Change what is marked',
    Delete: 'Remove what is marked, or the pair',
  },
};

export const ShortcutsDialog = ({ onClose }: { onClose(): void }) => (
  <Dialog
    wide
    title="Keyboard shortcuts"
    lead="In a text field, letters are typed and undo takes back typing."
    onClose={onClose}
  >
    <div className="shortcuts">
      {Object.entries(KEYS).map(([title, keys]) => (
        <section key={title}>
          <h3>{title}</h3>
          <dl className="facts">
            {Object.entries(keys).flatMap(([key, does]) => [
              <dt key={key}>
                <kbd>{key}</kbd>
              </dt>,
              <dd key={does}>{does}</dd>,
            ])}
          </dl>
        </section>
      ))}
    </div>
  </Dialog>
);
