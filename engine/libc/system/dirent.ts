// <dirent.h>. A directory lists ".", ".." and a few entries of any name.
import { and, ite, not } from '../../expr/build';
import { all, equal, notEqual } from '../../expr/compare';
import type { Int } from '../../expr/term';
import { at } from '../../exec/access';
import type { Call, Model } from '../../exec/call';
import { freshInput } from '../../inputs/sizes';
import { C_CHAR, cArray } from '../../ir/c-types';
import { EBADF, ENOENT, ENOTDIR, failWith } from '../errno';
import { libraryObject } from '../objects';
import { descriptorOf, newStream } from '../streams';
import { bytesOfText, code, writeBytes } from '../text';
import { changeOpening, fileAt, openDescriptor, openingOf, READ_ONLY } from './files';
import { happens, isSymbolic, platformOf } from './outside';
import { isSameText, lookUp, pathArgument } from './paths';
import { closeStream } from './stdio';

const MOST_ENTRIES = 2;
const LONGEST_NAME = 255;
const [DT_DIR, DT_REG] = [4, 8];
const DOTS = ['.', '..'].map(bytesOfText);

function entryName(call: Call): Int[] {
  const { machine } = call.state;
  const type = cArray(C_CHAR, Math.min(machine.options.capacity, LONGEST_NAME));
  const { bytes } = freshInput(call, { name: 'd_name', type, role: 'string', hint: [code('a')] });
  call.assume(all(bytes.map((byte) => notEqual(8, byte, code('/')))));
  call.assume(all([[], ...DOTS].map((name) => not(isSameText(bytes, name)))));
  machine.isBounded = true;
  // A witness holds only the bytes before the zero, so the rest must not matter.
  let goesOn: Int = 1;
  return bytes.map((byte) => {
    const kept = ite(8, goesOn, byte, 0);
    goesOn = and(goesOn, not(equal(8, byte, 0)));
    return kept;
  });
}

const readdir: Model = (call) => {
  const descriptor = descriptorOf(call, 0);
  const opening = openingOf(call, descriptor);
  if (!opening) return (failWith(call, EBADF), 0);
  if (call.width !== 64 || platformOf(call) === 'windows')
    call.cut('Forklight has no model of struct dirent on this target');
  call.state.machine.limit(call.site, 'the entries of a directory were made up');
  const index = Number(opening.position);
  const isDot = index < DOTS.length;
  const mayGoOn = isSymbolic(call) && !opening.isAtEnd && index < DOTS.length + MOST_ENTRIES;
  if (!isDot && !(mayGoOn && happens(call, 'the directory has another entry')))
    return (changeOpening(call, descriptor, { isAtEnd: true }), 0);

  const [typeAt, size] = platformOf(call) === 'apple' ? [20, 1048] : [18, 280];
  const entry = libraryObject(call, `the entry of directory ${descriptor}`, size, (contents) => contents.set(0, 8, 1));
  const bytes = [isDot ? DT_DIR : DT_REG, ...(isDot ? DOTS[index] : entryName(call)), 0];
  writeBytes(call, 0, bytes, bytes.length, at(call, entry, typeAt));
  changeOpening(call, descriptor, { position: index + 1 });
  return entry;
};

export const direntModels: Record<string, Model> = {
  opendir: (call) => {
    const file = lookUp(call, pathArgument(call, 0), true);
    if (file === undefined || fileAt(call, file).kind !== 'directory')
      return (failWith(call, file === undefined ? ENOENT : ENOTDIR), 0);
    return newStream(call, openDescriptor(call, file, READ_ONLY), 'a DIR');
  },
  readdir,
  rewinddir: (call) => (changeOpening(call, descriptorOf(call, 0), { position: 0, isAtEnd: false }), 0),
  dirfd: (call) => descriptorOf(call, 0),
  closedir: closeStream,
};
