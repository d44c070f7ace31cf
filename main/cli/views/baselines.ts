import { designTable, familyTables } from '../../audit/baselines/side-by-side.ts';
import { flatten, heading } from '../../audit/document/model.ts';
import type { baselines } from '../../operations/baselines.ts';
import type { OutputOf } from '../../operations/operation.ts';
import type { DesignCounts } from '../../study/baselines/entrants.ts';
import { blockLines } from '../document.ts';
import type { Lines } from '../terminal.ts';

export const sideBySideLines = (title: string, designs: DesignCounts[]): Lines =>
  blockLines(flatten([heading(title), designTable(designs), heading('By family'), familyTables(designs)]));

export const surveyLines = ({ title, designs, blocks }: OutputOf<typeof baselines>): Lines =>
  designs.length === 0
    ? [`No run on "${title}" has ended yet.`]
    : [sideBySideLines(`Designs on ${title}`, designs), '', blockLines(blocks.findings)];
