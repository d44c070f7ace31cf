import { CircleAlert, type LucideIcon } from 'lucide-react';
import { createContext, type ReactNode, use, useId, useLayoutEffect, useState } from 'react';
import type { ErrorCode, Failure } from '../../main/base/errors.ts';
import { Button } from './buttons.tsx';
import { hintOf } from './hints.ts';
import { Row } from './layout.tsx';
import type { ActionState } from './operations.ts';
import { ActionStatus } from './progress.tsx';

const FormFailure = createContext<{ failure?: Failure; claim?(failure: Failure): void }>({});

interface FormProps {
  action: ActionState;
  onSubmit(): unknown;
  /** The label of the button that submits. */
  submit: string;
  icon?: LucideIcon;
  danger?: boolean;
  /** Its button is not the screen's next step. */
  secondary?: boolean;
  disabled?: boolean;
  /** What must be done first. It holds the button back, and stands beside it. */
  lacks?: string | false;
  /** More buttons, after the one that submits. */
  actions?: ReactNode;
  children?: ReactNode;
}

/** Fields, progress and a button. A failure stands beside the field that it belongs to, or else above the button. */
export function Form(props: FormProps) {
  const { action, onSubmit, submit, icon, danger, secondary, lacks, actions, children } = props;
  const disabled = props.disabled || Boolean(lacks);
  const [claimed, claim] = useState<Failure>();
  return (
    <form
      className="stack"
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        // A half-typed date or number reads as an empty field, and must not pass for one.
        const unreadable = [...event.currentTarget.querySelectorAll('input')].find(({ validity }) => validity.badInput);
        if (unreadable) unreadable.reportValidity();
        else if (!disabled && !action.running) onSubmit();
      }}
    >
      <FormFailure value={{ failure: action.failure, claim }}>{children}</FormFailure>
      <ActionStatus action={claimed === action.failure ? { ...action, failure: undefined } : action} />
      <Row>
        <Button
          type="submit"
          variant={danger ? 'danger' : secondary ? undefined : 'primary'}
          icon={icon}
          busy={action.running}
          disabled={disabled}
        >
          {submit}
        </Button>
        {actions}
        {lacks && !action.running && <span className="muted small">{lacks}</span>}
      </Row>
    </form>
  );
}

export interface FieldProps {
  label: string;
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean;
  hint?: ReactNode;
  error?: string;
  /** The operation's input that this field fills: inside a `Form`, complaints about it stand here. */
  name?: string;
  /** Other failures that this field is the cause of. */
  codes?: ErrorCode[];
  disabled?: boolean;
}

function complaintAbout({ name, codes }: FieldProps, failure: Failure): string | undefined {
  if (codes?.includes(failure.code)) return [failure.message, hintOf(failure)].filter(Boolean).join(' ');
  const prefix = `${name}: `;
  return failure.message.startsWith(prefix) ? failure.message.slice(prefix.length) : undefined;
}

/** The attributes that tie a control to its hint and error, and those notes themselves. */
export function useField(field: FieldProps) {
  const id = useId();
  const { failure, claim } = use(FormFailure);
  const complaint = failure && complaintAbout(field, failure);
  useLayoutEffect(() => {
    if (failure && complaint) claim?.(failure);
  }, [failure, complaint, claim]);
  const error = field.error ?? complaint;
  const described = error || field.hint ? `${id}-notes` : undefined;
  return {
    control: { id, disabled: field.disabled, 'aria-invalid': Boolean(error), 'aria-describedby': described },
    labelClass: field.hideLabel ? 'visually-hidden' : 'field-label',
    notes: described && (
      <div id={described}>
        {error && (
          <p className="field-error" role="alert">
            <CircleAlert />
            {error}
          </p>
        )}
        {field.hint && <div className="field-hint">{field.hint}</div>}
      </div>
    ),
  };
}

type Control = ReturnType<typeof useField>['control'];

/** A label, hint and error around one control. */
export function Field({ children, ...field }: FieldProps & { children(control: Control): ReactNode }) {
  const { control, labelClass, notes } = useField(field);
  return (
    <div className="field">
      <label className={labelClass} htmlFor={control.id}>
        {field.label}
      </label>
      {children(control)}
      {notes}
    </div>
  );
}

/** A label, hint and error around several controls. */
export function FieldGroup({ children, ...field }: FieldProps & { children: ReactNode }) {
  const { control, labelClass, notes } = useField(field);
  return (
    <fieldset className="field" disabled={field.disabled} aria-describedby={control['aria-describedby']}>
      <legend className={labelClass}>{field.label}</legend>
      {children}
      {notes}
    </fieldset>
  );
}
