import { type ComponentProps, type CSSProperties, type ReactNode, useId } from 'react';
import { Field, FieldGroup, type FieldProps, useField } from './form.tsx';

export interface ValueProps<T> extends FieldProps {
  value: T;
  onChange(value: T): void;
}

type Typing<Tag extends 'input' | 'textarea'> = ValueProps<string> &
  Pick<ComponentProps<Tag>, 'placeholder' | 'autoFocus' | 'onBlur' | 'onKeyDown' | 'ref' | 'readOnly'> & {
    /** Shows the text in a fixed-width font. */
    code?: boolean;
  };

function typingAttributes<Tag extends 'input' | 'textarea'>(props: Typing<Tag>) {
  const { value, onChange, placeholder, autoFocus, readOnly, code } = props;
  return {
    className: 'input',
    spellCheck: false,
    autoComplete: 'off',
    'data-code': code,
    'data-autofocus': autoFocus,
    autoFocus,
    readOnly,
    placeholder,
    value,
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
}

export function TextField(props: Typing<'input'> & { type?: 'text' | 'password' | 'date' | 'search' }) {
  const { type, ref, onBlur, onKeyDown } = props;
  return (
    <Field {...props}>
      {(control) => <input {...control} {...typingAttributes<'input'>(props)} {...{ type, ref, onBlur, onKeyDown }} />}
    </Field>
  );
}

/** Text, with a menu of what it might be. */
export function SuggestField({ suggestions, ...props }: Typing<'input'> & { suggestions: string[] }) {
  const list = useId();
  return (
    <Field {...props}>
      {(control) => (
        <>
          <input {...control} {...typingAttributes<'input'>(props)} list={list} />
          <datalist id={list}>
            {suggestions.map((suggestion) => (
              <option key={suggestion} value={suggestion} />
            ))}
          </datalist>
        </>
      )}
    </Field>
  );
}

/** Grows with its text, from `rows` lines. */
export function TextArea(props: Typing<'textarea'> & { rows?: number }) {
  const { rows, ref, onBlur, onKeyDown } = props;
  const style = { '--rows': rows } as CSSProperties;
  return (
    <Field {...props}>
      {(control) => (
        <textarea {...control} {...typingAttributes<'textarea'>(props)} {...{ style, ref, onBlur, onKeyDown }} />
      )}
    </Field>
  );
}

type NumberProps = ValueProps<number | undefined> &
  Pick<ComponentProps<'input'>, 'min' | 'max' | 'step' | 'placeholder'>;

/** An empty field is `undefined`. */
export const NumberField = ({ value, onChange, min, max, step, placeholder, ...field }: NumberProps) => (
  <Field {...field}>
    {(control) => (
      <input
        {...control}
        {...{ min, max, step, placeholder }}
        className="input"
        type="number"
        value={value ?? ''}
        onChange={({ target }) => onChange(target.value === '' ? undefined : target.valueAsNumber)}
      />
    )}
  </Field>
);

export interface Option<T extends string> {
  value: T;
  label: string;
  hint?: ReactNode;
}

interface ChoiceProps<T extends string> extends FieldProps {
  value: T;
  onChange(value: NoInfer<T>): void;
  options: readonly (NoInfer<T> | Option<NoInfer<T>>)[];
}

const asOption = <T extends string>(option: T | Option<T>): Option<T> =>
  typeof option === 'string' ? { value: option, label: option } : option;

export const SelectField = <T extends string>({ value, onChange, options, ...field }: ChoiceProps<T>) => (
  <Field {...field}>
    {(control) => (
      <select {...control} className="input" value={value} onChange={({ target }) => onChange(target.value as T)}>
        {options.map(asOption).map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
    )}
  </Field>
);

export function RadioGroup<T extends string>(props: ChoiceProps<T> & { inline?: boolean }) {
  const { value, onChange, options, inline, ...field } = props;
  const group = useId();
  return (
    <FieldGroup {...field}>
      <div className="choices" data-inline={inline}>
        {options.map(asOption).map((option) => (
          <label key={option.value} className="choice">
            <input type="radio" name={group} checked={option.value === value} onChange={() => onChange(option.value)} />
            <span>{option.label}</span>
            {option.hint && <span className="field-hint">{option.hint}</span>}
          </label>
        ))}
      </div>
    </FieldGroup>
  );
}

export function Checkbox({ value, onChange, ...field }: ValueProps<boolean>) {
  const { control, notes } = useField(field);
  return (
    <div className="choice">
      <input {...control} type="checkbox" checked={value} onChange={({ target }) => onChange(target.checked)} />
      <label className={field.hideLabel ? 'visually-hidden' : undefined} htmlFor={control.id}>
        {field.label}
      </label>
      {notes && <div className="field-hint">{notes}</div>}
    </div>
  );
}
