import { Columns, Dialog, Section } from '../ui/index.ts';
import { MOD } from './shortcuts.ts';

const KEYS = {
  Anywhere: {
    [`${MOD}+1…8`]: 'Go to a step',
    [`${MOD}+Z`]: 'Undo',
    [`${MOD}+Shift+Z`]: 'Redo',
    '?': 'Show these keys',
  },
  'In the grid': {
    Arrows: 'Move',
    K: 'Keep the cell, and write its pair',
    D: 'Drop it: type a reason, then Enter',
    U: 'Leave it undecided',
    N: 'Next undecided cell',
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
  'In the editor': {
    Esc: 'Back to the list',
    [`${MOD}+Enter`]: 'Back to the grid',
  },
};

export const KeysDialog = ({ onClose }: { onClose(): void }) => (
  <Dialog wide title="Keys" lead="In a text field, letters are typed and undo takes back typing." onClose={onClose}>
    <Columns min={340}>
      {Object.entries(KEYS).map(([title, keys]) => (
        <Section key={title} plain title={title}>
          <dl className="facts">
            {Object.entries(keys).flatMap(([key, does]) => [
              <dt key={key}>
                <kbd>{key}</kbd>
              </dt>,
              <dd key={does}>{does}</dd>,
            ])}
          </dl>
        </Section>
      ))}
    </Columns>
  </Dialog>
);
