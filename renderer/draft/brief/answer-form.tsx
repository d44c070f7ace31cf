import { PencilLine, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Field } from '../../../main/traps/form.ts';
import { allowedAnswers } from '../../sets/public-facts.tsx';
import {
  Button,
  Dialog,
  Form,
  IconButton,
  NumberField,
  RadioGroup,
  Row,
  Section,
  Table,
  TextArea,
  TextField,
  useAction,
} from '../../ui/index.ts';
import { useDesk } from '../desk.ts';

const TYPES = [
  { value: 'choice', label: 'One of a list' },
  { value: 'boolean', label: 'Yes or no' },
  { value: 'number', label: 'A number' },
  { value: 'text', label: 'Free text' },
] as const;

/** A form is changed in one step, since every target follows it. */
function FieldDialog({ field, onClose }: { field?: Field; onClose(): void }) {
  const { draft, view } = useDesk();
  const [name, setName] = useState(field?.name ?? '');
  const [description, setDescription] = useState(field?.description ?? '');
  const [type, setType] = useState<Field['type']>(field?.type ?? 'choice');
  const [lines, setLines] = useState(field?.type === 'choice' ? field.choices.join('\n') : '');
  const [min, setMin] = useState<number | undefined>(field?.type === 'number' ? field.min : 0);
  const [max, setMax] = useState<number | undefined>(field?.type === 'number' ? field.max : 3);
  const change = useAction('changeSettings');
  const choices = [...new Set(lines.split('\n').map((line) => line.trim()))].filter(Boolean);
  const lacks =
    (name.trim() === '' && 'Give it a name.') ||
    (type === 'choice' && choices.length === 0 && 'List its choices.') ||
    (type === 'number' && (min === undefined || max === undefined) && 'Give both ends of its range.');

  async function submit() {
    const made = { name: name.trim(), description: description.trim() || undefined, type, choices, min, max } as Field;
    const held = view.settings.form;
    const form = field ? held.map((each) => (each.name === field.name ? made : each)) : [...held, made];
    if (await change.run({ draft, form, fields: field && [[field.name, made.name]] })) onClose();
  }

  return (
    <Dialog title={field ? 'Change the field' : 'New field'} lead="The answer form is public." onClose={onClose}>
      <Form action={change} onSubmit={submit} submit="Save" lacks={lacks}>
        <TextField label="Name" name="form" autoFocus value={name} onChange={setName} />
        <RadioGroup<Field['type']> label="It takes" inline options={TYPES} value={type} onChange={setType} />
        {type === 'choice' && <TextArea label="Choices" hint="One on each line." value={lines} onChange={setLines} />}
        {type === 'number' && (
          <Row>
            <NumberField label="From" step="any" value={min} onChange={setMin} />
            <NumberField label="To" step="any" value={max} onChange={setMax} />
          </Row>
        )}
        <TextField label="Description" value={description} onChange={setDescription} />
      </Form>
    </Dialog>
  );
}

export function AnswerForm({ children }: { children: ReactNode }) {
  const { view, act } = useDesk();
  const { form } = view.settings;
  const [editing, edit] = useState<{ field?: Field }>();
  const remove = (field: Field) =>
    act(
      'changeSettings',
      { form: form.filter((each) => each !== field), fields: [[field.name, null]] },
      () => 'Removed the field, and what targets asked of it.',
    );
  const buttons = (field: Field) => (
    <Row>
      <IconButton icon={PencilLine} label={`Change ${field.name}`} onClick={() => edit({ field })} />
      <IconButton
        icon={Trash2}
        label={`Remove ${field.name}`}
        disabled={form.length === 1}
        onClick={() => remove(field)}
      />
    </Row>
  );
  return (
    <Section
      title="Answer form"
      lead="Public. What a design fills in for each input."
      actions={
        <Button small icon={Plus} onClick={() => edit({})}>
          Add a field
        </Button>
      }
    >
      <Table
        label="Fields of the answer form"
        rows={form}
        columns={[
          { header: 'Field', cell: ({ name }) => <strong>{name}</strong> },
          { header: 'Takes', cell: allowedAnswers },
          { header: 'Actions', hideHeader: true, width: 66, cell: buttons },
        ]}
      />
      {children}
      {editing && <FieldDialog field={editing.field} onClose={() => edit(undefined)} />}
    </Section>
  );
}
