import { useLayoutEffect, useRef, useState } from 'react';

/** In device pixels. Chromium draws nothing past twice this, and places things coarsely past this. */
const TALLEST = 2 ** 24;
const SPARE_ROWS = 12;

/**
 * Which rows of one height to draw in a scrolling frame, and where. A list that is too tall for Chromium gets a
 * shorter track, on which each pixel scrolled moves the rows by more than one.
 */
export function useRowsInView(total: number, rowHeight = 40) {
  const frame = useRef<HTMLDivElement>(null);
  const [view, setView] = useState({ top: 0, room: 0 });
  const track = Math.min(total * rowHeight, Math.floor(TALLEST / devicePixelRatio));
  const gearing = (room: number) => (track > room ? (total * rowHeight - room) / (track - room) : 1);
  const top = Math.max(0, Math.min(view.top, track - view.room));
  const passed = Math.round(top * gearing(view.room));
  const first = Math.max(0, Math.floor(passed / rowHeight) - SPARE_ROWS);
  const end = Math.min(total, Math.ceil((passed + innerHeight) / rowHeight) + SPARE_ROWS);

  function onScroll() {
    if (frame.current) setView({ top: frame.current.scrollTop, room: frame.current.clientHeight });
  }

  // A frame that was taken away while the list was empty comes back at its top, with no scroll event.
  useLayoutEffect(() => {
    if (frame.current && frame.current.scrollTop !== view.top) onScroll();
  });

  function scrollTo(index: number) {
    if (!frame.current) return;
    const { scrollTop, clientHeight: room } = frame.current;
    const atTop = Math.floor((index * rowHeight) / gearing(room));
    const atBottom = Math.ceil(((index + 1) * rowHeight - room) / gearing(room));
    frame.current.scrollTop = Math.min(atTop, Math.max(scrollTop, atBottom));
    onScroll();
  }

  const indexes = Array.from({ length: end - first }, (_, at) => first + at);
  const visible = indexes.map((index) => ({ index, start: top + index * rowHeight - passed }));
  return { frame, total, rowHeight, visible, track, onScroll, scrollTo };
}
