import type { Call } from '../exec/call';
import { WorldEntry } from '../exec/state';
import type { Contents } from '../memory/contents';
import { namedOrigin, type Origin } from '../memory/object';
import { Pointer } from '../memory/value';
import { bytesOfText } from './text';

const OBJECTS = new WorldEntry<Readonly<Record<string, Pointer | undefined>>>('library objects', {});

/** Memory that the library owns, made on a path's first use of it. */
export function libraryObject(
  call: Call,
  name: string,
  size: number,
  fill?: (contents: Contents) => void,
  origin: Origin = namedOrigin(name),
): Pointer {
  const { state } = call;
  const known = OBJECTS.get(state)[name];
  if (known) return known;
  const pointer = new Pointer(state.memory.allocate('global', size, 0, origin), 0);
  fill?.(state.memory.contentsOf(pointer.object)!);
  OBJECTS.set(state, { ...OBJECTS.get(state), [name]: pointer });
  return pointer;
}

export function libraryString(call: Call, text: string): Pointer {
  return libraryObject(call, JSON.stringify(text), text.length + 1, (contents) => {
    bytesOfText(text).forEach((byte, i) => contents.set(i, 1, byte));
  });
}
