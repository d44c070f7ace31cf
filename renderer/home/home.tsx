import { Archive, ChevronRight, FolderOpen, Footprints, PencilLine, PencilRuler, Scale } from 'lucide-react';
import { chooseAndOpen } from '../files/open.ts';
import { go } from '../shell/navigation.ts';
import { SealMark } from '../shell/seal-mark.tsx';
import { Button } from '../ui/buttons.tsx';
import { Page, Section } from '../ui/layout.tsx';
import { Medallion } from '../ui/notices.tsx';
import './home.css';
import { RecentFiles, useRecentFiles } from './recent-files.tsx';

const ROLES = [
  {
    role: 'Sealer',
    screen: 'drafts',
    icon: PencilLine,
    title: 'Write and seal traps',
    text: 'Write awkward cases or import them, check them, and seal them into a file that is safe to post.',
  },
  {
    role: 'Designer',
    screen: 'design',
    icon: PencilRuler,
    title: 'Submit a design',
    text: "Read a set's brief, try your system on its practice items, and send it in for a scorecard.",
  },
  {
    role: 'Keeper',
    screen: 'sets',
    icon: Archive,
    title: 'Run designs on a set',
    text: 'Admit designers, run their submissions in a sandbox, and see who has been told what.',
  },
  {
    role: 'Reviewer',
    screen: 'test-day',
    icon: Scale,
    title: 'Unseal on test day',
    text: "Put the key's shares together, check the keeper's record, and read every answer.",
  },
] as const;

const Invitation = () => (
  <div className="invitation">
    <SealMark size={56} />
    <div className="heading-text">
      <h2>New here? Play every role once</h2>
      <p className="muted">
        Seal 25 example bug reports, run four designs on them, and unseal the answers. It takes five minutes and no
        set-up.
      </p>
    </div>
    <Button variant="primary" icon={Footprints} onClick={() => go('walk')}>
      Take the guided walk
    </Button>
  </div>
);

/** It does not wait for the vault, so that the window can be used the moment it opens. */
export default function Home() {
  const isNew = useRecentFiles()?.length === 0;
  return (
    <Page
      title="Tests that builders cannot study for"
      lead="Trapseal keeps test sets sealed from the people and agents who build the systems under test. Nothing leaves this computer but the files that you send."
      actions={
        <Button icon={FolderOpen} title="Or drop one on the window" onClick={() => chooseAndOpen('Open a file')}>
          Open a file…
        </Button>
      }
    >
      {isNew && <Invitation />}
      <Section plain title="What is your part?">
        <div className="roles">
          {ROLES.map(({ role, screen, icon, title, text }) => (
            <button key={role} type="button" className="card role" onClick={() => go(screen)}>
              <Medallion icon={icon} />
              <span className="callout-text">
                <span className="eyebrow">{role}</span>
                <span className="empty-title">{title}</span>
                <span className="muted">{text}</span>
              </span>
              <ChevronRight />
            </button>
          ))}
        </div>
      </Section>
      <RecentFiles />
    </Page>
  );
}
