import type { Vault } from '../../store/vault.ts';
import { TrapsealError } from '../base/errors.ts';

/** Which vault a command or a window works on, and whether it is unlocked. */
export class Session {
  dir: string;
  #vault: Vault | undefined;

  constructor(dir: string) {
    this.dir = dir;
  }

  get unlocked(): boolean {
    return this.#vault !== undefined;
  }

  get vault(): Vault {
    if (!this.#vault) throw new TrapsealError('locked', 'The vault is locked.', 'Unlock it with your passphrase.');
    return this.#vault;
  }

  use(vault: Vault): this {
    this.lock();
    this.#vault = vault;
    this.dir = vault.dir;
    return this;
  }

  lock(): void {
    this.#vault?.close();
    this.#vault = undefined;
  }
}
