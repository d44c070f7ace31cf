/** A granted host. Without a port it stands for the web's two. */
export interface Host {
  /** May start with `*.`, for every name below a domain. An IPv6 address has no brackets. */
  name: string;
  port?: number;
}

const WEB_PORTS = [80, 443];
const DEFAULT_PORTS: Record<string, number> = { http: 80, https: 443 };
const SPELLING = /^(?:(https?):\/\/)?(\*\.)?([\w.-]+|\[[\da-f:.]+\])(?::(\d{1,5}))?(?:\/.*)?$/;

export const isLoopback = (name: string): boolean => /^(localhost|127(\.\d+){3}|::1|0\.0\.0\.0|::)$/.test(name);

/** Reads `name`, `name:port`, `*.domain` or a URL. */
export function parseHost(text: string): Host | undefined {
  const [, scheme, wildcard = '', written, digits] = SPELLING.exec(text.trim().toLowerCase()) ?? [];
  // One spelling for each address, so that 2130706433 is seen to be 127.0.0.1.
  const name = written && URL.parse(`http://${written}`)?.hostname.replace(/^\[|\]$|\.$/g, '');
  if (!name || (wildcard && !/\.[a-z]/.test(name))) return undefined;
  const port = digits ? Number(digits) : isLoopback(name) ? DEFAULT_PORTS[scheme ?? ''] : undefined;
  return port === 0 || (port ?? 0) > 65_535 ? undefined : { name: wildcard + name, port };
}

export const spellHost = ({ name, port }: Host): string =>
  `${name.includes(':') ? `[${name}]` : name}${port ? `:${port}` : ''}`;

export const isGranted = (granted: Host[], { name, port }: Required<Host>): boolean =>
  granted.some(
    (host) =>
      (host.port ? host.port === port : WEB_PORTS.includes(port)) &&
      (host.name.startsWith('*.') ? name.endsWith(host.name.slice(1)) : host.name === name),
  );
