import { lookup } from 'node:dns';
import { once } from 'node:events';
import { type AddressInfo, BlockList, connect, createServer, isIPv6, type LookupFunction, type Socket } from 'node:net';
import { networkInterfaces } from 'node:os';
import { answer, DOOR_PORTS, type Door } from './doors.ts';
import { type Host, isGranted, isLoopback, parseHost, spellHost } from './hosts.ts';
import { createProxy, type Dial, joinUp } from './proxy.ts';

const FIRST_UNPRIVILEGED_PORT = 1024;

/** One sandbox's way to the hosts that it was granted. No other sandbox shares it. */
export interface Network {
  /** For a process with a network of its own. */
  doors: Door[];
  /** For one that shares the computer's: starts the proxy there, and gives the loopback ports to leave open. */
  share(): Promise<number[]>;
  /** The variables by which programs find the proxy. */
  env(): Record<string, string>;
  close(): void;
}

const familyOf = (address: string) => (isIPv6(address) ? 'ipv6' : 'ipv4');

/** This computer, and the link-local range in which a cloud machine is handed its credentials. */
function nearAddresses(): BlockList {
  const near = new BlockList();
  for (const range of ['0.0.0.0/8', '127.0.0.0/8', '169.254.0.0/16', '::/127', 'fe80::/10', 'fd00:ec2::/32']) {
    const [address = '', bits] = range.split('/');
    near.addSubnet(address, Number(bits), familyOf(address));
  }
  for (const own of Object.values(networkInterfaces()).flat())
    if (own) near.addAddress(own.address, familyOf(own.address));
  return near;
}

/** Whoever owns a granted name chooses its address, and may not choose one of the keeper's. */
const lookUpFarAddress: LookupFunction = (name, options, found) =>
  lookup(name, { ...options, all: true }, (error, all = []) => {
    const near = nearAddresses();
    const far = all.filter(({ address }) => !near.check(address, familyOf(address)));
    const refusal = Object.assign(new Error(), { code: 'the name leads to this computer' });
    found(error ?? (far.length > 0 ? null : refusal), far);
  });

/** A server on this computer keeps its address inside the sandbox, so any client reaches it without a proxy. */
const isMirrored = (host: Host): host is Required<Host> =>
  ['localhost', '127.0.0.1'].includes(host.name) && (host.port ?? 0) >= FIRST_UNPRIVILEGED_PORT;

function proxyVariables(port: number, direct: string): Record<string, string> {
  const url = `http://127.0.0.1:${port}`;
  const usual = Object.entries({ http_proxy: url, https_proxy: url, no_proxy: direct });
  const bothCases = [...usual, ...usual.map(([name, value]) => [name.toUpperCase(), value])];
  return { ...Object.fromEntries(bothCases), NODE_USE_ENV_PROXY: '1' };
}

export function openNetwork(grants: string[]): Network | undefined {
  const granted = grants.flatMap((text) => parseHost(text) ?? []);
  if (granted.length === 0) return undefined;
  const mirrored = new Map(granted.filter(isMirrored).map((host) => [host.port, host]));
  const proxied = granted.filter((host): boolean => !isMirrored(host));
  const open = new Set<Socket>();
  const track = (socket: Socket) => {
    open.add(socket);
    return socket.on('error', () => {}).once('close', () => open.delete(socket));
  };

  const dial: Dial = async (host) => {
    if (!isGranted(granted, host)) throw new Error(`Trapseal was not told to allow ${spellHost(host)}`);
    const { name, port } = host;
    const finding = { lookup: isLoopback(name) ? undefined : lookUpFarAddress, autoSelectFamily: true };
    const socket = track(connect({ host: name, port, allowHalfOpen: true, noDelay: true, ...finding }));
    await once(socket, 'connect').catch(({ code }) => {
      throw new Error(`Trapseal cannot reach ${spellHost(host)} (${code})`);
    });
    return socket;
  };
  const mirror = (host: Required<Host>): Door => ({
    port: host.port,
    accept(client) {
      track(client);
      dial(host).then(
        (upstream) => joinUp(client, upstream),
        () => client.resetAndDestroy(),
      );
    },
  });
  const proxy = createProxy(dial);
  const proxyDoor: Door = { port: DOOR_PORTS.proxy, accept: (client) => proxy.emit('connection', track(client)) };
  const listener = answer(createServer(), proxyDoor.accept);
  const proxyPort = () => (listener.address() as AddressInfo | null)?.port ?? proxyDoor.port;
  const direct = proxied.some(({ name }) => isLoopback(name)) ? '' : 'localhost,127.0.0.1';

  return {
    doors: [...[...mirrored.values()].map(mirror), ...(proxied.length > 0 ? [proxyDoor] : [])],
    async share() {
      await once(listener.listen(0, '127.0.0.1'), 'listening');
      return [proxyPort(), ...mirrored.keys()];
    },
    env: () => (proxied.length > 0 ? proxyVariables(proxyPort(), direct) : {}),
    close() {
      listener.close();
      for (const socket of open) socket.destroy();
    },
  };
}
