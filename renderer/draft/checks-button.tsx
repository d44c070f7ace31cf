import { CircleCheck, CircleX, TriangleAlert } from 'lucide-react';

const ICONS = { bad: CircleX, warn: TriangleAlert, good: CircleCheck, neutral: CircleCheck };

interface ChecksButtonProps {
  tone: keyof typeof ICONS;
  onClick(): void;
  children: string;
}

/** What the checks say in a few words, and the way to the rest. */
export function ChecksButton({ tone, onClick, children }: ChecksButtonProps) {
  const Icon = ICONS[tone];
  return (
    <button type="button" className="badge checks-button" data-tone={tone} onClick={onClick}>
      <Icon />
      {children}
    </button>
  );
}
