import { constants } from 'node:os';

/**
 * Namespaces leave a few ways out: sockets that are files or belong to the hypervisor, the session's key ring, and
 * io_uring, which opens sockets unseen. This filter closes them. The numbers are the kernel's, by architecture.
 */
const ARCHITECTURES = {
  x64: {
    audit: 0xc000003e,
    socket: 41,
    socketpair: 53,
    refused: {
      ptrace: 101,
      processVmWritev: 311,
      syslog: 103,
      addKey: 248,
      requestKey: 249,
      keyctl: 250,
      perfEventOpen: 298,
      bpf: 321,
    },
  },
  arm64: {
    audit: 0xc00000b7,
    socket: 198,
    socketpair: 199,
    refused: {
      ptrace: 117,
      processVmWritev: 271,
      syslog: 116,
      addKey: 217,
      requestKey: 218,
      keyctl: 219,
      perfEventOpen: 241,
      bpf: 280,
    },
  },
};
const IO_URING_SETUP = 425;
const X32_CALLS = 0x40000000;
/** These reach no further than the sandbox's own empty network. */
const FAMILIES = { inet: 2, inet6: 10, netlink: 16 };
/** A datagram pair could still send to a socket file. */
const PAIR_TYPES = { stream: 1, seqpacket: 5 };
const TYPE_MASK = 0xf;
const OFFSET = { call: 0, architecture: 4, first: 16, second: 24 };

type Instruction = [code: number, skipIfTrue: number, skipIfFalse: number, operand: number];

const load = (offset: number): Instruction => [0x20, 0, 0, offset];
const mask = (bits: number): Instruction => [0x54, 0, 0, bits];
const ALLOW: Instruction = [0x06, 0, 0, 0x7fff0000];
const REFUSE: Instruction = [0x06, 0, 0, 0x00050000 | constants.errno.EPERM];
const ifEqual = (value: number, then: Instruction[]): Instruction[] => [[0x15, 0, then.length, value], ...then];
const ifAtLeast = (value: number, then: Instruction[]): Instruction[] => [[0x35, 0, then.length, value], ...then];
const allowOnly = (values: Record<string, number>): Instruction[] => [
  ...Object.values(values).flatMap((value) => ifEqual(value, [ALLOW])),
  REFUSE,
];

/** The filter as classic BPF, or nothing on a processor whose numbers are not listed. */
export function seccompFilter(): Buffer | undefined {
  if (process.arch !== 'x64' && process.arch !== 'arm64') return undefined;
  const { audit, socket, socketpair, refused } = ARCHITECTURES[process.arch];
  const program = [
    load(OFFSET.architecture),
    ...ifEqual(audit, [
      load(OFFSET.call),
      ...ifAtLeast(X32_CALLS, [REFUSE]),
      ...[...Object.values(refused), IO_URING_SETUP].flatMap((call) => ifEqual(call, [REFUSE])),
      ...ifEqual(socket, [load(OFFSET.first), ...allowOnly(FAMILIES)]),
      ...ifEqual(socketpair, [load(OFFSET.second), mask(TYPE_MASK), ...allowOnly(PAIR_TYPES)]),
      ALLOW,
    ]),
    REFUSE,
  ];
  const bytes = Buffer.alloc(program.length * 8);
  program.forEach(([code, skipIfTrue, skipIfFalse, operand], index) => {
    bytes.writeUInt16LE(code, index * 8);
    bytes.set([skipIfTrue, skipIfFalse], index * 8 + 2);
    bytes.writeUInt32LE(operand, index * 8 + 4);
  });
  return bytes;
}
