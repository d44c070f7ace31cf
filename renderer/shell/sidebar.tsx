import { ArrowLeft, Lock, LockOpen, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { IconButton } from '../ui/buttons.tsx';
import { capitalise } from '../ui/format.ts';
import { dropJob, type Job, jobs } from '../ui/jobs.ts';
import { useOperation } from '../ui/operations.ts';
import { ProgressBar } from '../ui/progress.tsx';
import { back, go, type ScreenName, trail } from './navigation.ts';
import { NAV_GROUPS, type Screen } from './screen.ts';
import { SCREENS } from './screens.ts';
import { SealMark } from './seal-mark.tsx';

const ENTRIES = Object.entries(SCREENS) as [ScreenName, Omit<Screen<never>, 'View'>][];

function JobLeftBehind({ id, job }: { id: string; job: Job }) {
  if (!job.ended) return <ProgressBar progress={job.progress} onCancel={() => window.trapseal.cancel(id)} />;
  return (
    <div className="field-line small" role="status">
      <span className="callout-text">{job.ended.failure?.message ?? `${capitalise(job.progress.step)}: done.`}</span>
      <IconButton icon={X} label="Dismiss" onClick={() => dropJob(id)} />
    </div>
  );
}

const JobsLeftBehind = () =>
  [...jobs.useValue((all) => all)]
    .filter(([, job]) => job.adrift && (job.reported || job.ended))
    .map(([id, job]) => (
      <div key={id} className="sidebar-job">
        <JobLeftBehind id={id} job={job} />
      </div>
    ));

function Owner() {
  // Asking loads all the operations, which would hold up the first paint on a computer with few cores.
  const [painted, setPainted] = useState(false);
  useEffect(() => void requestIdleCallback(() => setPainted(true), { timeout: 500 }), []);
  const status = useOperation('status', {}, { enabled: painted }).data;
  if (!status?.owner) return null;
  return (
    <div className="sidebar-owner">
      <div className="callout-text">
        <strong className="clip">{status.owner.name}</strong>
        <span className="muted small">{status.unlocked ? 'Vault unlocked' : 'Vault locked'}</span>
      </div>
      {status.unlocked ? (
        <IconButton icon={Lock} label="Lock the vault" onClick={() => window.trapseal.lock()} />
      ) : (
        <IconButton icon={LockOpen} label="Unlock the vault" onClick={() => go('vault')} />
      )}
    </div>
  );
}

export function Sidebar() {
  const { route, earlier } = trail.useValue((all) => all);
  const current = SCREENS[route.name].under ?? route.name;
  return (
    <aside className="sidebar" aria-label="Trapseal">
      <div className="brand">
        <SealMark size={28} />
        <span>Trapseal</span>
        <IconButton icon={ArrowLeft} label="Back" disabled={earlier.length === 0} onClick={back} />
      </div>
      <nav aria-label="Screens">
        {NAV_GROUPS.map((group) => (
          <ul key={group} className="bare-list" aria-label={group}>
            {ENTRIES.map(
              ([name, { nav }]) =>
                nav?.group === group && (
                  <li key={name}>
                    <button
                      type="button"
                      title={nav.label}
                      aria-label={nav.label}
                      aria-current={name === current && 'page'}
                      onClick={() => go(name as 'home')}
                    >
                      <nav.icon />
                      <span>{nav.label}</span>
                    </button>
                  </li>
                ),
            )}
          </ul>
        ))}
      </nav>
      <div className="sidebar-jobs stack" data-gap="small">
        <JobsLeftBehind />
      </div>
      <Owner />
    </aside>
  );
}
