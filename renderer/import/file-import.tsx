import { FileInput } from 'lucide-react';
import { useState } from 'react';
import type { Failure } from '../../main/base/errors.ts';
import {
  type Action,
  Callout,
  Checkbox,
  Columns,
  Details,
  FailureNotice,
  Form,
  Loaded,
  PathField,
  Section,
  SelectField,
  useOperation,
} from '../ui/index.ts';
import { type Choices, hasHalves, mappingOf } from './choices.ts';
import { ColumnChoices } from './columns.tsx';
import { EncodingField } from './encoding-field.tsx';
import { FirstItems } from './first-items.tsx';

const UNNAMED_COLUMN = /--(input|target) COL/;
const HINTS: [flag: RegExp, hint: string][] = [
  [/--encoding/, 'Choose its encoding. CSV from Excel is most often Windows-1252.'],
  [/--sheet/, 'Choose a sheet, and import one after the other.'],
  [UNNAMED_COLUMN, 'Say what each column is read as.'],
  [/--replace/, 'If it is a new version of that item, let it replace the old one. If not, give it another id.'],
  [/--ignore with the id/, 'Change the id in the file, or leave the id column out to have ids made.'],
];

/** A hint that names a flag of the command line names this screen's control instead. */
const forWindow = (failure: Failure): Failure => ({
  ...failure,
  hint: HINTS.find(([flag]) => flag.test(failure.hint ?? ''))?.[1] ?? failure.hint,
});

/** Columns that have yet to be named are the next step, and no fault of the file. */
const Obstacle = ({ failure }: { failure: Failure }) =>
  UNNAMED_COLUMN.test(failure.hint ?? '') ? (
    <Callout title={failure.message}>Choose below which column is the input, and which the target.</Callout>
  ) : (
    <FailureNotice failure={forWindow(failure)} />
  );

/** How one file is read, the items that it would give, and the button that adds them. */
export function FileImport({ file, set, action }: { file: string; set: string; action: Action<'importItems'> }) {
  const [choices, setChoices] = useState<Choices>(new Map());
  const [answers, setAnswers] = useState({ base: '', copy: '' });
  const [options, setOptions] = useState({ sheet: '', encoding: '', form: '' });
  const [replace, setReplace] = useState(false);
  const stated = Object.fromEntries(Object.entries(options).filter(([, value]) => value));
  const request = { file, set, ...stated, ...mappingOf(choices, answers) };
  const query = useOperation('previewImport', request, { keepPrevious: true });
  const option = (name: keyof typeof options) => ({
    value: options[name],
    onChange(value: string) {
      setOptions({ ...options, [name]: value });
      if (name !== 'form') setChoices(new Map());
      action.reset();
    },
  });
  const isHalfMapped = hasHalves(choices) && !request.halves;
  const isOfEncoding = [query.data?.failure, action.failure].some((each) => each?.hint?.includes('--encoding'));

  return (
    <Loaded query={query}>
      {(preview) => {
        const failure = preview.failure && !isHalfMapped && <Obstacle failure={preview.failure} />;
        const columns = (
          <ColumnChoices
            {...{ preview, choices, answers }}
            onAnswers={setAnswers}
            onChoose={(next) => {
              setChoices(next);
              action.reset();
            }}
          />
        );
        return (
          <>
            <Section title="How it is read" lead={preview.notes.join(' ')}>
              {failure}
              {preview.sheets.length > 1 && (
                <SelectField
                  label="Sheet"
                  {...option('sheet')}
                  value={options.sheet || (preview.sheet ?? '')}
                  options={[...(preview.sheet ? [] : [{ value: '', label: 'Choose…' }]), ...preview.sheets]}
                />
              )}
              {preview.isSetFile && <p>This is a set file: its brief, answer form and grid come with its items.</p>}
              {preview.columns.length > 0 &&
                (preview.isSetFile ? <Details summary="Fields">{columns}</Details> : columns)}
              <Details
                summary="Encoding and answer form"
                open={isOfEncoding || Boolean(options.encoding || options.form)}
              >
                <Columns>
                  <EncodingField {...option('encoding')} />
                  <PathField
                    label="Answer form"
                    hint="Optional: a YAML or JSON file of the answer’s fields, in place of the draft's."
                    extensions={['yaml', 'yml', 'json']}
                    {...option('form')}
                  />
                </Columns>
              </Details>
            </Section>
            {preview.items.length > 0 && (
              <Section title="The first items" lead="Every row is checked on import. If one is bad, none is added.">
                <FirstItems items={preview.items} />
              </Section>
            )}
            <div className="import-bar stack">
              {(replace || action.failure?.hint?.includes('--replace')) && (
                <Checkbox label="Replace the items that have the same ids" value={replace} onChange={setReplace} />
              )}
              <Form
                action={{ ...action, failure: action.failure && forWindow(action.failure) }}
                submit="Import"
                icon={FileInput}
                disabled={!set.trim() || isHalfMapped || Boolean(preview.failure)}
                onSubmit={() => action.run({ ...request, replace })}
              />
            </div>
          </>
        );
      }}
    </Loaded>
  );
}
