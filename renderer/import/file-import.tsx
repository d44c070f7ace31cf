import { FileInput } from 'lucide-react';
import { useState } from 'react';
import { type Action, Checkbox, Details, Form, Loaded, Section, SelectField, useOperation } from '../ui/index.ts';
import { type Choices, hasHalves, mappingOf } from './choices.ts';
import { ColumnChoices } from './columns.tsx';
import { FirstItems } from './first-items.tsx';
import { forWindow, Obstacle } from './obstacle.tsx';
import { NO_OPTIONS, type OptionName, ReadingOptions } from './reading-options.tsx';

/** How one file is read, the items that it would give, and the button that adds them. */
export function FileImport({ file, set, action }: { file: string; set: string; action: Action<'importItems'> }) {
  const [choices, setChoices] = useState<Choices>(new Map());
  const [answers, setAnswers] = useState({ base: '', copy: '' });
  const [options, setOptions] = useState(NO_OPTIONS);
  const [isStated, setStated] = useState(false);
  const [replace, setReplace] = useState(false);
  const stated = Object.fromEntries(Object.entries(options).filter(([, value]) => value.trim()));
  const request = { file, set, ...stated, ...mappingOf(choices, answers) };
  const query = useOperation('previewImport', request, { keepPrevious: true });
  const option = (name: OptionName) => ({
    value: options[name],
    onChange(value: string) {
      setOptions({ ...options, [name]: value });
      if (name !== 'sheet') setStated(true);
      if (name !== 'form' && name !== 'familyName') setChoices(new Map());
      action.reset();
    },
  });
  const isHalfMapped = hasHalves(choices) && !request.halves;
  const isOfEncoding = [query.data?.failure, action.failure].some((each) => each?.hint?.includes('--encoding'));

  return (
    <Loaded query={query}>
      {(preview) => {
        const failure = preview.failure && !isHalfMapped && <Obstacle failure={preview.failure} />;
        const isUnread = isOfEncoding || (preview.failure !== undefined && preview.columns.length === 0);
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
              {preview.sheets.length > 1 && (
                <SelectField
                  label="Sheet"
                  {...option('sheet')}
                  value={options.sheet || (preview.sheet ?? '')}
                  options={[...(preview.sheet ? [] : [{ value: '', label: 'Choose…' }]), ...preview.sheets]}
                />
              )}
              {failure}
              {preview.isSetFile && <p>This is a set file: its brief, answer form and grid come with its items.</p>}
              {preview.columns.length > 0 &&
                (preview.isSetFile ? <Details summary="Fields">{columns}</Details> : columns)}
              <ReadingOptions bind={option} open={isUnread || isStated} />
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
                lacks={
                  set.trim()
                    ? (isHalfMapped || Boolean(preview.failure)) && 'See above what it still needs.'
                    : 'Name a draft that is not sealed.'
                }
                onSubmit={() => action.run({ ...request, replace })}
              />
            </div>
          </>
        );
      }}
    </Loaded>
  );
}
