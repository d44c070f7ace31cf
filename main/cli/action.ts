import type { Command } from 'commander';
import { quote } from 'shlex';
import { defaultVaultDir } from '../../store/database.ts';
import type { Vault } from '../../store/vault.ts';
import { TrapsealError } from '../base/errors.ts';
import type { Operation } from '../operations/operation.ts';
import { Session } from '../operations/session.ts';
import { findPassphrase } from './passphrase.ts';
import { progressBar } from './progress-bar.ts';
import { inviteTyping } from './sealed-input.ts';
import { type Lines, printJson, printLines } from './terminal.ts';

export const FAILED = 1;
export const INCONCLUSIVE = 3;

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;

interface GlobalOptions {
  json?: boolean;
  vault?: string;
  passphraseFile?: string;
}

/** What a command works with. */
export class Cli {
  readonly options: GlobalOptions;
  readonly session: Session;
  #passphrase: Promise<string> | undefined;
  #unlocking: Promise<Vault> | undefined;

  constructor(options: GlobalOptions) {
    this.options = options;
    this.session = new Session(options.vault ?? defaultVaultDir());
  }

  passphrase(ask?: () => Promise<string>): Promise<string> {
    this.#passphrase ??= findPassphrase(this.options.passphraseFile, ask);
    return this.#passphrase;
  }

  /** Resolves once the passphrase is being stretched, on another thread, which leaves this one free to load code. */
  async #startUnlock(): Promise<void> {
    if (this.#unlocking) return;
    const { Vault } = await import('../../store/vault.ts');
    Vault.assertExists(this.session.dir);
    this.#unlocking = Vault.unlock(this.session.dir, await this.passphrase());
    this.#unlocking.catch(() => {});
  }

  /** Loads an operation that needs the vault. A passphrase that need not be asked for is stretched meanwhile. */
  async load<Module>(module: () => Promise<Module>): Promise<Module> {
    if (this.options.passphraseFile || process.env.TRAPSEAL_PASSPHRASE) await this.#startUnlock();
    return module();
  }

  async unlock(): Promise<void> {
    await this.#startUnlock();
    await (await import('../custody/age.ts')).preload();
    this.session.use(await (this.#unlocking as Promise<Vault>));
  }

  /** Calls an operation, unlocking the vault if it needs one. Ctrl-C cancels it; a second one ends the process. */
  async call<Input, Output>(operation: Operation<Input, Output>, input: NoInfer<Input>): Promise<Output> {
    if (operation.needsVault && !this.session.unlocked) {
      operation.validate(input);
      (await import('./memory.ts')).keepHeapSmall();
      await this.unlock();
    }
    for (const value of Object.values(input ?? {})) inviteTyping(value);
    const bar = progressBar();
    const stop = new AbortController();
    const abort = () => stop.abort();
    for (const signal of STOP_SIGNALS) process.once(signal, abort);
    try {
      return await operation.call(input, { session: this.session, signal: stop.signal, progress: bar.update });
    } finally {
      for (const signal of STOP_SIGNALS) process.off(signal, abort);
      bar.clear();
    }
  }

  /** A command to suggest, ready to paste: its values are quoted for a shell, and it keeps to this vault. */
  command(words: TemplateStringsArray, ...values: string[]): string {
    const vault = this.options.vault === undefined ? '' : `--vault ${quote(this.options.vault)} `;
    return `trapseal ${vault}${String.raw({ raw: words }, ...values.map(quote))}`;
  }

  /** Prints the result as JSON under --json, and otherwise the lines. */
  print(result: unknown, lines: () => Lines, exitCode = 0): void {
    if (this.options.json) printJson(result);
    else printLines(lines());
    process.exitCode = exitCode;
  }
}

/** An operation names the field of its input that is at fault, which the user knows as an option. */
function inTermsOf(command: Command, error: unknown): unknown {
  if (!(error instanceof TrapsealError) || error.code !== 'usage') return error;
  const [start = '', field] = /^(\w+): It /.exec(error.message) ?? [];
  const option = command.options.find((each) => each.attributeName() === field);
  return option ? new TrapsealError('usage', `${option.long} ${error.message.slice(start.length)}`, error.hint) : error;
}

/** Wraps a command's handler. Handlers import their operation when they run, which keeps start-up short. */
export function action<Args extends unknown[]>(handler: (cli: Cli, ...args: Args) => Promise<void>) {
  return async function (this: Command, ...args: unknown[]): Promise<void> {
    const cli = new Cli(this.optsWithGlobals());
    try {
      await handler(cli, ...(args as Args));
    } catch (error) {
      throw inTermsOf(this, error);
    } finally {
      cli.session.lock();
    }
  };
}
