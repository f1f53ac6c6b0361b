// What each thread has its own of: thread-local variables, errno, and the values of keys.
import { copyMemory } from '../../exec/bulk';
import type { Call, Model } from '../../exec/call';
import { WorldEntry } from '../../exec/state';
import type { Contents } from '../../memory/contents';
import { namedOrigin } from '../../memory/object';
import { Pointer, type Value } from '../../memory/value';
import { libraryObject } from '../objects';
import { c11, type Dialect, isApple, posix } from './outcomes';
import { RUNNING, running, updateThread } from './thread';

/** Like `libraryObject`, with one for each thread. */
export function threadObject(
  call: Call,
  name: string,
  size: number,
  fill?: (contents: Contents) => void,
  origin = namedOrigin(name),
): Pointer {
  return libraryObject(call, `${name} of thread ${RUNNING.get(call.state)}`, size, fill, origin);
}

/** Every thread works on a copy, so the variable itself keeps the initial value for the next. */
export const threadLocal: Model = (call) => {
  const { object, offset } = call.args[0] as Pointer;
  const size = Number(object.size);
  const fill = (copy: Contents): void => copyMemory(call, new Pointer(copy.object, 0), new Pointer(object, 0), size);
  return new Pointer(threadObject(call, `variable ${object.slot}`, size, fill, object.origin).object, offset);
};

/** A key is its place here plus 1, so that a zeroed one is never valid. */
const KEYS = new WorldEntry<readonly ({ destructor: Value | undefined } | undefined)[]>('thread keys', []);
/** PTHREAD_DESTRUCTOR_ITERATIONS. */
const DESTRUCTOR_ROUNDS = 4;

function keyOf(call: Call): number {
  return Number(call.fix(call.int(0), 'a thread key that depends on the input was fixed'));
}

function setSpecific({ state }: Call, key: number, value: Value): 0 {
  updateThread(state, { specifics: { ...running(state).specifics, [key]: value } });
  return 0;
}

/** Runs the destructors of the running thread's values, and then `next`. */
export function destroySpecifics(call: Call, next: Model, first = 0): Value {
  const keys = KEYS.get(call.state);
  for (let i = first; i < keys.length * DESTRUCTOR_ROUNDS; i++) {
    const key = (i % keys.length) + 1;
    const [destructor, value] = [keys[key - 1]?.destructor, running(call.state).specifics[key]];
    if (!destructor || !value) continue;
    setSpecific(call, key, 0);
    return call.invoke(destructor, [value], (after) => destroySpecifics(after, next, i + 1));
  }
  return next(call);
}

const createKey: Model = (call) => {
  const { state } = call;
  const keys = [...KEYS.get(state), { destructor: call.isNull(1) ? undefined : call.args[1] }];
  call.store(call.scalar(0), state.machine.image.layout.int(isApple(call) ? call.width : 32), keys.length, 0);
  KEYS.set(state, keys);
  return 0;
};

const withKey =
  (dialect: Dialect, use: (call: Call, key: number) => void): Model =>
  (call) => {
    const key = keyOf(call);
    if (!KEYS.get(call.state)[key - 1]) return dialect(call, 'invalid');
    use(call, key);
    return 0;
  };

const deleteKey = ({ state }: Call, key: number): void => KEYS.set(state, KEYS.get(state).with(key - 1, undefined));
const setValue = (call: Call, key: number): 0 => setSpecific(call, key, call.scalar(1));
const getValue: Model = (call) => running(call.state).specifics[keyOf(call)] ?? 0;

export const storageModels: Record<string, Model> = {
  pthread_key_create: createKey,
  pthread_key_delete: withKey(posix, deleteKey),
  pthread_setspecific: withKey(posix, setValue),
  pthread_getspecific: getValue,
  tss_create: createKey,
  tss_delete: withKey(c11, deleteKey),
  tss_set: withKey(c11, setValue),
  tss_get: getValue,
};
