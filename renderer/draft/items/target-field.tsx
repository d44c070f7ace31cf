import { Plus } from 'lucide-react';
import { useState } from 'react';
import type { Field } from '../../../main/traps/form.ts';
import type { Target } from '../../../main/traps/item.ts';
import { FieldGroup, IconButton, Link, SelectField, TextField, type ValueProps } from '../../ui/index.ts';
import { useDesk } from '../desk.ts';
import { type Condition, TESTS, type Test, testsFor, toConditions, toTarget } from './conditions.ts';
import { JsonField } from './json-field.tsx';

function optionsOf(field: Field) {
  if (field.type === 'choice') return field.choices.map((value) => ({ value, label: value }));
  return field.type === 'boolean'
    ? [
        { value: 'true', label: 'yes' },
        { value: 'false', label: 'no' },
      ]
    : undefined;
}

function Operand({ field, blank, ...props }: ValueProps<string> & { field: Field; blank: string }) {
  const options = optionsOf(field);
  if (!options) {
    return (
      <TextField {...props} hideLabel placeholder={field.type === 'number' ? `${field.min} to ${field.max}` : blank} />
    );
  }
  // A value from a file may be spelt another way, or be off the form.
  const stray = props.value === '' || options.some(({ value }) => value === props.value) ? [] : [props.value];
  return <SelectField<string> {...props} hideLabel options={[{ value: '', label: blank }, ...options, ...stray]} />;
}

function ConditionRow({
  field,
  value,
  onChange,
}: Pick<ValueProps<Condition>, 'value' | 'onChange'> & { field: Field }) {
  const { test, operands } = value;
  const tests = [...new Set([...testsFor(field), test])];
  const isList = (each: Test) => each === 'is' || each === 'not';
  function setTest(next: Test) {
    const [first = '', second = ''] = operands;
    const kept = next === 'between' ? [first, second] : isList(next) && isList(test) ? operands : [first];
    onChange({ test: next, operands: kept });
  }
  return (
    <div className="condition">
      <span className="clip" title={field.description ?? field.name}>
        {field.name}
      </span>
      {tests.length > 1 ? (
        <SelectField
          label={`Test for ${field.name}`}
          hideLabel
          options={tests.map((each) => ({ value: each, label: TESTS[each] }))}
          value={test}
          onChange={setTest}
        />
      ) : (
        <span className="only-test">{TESTS[test]}</span>
      )}
      <div className="operands">
        {operands.map((operand, at) => (
          <Operand
            // biome-ignore lint/suspicious/noArrayIndexKey: an operand has no identity but its place
            key={at}
            field={field}
            label={at === 0 ? field.name : `${field.name}, value ${at + 1}`}
            blank={at === 0 ? 'anything' : test === 'between' ? 'and…' : 'or…'}
            value={operand}
            onChange={(text) => onChange({ test, operands: operands.with(at, text) })}
          />
        ))}
      </div>
      {isList(test) && field.type !== 'boolean' && (
        <IconButton
          icon={Plus}
          label={`Another value for ${field.name}`}
          disabled={operands.includes('')}
          onClick={() => onChange({ test, operands: [...operands, ''] })}
        />
      )}
    </div>
  );
}

/** A target, set from the answer form: a line for each field. */
export function TargetField({ value, onChange, ...group }: ValueProps<Target | undefined>) {
  const { form } = useDesk().view.settings;
  // A test that is chosen before its operand is no part of the target yet.
  const [typed, setTyped] = useState<Condition[]>();
  const isMine = typed?.length === form.length && JSON.stringify(toTarget(typed, form)) === JSON.stringify(value);
  const conditions = isMine ? typed : toConditions(value, form);
  if (!conditions) {
    const hint = (
      <>
        This is more than one condition for each field.{' '}
        <Link onClick={() => onChange(undefined)}>Start again with fields</Link>
      </>
    );
    return <JsonField {...group} hint={hint} value={value} onChange={onChange} />;
  }
  function change(next: Condition[]) {
    setTyped(next);
    onChange(toTarget(next, form));
  }
  return (
    <FieldGroup {...group}>
      {conditions.map((condition, at) => {
        const field = form[at] as Field;
        return (
          <ConditionRow
            key={field.name}
            field={field}
            value={condition}
            onChange={(next) => change(conditions.with(at, next))}
          />
        );
      })}
    </FieldGroup>
  );
}
