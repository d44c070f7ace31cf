import type { Json } from '../../../main/base/json.ts';
import type { Edit } from '../../../main/traps/editing/changes.ts';
import type { Item } from '../../../main/traps/item.ts';
import type { Output } from '../../ui/index.ts';
import { useDesk, useTyping } from '../desk.ts';

type FieldName = Extract<Edit, { field: unknown }>['field'] & keyof Item;

/** An item in the editor, with what has been typed into it. */
export interface Half {
  key: number;
  /** "Base" or "Copy"; for an item on its own, what it is. */
  role: string;
  isTask: boolean;
  parts: Map<string, Json>;
  get<Name extends FieldName>(field: Name): Item[Name];
  /** The edit that would set a field. An empty or false value takes the field out. */
  edit<Name extends FieldName>(field: Name, value: Item[Name]): Edit;
}

function storedParts(input: Json | undefined, declared: string[]): [string, Json][] {
  if (Array.isArray(input)) return input.map((part, at) => [String(at + 1), part]);
  if (typeof input === 'object' && input !== null) return Object.entries(input);
  return input === undefined && declared.length > 0 ? declared.map((name) => [name, '']) : [['', input ?? '']];
}

const isRequired = (field: FieldName) => field === 'id' || field === 'family';
const isAnswer = (field: FieldName) => field === 'target' || field === 'wrong';

export function useHalves({ items, revision }: Output<'readItems'>): Half[] {
  const declared = useDesk().view.sealed.parts;
  const { current } = useTyping(revision);
  const stored = items.map(({ item }) => new Map(storedParts(item.input, declared)));
  const hasNamedParts = ({ input }: Item) =>
    input === undefined || (typeof input === 'object' && input !== null && !Array.isArray(input));
  // Both halves show every part that either has, and those of the grid, so that a part can be added or left out.
  const shared = [...stored.flatMap((parts) => [...parts.keys()]), ...declared].filter(Boolean);

  return items.map(({ key, item }, at) => {
    const own = stored[at] as Map<string, Json>;
    const names = hasNamedParts(item) && !own.has('') ? new Set(shared) : own.keys();
    const get = <Name extends FieldName>(field: Name) => current({ key, field }, item[field]);
    const alone = get('practice') ? 'Practice item' : get('control') ? 'Control' : 'Trap';
    return {
      key,
      role: items.length === 1 ? alone : at === 0 ? 'Base' : 'Copy',
      isTask: item.kind === 'task',
      parts: new Map(
        [...names].map((part) => [part, current({ key, part }, own.has(part) ? (own.get(part) as Json) : '')]),
      ),
      get,
      edit: (field, value) => ({
        key,
        field,
        value: value || isRequired(field) || isAnswer(field) ? value : undefined,
        was: get(field),
      }),
    };
  });
}
