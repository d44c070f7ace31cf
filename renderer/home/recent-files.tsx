import { useQuery } from '@tanstack/react-query';
import { File } from 'lucide-react';
import { openFiles } from '../files/open.ts';
import { Link } from '../ui/buttons.tsx';
import { fileName } from '../ui/format.ts';
import { Section } from '../ui/layout.tsx';

const SHOWN = 5;

export const useRecentFiles = (): string[] | undefined =>
  useQuery({ queryKey: ['recent files'], queryFn: () => window.trapseal.recentFiles() }).data;

/** Shows nothing until there are some. */
export function RecentFiles({ extensions }: { extensions?: string[] }) {
  const paths = (useRecentFiles() ?? []).filter(
    (path) => extensions?.some((extension) => path.endsWith(`.${extension}`)) ?? true,
  );
  if (paths.length === 0) return null;
  return (
    <Section plain title="Recent files">
      <ul className="recent-files bare-list">
        {paths.slice(0, SHOWN).map((path) => (
          <li key={path} className="field-line">
            <File />
            <Link onClick={() => openFiles([path])}>{fileName(path)}</Link>
            <span className="muted small clip">{path.slice(0, -fileName(path).length - 1)}</span>
          </li>
        ))}
      </ul>
    </Section>
  );
}
