// A language is what it takes to tell its comments from its code: the comments, and the strings that may hold
// something that looks like one. A hunk can begin and end anywhere, so no pattern relies on seeing the whole file.

const raw = String.raw;
const END = raw`(?![^])`;
const until = (open: string, close: string) => raw`${open}[^]*?(?:${close}|${END})`;

const DOUBLE = raw`(?<!\\)"(?:[^"\\\n]|\\.)*"`;
const SINGLE = raw`(?<!\\)'(?:[^'\\\n]|\\.)*'`;
/** Where a lone quote also marks a lifetime, a type variable or a transpose. */
const CHARACTER = raw`'(?:[^'\\\n]|\\.\w{0,5})'`;
/** Without backslash escapes. */
const PLAIN = raw`"[^"\n]*"|'[^'\n]*'`;
/** One that ends a statement closes a string which began above the hunk. */
const BACKTICKS = raw`(?<!\\)\x60(?![;,)]+$)[^]*?(?<!\\)\x60`;
const TRIPLE_QUOTED = raw`(?:"""[^]*?"""|'''[^]*?''')`;
const TRIPLE = raw`(?="""|''')(?<=(?:[=(,[+]|return)\s{0,80}[a-zA-Z$]{0,2})${TRIPLE_QUOTED}`;
const REGEX = raw`/(?<=(?:[=(,:!&|?[>]|return) ?/)(?![/*>])(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.){0,200}\])+/`;

const SLASHES = raw`(?<!https?:)//.*`;
/** The second form is the rest of a comment that began above the hunk. */
const STARS = [until(raw`/\*`, raw`\*/`), raw`(?<![^])(?:[ \t]*\*(?:[ \t/].*)?(?:\n|${END})){1,200}`];
const HASH = '#.*';
/** Where `#` within a word is not a comment, as in `$#` or a URL. */
const SPACED_HASH = raw`(?<!\S)#.*`;
const DASHES = '--.*';
const MARKUP = until('<!--', '-->');
/** Below a `def` or `class`, or at the head of a file. Other triple quotes at the start of a line may be closing ones. */
const DOCSTRING = [
  raw`(?=r?(?:"""|'''))(?<=:\n[ \t]{1,80})r?(?:${until('"""', '"""')}|${until("'''", "'''")})`,
  raw`(?<![^])r?${TRIPLE_QUOTED}`,
];

const LANGUAGES: [names: string, comments: string[], strings: string[]][] = [
  ['js jsx mjs cjs ts tsx mts cts', [SLASHES, ...STARS], [DOUBLE, SINGLE, BACKTICKS, REGEX]],
  ['vue svelte astro html htm', [SLASHES, ...STARS, MARKUP], [DOUBLE, SINGLE, BACKTICKS]],
  ['go', [SLASHES, ...STARS], [DOUBLE, CHARACTER, BACKTICKS]],
  [
    'c h cc cpp cxx hh hpp hxx cu m mm cs java kt kts scala swift rs zig d v sv glsl hlsl',
    [SLASHES, ...STARS],
    [TRIPLE, DOUBLE, CHARACTER],
  ],
  ['dart groovy gradle jenkinsfile sol proto css scss less jsonc json5', [SLASHES, ...STARS], [TRIPLE, DOUBLE, SINGLE]],
  ['al pas', [SLASHES, ...STARS], [PLAIN]],
  ['php tf hcl nix', [SLASHES, ...STARS, raw`#(?!\[).*`], [DOUBLE, SINGLE]],
  ['py pyi pyx bzl', [...DOCSTRING, HASH], [TRIPLE, DOUBLE, SINGLE]],
  ['rb rake gemfile rakefile ex exs cr', [until('^=begin', '^=end'), raw`#(?!\{).*`], [TRIPLE, DOUBLE, SINGLE]],
  ['r jl nim toml cmake cmakelists.txt graphql', [until('#=', '=#'), HASH], [TRIPLE, DOUBLE, SINGLE]],
  ['sh bash zsh fish pl pm yaml yml mk makefile dockerfile conf cfg properties', [SPACED_HASH], [DOUBLE, SINGLE]],
  ['ps1 psm1', [until('<#', '#>'), SPACED_HASH], [PLAIN]],
  ['sql', [DASHES, ...STARS], [PLAIN]],
  ['lua', [until(raw`--\[\[`, raw`\]\]`), DASHES], [DOUBLE, SINGLE]],
  ['hs elm adb ads vhd', [until(raw`\{-(?!#)`, raw`-\}`), DASHES], [DOUBLE, CHARACTER]],
  ['ml mli fs fsx', [until(raw`\(\*(?!\))`, raw`\*\)`), SLASHES], [DOUBLE, CHARACTER]],
  ['clj cljs lisp el scm rkt asm ini', [';.*'], [DOUBLE]],
  ['erl hrl', ['%.*'], [DOUBLE]],
  ['f90 f95', ['!.*'], [PLAIN]],
  ['vb vbs bas', ["'.*"], [raw`"[^"\n]*"`]],
  ['xml xaml csproj svg', [MARKUP], []],
];

const TOKENS = new Map(
  LANGUAGES.flatMap(([names, comments, strings]) => {
    const tokens = new RegExp([`(?<comment>${comments.join('|')})`, ...strings].join('|'), 'gm');
    return names.split(' ').map((name) => [name, tokens] as const);
  }),
);

const SHEBANGS: [program: RegExp, name: string][] = [
  [/^#!.*(?:node|deno|bun)/, 'js'],
  [/^#!.*python/, 'py'],
  [/^#!/, 'sh'],
];

/** Matches each comment, as the group `comment`, and each string. `undefined` for a file in no known language. */
export function tokensOf(path: string, firstLine = ''): RegExp | undefined {
  const name = path.toLowerCase().split(/[\\/]/).at(-1) ?? '';
  const parts = name.split('.');
  const known = [
    name,
    parts.at(-1),
    parts[0] === 'dockerfile' && parts[0],
    SHEBANGS.find(([is]) => is.test(firstLine))?.[1],
  ];
  return known.map((each) => TOKENS.get(each || '')).find(Boolean);
}
