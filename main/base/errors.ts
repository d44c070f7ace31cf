/** Every way in which an operation can fail, with the exit code that the command line gives it. */
const EXIT_CODES = {
  usage: 2,
  'bad-input': 2,
  'not-found': 2,
  'not-trapseal': 2,
  'wrong-kind': 2,
  'newer-format': 2,
  'too-large': 2,
  'no-vault': 2,
  locked: 2,
  io: 2,
  exists: 1,
  'wrong-passphrase': 1,
  damaged: 1,
  'bad-signature': 1,
  'wrong-signer': 1,
  'wrong-set': 1,
  'not-as-committed': 1,
  'broken-ledger': 1,
  'check-failed': 1,
  'not-admitted': 1,
  'no-budget': 1,
  'not-granted': 1,
  'no-quorum': 1,
  'bad-share': 1,
  'too-early': 1,
  'no-sandbox': 1,
  'cannot-start': 1,
  busy: 1,
  refused: 1,
  cancelled: 130,
  internal: 1,
} as const;

export type ErrorCode = keyof typeof EXIT_CODES;

export interface Failure {
  code: ErrorCode;
  message: string;
  hint?: string;
}

/** `message` names the cause and `hint` the fix. Neither may hold sealed text. */
export class TrapsealError extends Error {
  readonly code: ErrorCode;
  readonly hint: string | undefined;

  constructor(code: ErrorCode, message: string, hint?: string) {
    super(message);
    this.name = 'TrapsealError';
    this.code = code;
    this.hint = hint;
  }
}

export const ERROR_CODES = Object.keys(EXIT_CODES);

export const exitCodeOf = (code: ErrorCode): number => EXIT_CODES[code];

const DISK_FULL: Failure = { code: 'io', message: 'The disk is full.', hint: 'Free some space and try again.' };

function systemFailure({ code = '', path = 'the file' }: NodeJS.ErrnoException): Failure | undefined {
  switch (code) {
    case 'ENOENT':
      return { code: 'not-found', message: `There is no file or folder at ${path}.`, hint: 'Check the path.' };
    case 'EISDIR':
      return { code: 'usage', message: 'A folder was given where a file is needed.', hint: 'Check the path.' };
    case 'ENOTDIR':
      return { code: 'usage', message: `A file stands where ${path} needs a folder.`, hint: 'Check the path.' };
    case 'EACCES':
    case 'EPERM':
    case 'EROFS':
      return { code: 'io', message: `Access to ${path} was denied.`, hint: 'Check its permissions.' };
    case 'ENOSPC':
    case 'EDQUOT':
    case 'EFBIG':
    case 'SQLITE_FULL':
    case 'SQLITE_IOERR_SHMSIZE':
      return DISK_FULL;
    case 'EMFILE':
    case 'ENFILE':
      return {
        code: 'io',
        message: 'Too many files are open.',
        hint: 'Raise the limit (ulimit -n), or run fewer items at once.',
      };
    case 'SQLITE_BUSY':
      return { code: 'busy', message: 'Another program is holding the vault.', hint: 'Try again in a moment.' };
    case 'SQLITE_CORRUPT':
    case 'SQLITE_NOTADB':
      return { code: 'damaged', message: 'The vault is damaged.', hint: 'Restore it from a backup.' };
  }
  if (/^SQLITE_(IOERR|CANTOPEN|READONLY)/.test(code)) {
    return { code: 'io', message: 'The vault cannot be written.', hint: 'Check free space and permissions.' };
  }
  return undefined;
}

/** What may be shown of any thrown value. Other programs' messages are dropped, since they quote their input. */
export function toFailure(error: unknown): Failure {
  if (error instanceof TrapsealError) return { code: error.code, message: error.message, hint: error.hint };
  const thrown: NodeJS.ErrnoException = error instanceof Error ? error : new Error();
  if (thrown.name === 'AbortError') return { code: 'cancelled', message: 'Cancelled.' };
  const frame = thrown.stack?.slice(`${thrown}`.length).match(/[\w.-]+:\d+:\d+/)?.[0] ?? 'an unknown place';
  return (
    systemFailure(thrown) ?? {
      code: 'internal',
      message: `Trapseal met a fault of its own (${thrown.code ?? thrown.name} at ${frame}).`,
      hint: 'Please report this, with the steps that led to it.',
    }
  );
}
