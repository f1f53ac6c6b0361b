// Sockets. What arrives on one is input, and what is sent goes nowhere.
import { concat, extract, ite, resize } from '../../expr/build';
import { less } from '../../expr/compare';
import type { Int } from '../../expr/term';
import type { Call, Model } from '../../exec/call';
import { rangeArgument } from '../../exec/ops/intrinsic-models';
import { WorldEntry } from '../../exec/state';
import { EACCES, failWith } from '../errno';
import { writeBytes } from '../text';
import { addInputFile, changeOpening, openDescriptor, READ_WRITE } from './files';
import { happens, isSymbolic, platformOf } from './outside';
import { onDescriptor, read, write } from './unistd';

const MSG_PEEK = 2;
/** A server's loop would otherwise never end. */
const MOST_CONNECTIONS = 2;
const CONNECTIONS = new WorldEntry<number>('connections', 0);

const newSocket = (call: Call): number => openDescriptor(call, addInputFile(call, 'socket', 'socket'), READ_WRITE);

/** Checks a range whose `socklen_t` length is the next argument. */
function checkRange(call: Call, argument: number): void {
  rangeArgument(call, argument, resize(call.int(argument + 1), 32, call.width, false), false);
}

const mayFail = (name: string): Model =>
  onDescriptor((call) => (checkRange(call, 1), happens(call, `${name} fails`) ? failWith(call, EACCES) : 0));

/** The peer is always port 1024 of the IPv4 loopback address. */
function storePeer(call: Call, argument: number): void {
  if (call.isNull(argument)) return;
  const type = call.state.machine.image.layout.int(32);
  const room = call.defined(call.load(call.scalar(argument + 1), type, argument + 1) as Int, 'argument', argument + 1);
  const bytes = [...(platformOf(call) === 'apple' ? [16, 2] : [2, 0]), 4, 0, 127, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0];
  const count = ite(32, less(32, room, bytes.length, false), room, bytes.length);
  writeBytes(call, argument, bytes, resize(count, 32, call.width, false));
  call.store(call.scalar(argument + 1), type, bytes.length, argument + 1);
}

const accept = onDescriptor((call) => {
  const count = CONNECTIONS.get(call.state);
  if (count >= MOST_CONNECTIONS || !isSymbolic(call)) call.cut(`accept waits for connection ${count + 1}`);
  CONNECTIONS.set(call.state, count + 1);
  storePeer(call, 1);
  return newSocket(call);
});

const recv = onDescriptor((call, descriptor, { position }) => {
  const flags = Number(call.fix(call.int(3), 'the flags of recv were fixed at one value'));
  const count = read(call);
  if (flags & MSG_PEEK) changeOpening(call, descriptor, { position });
  return count;
});

/** Every supported target is little-endian. */
const swapped =
  (bits: number): Model =>
  (call) => {
    const value = call.int(0, bits);
    let result = extract(value, 0, 8);
    for (let low = 8; low < bits; low += 8) result = concat(result, low, extract(value, low, 8), 8);
    return result;
  };

export const socketModels: Record<string, Model> = {
  socket: newSocket,
  bind: mayFail('bind'),
  connect: mayFail('connect'),
  listen: onDescriptor(() => 0),
  shutdown: onDescriptor(() => 0),
  setsockopt: onDescriptor((call) => (checkRange(call, 3), 0)),
  accept,
  accept4: accept,
  getpeername: onDescriptor((call) => (storePeer(call, 1), 0)),
  recv,
  recvfrom: (call) => (storePeer(call, 4), recv(call)),
  send: write,
  sendto: (call) => (checkRange(call, 4), write(call)),
  htons: swapped(16),
  ntohs: swapped(16),
  htonl: swapped(32),
  ntohl: swapped(32),
};
