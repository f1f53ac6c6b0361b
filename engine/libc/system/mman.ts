// <sys/mman.h>. A mapping is an object of whole pages, which holds a copy of its file.
import { add, binary, ite } from '../../expr/build';
import { atMost, equal, less } from '../../expr/compare';
import { Op } from '../../expr/op';
import type { Int } from '../../expr/term';
import { resolve } from '../../exec/access';
import type { Call, Model } from '../../exec/call';
import { objectHolding } from '../../inputs/objects';
import { LARGEST_OBJECT } from '../../memory/contents';
import type { Origin } from '../../memory/object';
import { EACCES, EINVAL, ENODEV, ENOMEM, failWith } from '../errno';
import { fileAt, lengthOf, OFFSET, openingOf, settle } from './files';
import { platformOf } from './outside';
import { descriptorArgument, offsetArgument, PAGE } from './unistd';

const PROT_WRITE = 2;
const MAP_SHARED = 1;
const MAP_FIXED = 0x10;

const MAPPING: Origin = { describe: () => ({ name: 'a mapping' }) };

const wholePages = ({ width }: Call, size: Int): Int => binary(Op.And, width, add(width, size, PAGE - 1), -PAGE);

/** What the file holds from the offset on, or nothing with `errno` set. */
function mappedBytes(call: Call, isShared: boolean): Int[] | undefined {
  const descriptor = descriptorArgument(call, 4);
  if (descriptor < 0) return undefined;
  const { file, mode } = openingOf(call, descriptor)!;
  const offset = Number(call.fix(offsetArgument(call, 5), 'the offset of a mapping was fixed at one value'));
  if (offset < 0 || offset % PAGE !== 0) return void failWith(call, EINVAL);
  if (fileAt(call, file).kind !== 'regular') return void failWith(call, ENODEV);
  if (!mode.reads || (isShared && !mode.writes)) return void failWith(call, EACCES);
  if (isShared) call.state.machine.limit(call.site, 'stores to a shared mapping did not reach its file');
  const settled = settle(call, file);
  const length = lengthOf(call, settled);
  return settled.bytes.map((byte, i) => ite(8, less(OFFSET, i, length, false), byte, 0)).slice(offset);
}

const mmap: Model = (call) => {
  const { width } = call;
  const [protection, flags] = [2, 3].map((i) =>
    Number(call.fix(call.int(i), 'the flags of mmap were fixed at one value')),
  );
  if (flags & MAP_FIXED) call.cut('Forklight has no model of mmap at a fixed address');
  const length = call.size(1);
  if (call.decide(equal(width, length, 0))) return failWith(call, EINVAL);
  if (!call.tryAssume(atMost(width, length, Math.min(LARGEST_OBJECT, 2 ** (width - 1)) - PAGE, false)))
    return failWith(call, ENOMEM);
  const isAnonymous = flags & (platformOf(call) === 'apple' ? 0x1000 : 0x20);
  const bytes = isAnonymous ? [] : mappedBytes(call, (flags & MAP_SHARED) !== 0 && (protection & PROT_WRITE) !== 0);
  if (!bytes) return -1;
  const size = call.decide(atMost(width, length, PAGE, false)) ? PAGE : call.simplify(wholePages(call, length));
  const { memory } = call.state;
  memory.nextAddress = Math.ceil(memory.nextAddress / PAGE) * PAGE;
  return objectHolding(call, typeof size === 'number' ? bytes.slice(0, size) : bytes, size, MAPPING, 'heap');
};

const munmap: Model = (call) => {
  const { state, site, width } = call;
  const { object, offset } = resolve(call, call.scalar(0), 0);
  if (object.origin !== MAPPING) return failWith(call, EINVAL);
  if (!state.memory.contentsOf(object)) return 0;
  if (call.decide(equal(width, offset, 0)) && call.decide(equal(width, wholePages(call, call.size(1)), object.size))) {
    object.freedBy = site;
    state.memory.release(object);
  } else state.machine.limit(site, 'a mapping that was partly unmapped was kept whole');
  return 0;
};

export const mmanModels: Record<string, Model> = {
  mmap,
  munmap,
  msync: () => 0,
  madvise: () => 0,
  mprotect: (call) => (call.state.machine.limit(call.site, 'mprotect was ignored'), 0),
};
