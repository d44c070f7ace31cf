import { Page } from '../ui/layout.tsx';

export default function Home() {
  return (
    <Page title="Trapseal" lead="Keeps test sets sealed from the people and agents who build the systems under test." />
  );
}
