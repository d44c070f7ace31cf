import { useState } from 'react';
import type { Selection } from '../../../main/traps/editing/selection.ts';
import type { Target } from '../../../main/traps/item.ts';
import { Columns, Dialog, Form, plural, SelectField, TextField, useAction } from '../../ui/index.ts';
import { useDesk } from '../desk.ts';
import { FamilyField } from './filing.tsx';
import { DEFERRALS } from './handling.tsx';
import { TargetField } from './target-field.tsx';

const AS_IS = { value: '', label: 'Leave as it is' };
const YES_OR_NO = [AS_IS, { value: 'yes', label: 'Yes' }, { value: 'no', label: 'No' }];
const FLAGS: Record<string, true | null> = { yes: true, no: null };

interface BulkProps {
  where: Selection;
  items: number;
  onDone(): void;
  onClose(): void;
}

export function BulkDialog({ where, items, onDone, onClose }: BulkProps) {
  const { draft, notice } = useDesk();
  const [given, give] = useState({ family: '', defer: '', control: '', practice: '', pairing: '', pair: '' });
  const [target, setTarget] = useState<Target>();
  const edit = useAction('editItems');
  const bind = (name: keyof typeof given) => ({
    value: given[name],
    onChange: (value: string) => give({ ...given, [name]: value }),
  });
  const fields = {
    family: given.family.trim() || undefined,
    defer: given.defer || undefined,
    control: FLAGS[given.control],
    practice: FLAGS[given.practice],
    pair: given.pairing === 'part' ? null : (given.pairing && given.pair.trim()) || undefined,
    target,
  };
  async function submit() {
    const done = await edit.run({ draft, where, fields });
    if (!done) return;
    notice.set({ text: `Changed ${plural(done.items, 'item')}.` });
    onClose();
    onDone();
  }
  const pairings = [AS_IS, { value: 'part', label: 'Take out of their pairs' }];
  if (items === 2) pairings.push({ value: 'join', label: 'Make these two a pair' });
  return (
    <Dialog title={`Change ${plural(items, 'item')}`} lead="What you leave empty stays as it is." onClose={onClose}>
      <Form
        action={edit}
        onSubmit={submit}
        submit="Change"
        lacks={Object.values(fields).every((each) => each === undefined) && 'Say what is to change.'}
      >
        <FamilyField autoFocus {...bind('family')} />
        <TargetField label="Right answer" value={target} onChange={setTarget} />
        <Columns min={200}>
          <SelectField<string> label="Handing it to a person" options={[AS_IS, ...DEFERRALS]} {...bind('defer')} />
          <SelectField<string> label="Pairing" options={pairings} {...bind('pairing')} />
          <SelectField<string> label="Control" options={YES_OR_NO} {...bind('control')} />
          <SelectField<string>
            label="Practice item"
            hint="Practice items are public."
            options={YES_OR_NO}
            {...bind('practice')}
          />
        </Columns>
        {given.pairing === 'join' && <TextField label="Name of the pair" {...bind('pair')} />}
      </Form>
    </Dialog>
  );
}
