import { split } from 'shlex';
import { expect, test } from 'vitest';
import { folderOf } from '../../e2e/support/sandbox.ts';
import { seatbeltConfine } from './seatbelt.ts';

test("the macOS profile opens only the design's folder, its scratch space and its own ports", () => {
  const [folder, own] = [folderOf({ 'vault/db': '' }), folderOf({})];
  const confine = seatbeltConfine({ folder, readable: [], hidden: [`${folder}/vault`] }, [11434]);
  const words = split(confine({ command: ['node', "it's.js"], readable: [] }, [own], own).at(-1));
  const profile = words[words.indexOf('-p') + 1];
  const rules = (action) => profile.split(/\n(?=\()/).filter((rule) => rule.startsWith(`(${action}`));

  expect(rules('deny default')).toHaveLength(1);
  expect(profile.match(/\(allow network.*/g)).toEqual(['(allow network-outbound (remote ip "localhost:11434"))']);
  expect(rules('deny file-read*')[0]).toContain('(subpath "/")');
  expect(rules('allow file-read*\n').join()).toContain(`(subpath "${folder}")`);
  expect(rules('deny file-read*').at(-1)).toContain(`${folder}/vault`);
  expect(
    rules('allow file-write*')
      .join()
      .match(/(?<=subpath ")(?!\/dev\/)[^"]+/g),
  ).toEqual([own]);
  expect(split(words.at(-1))).toEqual(['exec', '/usr/bin/env', `TMPDIR=${own}`, 'node', "it's.js"]);
});
