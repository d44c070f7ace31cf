const LOBES = Array.from({ length: 12 }, (_, index) => index * 30);

/** A wax seal with a keyhole. */
export const SealMark = ({ size }: { size: number }) => (
  <svg className="seal-mark" width={size} height={size} viewBox="-24 -24 48 48" aria-hidden="true">
    <circle r="19" />
    {LOBES.map((angle) => (
      <circle key={angle} cy="-17" r="6" transform={`rotate(${angle})`} />
    ))}
    <circle className="seal-ring" r="14.5" />
    <path className="seal-keyhole" d="M-2.2 .8a4.8 4.8 0 1 1 4.4 0L3.8 8h-7.6z" />
  </svg>
);
