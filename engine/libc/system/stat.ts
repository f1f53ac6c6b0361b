// <sys/stat.h>.
import { resize } from '../../expr/build';
import type { Int } from '../../expr/term';
import { at, reach } from '../../exec/access';
import { fillMemory } from '../../exec/bulk';
import type { Call, Model } from '../../exec/call';
import { EACCES, EEXIST, ENOENT, failWith } from '../errno';
import { addFile, emptyFile, type File, lengthOf, OFFSET, settle } from './files';
import { happens } from './outside';
import { isEmptyPath, lookUp, pathArgument, setName } from './paths';
import { onDescriptor } from './unistd';

/** An offset and a size, in bytes. */
type Field = readonly [number, number];

interface StatLayout {
  total: number;
  fields: Partial<Record<'inode' | 'mode' | 'links' | 'size' | 'blockSize', Field>>;
}

/** The `struct stat` of each target, by its triple. */
const LAYOUTS: [RegExp, StatLayout][] = [
  [
    /^x86_64.*linux/,
    { total: 144, fields: { inode: [8, 8], links: [16, 8], mode: [24, 4], size: [48, 8], blockSize: [56, 8] } },
  ],
  [
    /^(aarch64|riscv64).*linux/,
    { total: 128, fields: { inode: [8, 8], mode: [16, 4], links: [20, 4], size: [48, 8], blockSize: [56, 4] } },
  ],
  [/apple/, { total: 144, fields: { mode: [4, 2], links: [6, 2], inode: [8, 8], size: [96, 8], blockSize: [112, 4] } }],
  [/^(x86_64|aarch64).*(windows|mingw)/, { total: 48, fields: { mode: [6, 2], links: [8, 2], size: [20, 4] } }],
];
const WINDOWS_64: StatLayout = { total: 56, fields: { mode: [6, 2], links: [8, 2], size: [24, 8] } };

const MODES: Record<File['kind'], number> = {
  regular: 0o100644,
  directory: 0o040755,
  pipe: 0o010600,
  socket: 0o140777,
  device: 0o020666,
};

function describeFile(call: Call, file: number, given?: StatLayout): number {
  const { layout } = call.state.machine.image;
  const found = given ?? LAYOUTS.find(([pattern]) => pattern.test(layout.triple))?.[1];
  const { total, fields } = found ?? call.cut(`Forklight has no model of struct stat on ${layout.triple}`);
  const target = reach(call, call.scalar(1), total, true, 1);
  const settled = settle(call, file);
  const size = settled.kind === 'regular' ? lengthOf(call, settled) : 0;
  const values: Record<string, Int> = { inode: file + 1, mode: MODES[settled.kind], links: 1, size, blockSize: 4096 };
  call.later(() => fillMemory(call, target, 0, total));
  for (const [name, [offset, bytes]] of Object.entries(fields))
    call.store(at(call, target, offset), layout.int(bytes * 8), resize(values[name], OFFSET, bytes * 8, false), 1);
  return 0;
}

const stat =
  (layout?: StatLayout): Model =>
  (call) => {
    const file = lookUp(call, pathArgument(call, 0), true);
    return file === undefined ? failWith(call, ENOENT) : describeFile(call, file, layout);
  };

const fstat = (layout?: StatLayout): Model => onDescriptor((call, _, { file }) => describeFile(call, file, layout));

export const statModels: Record<string, Model> = {
  stat: stat(),
  lstat: stat(),
  fstat: fstat(),
  _stat64: stat(WINDOWS_64),
  _fstat64: fstat(WINDOWS_64),
  mkdir: (call) => {
    const path = pathArgument(call, 0);
    if (isEmptyPath(call, path)) return failWith(call, ENOENT);
    if (lookUp(call, path, true) !== undefined) return failWith(call, EEXIST);
    if (happens(call, 'the directory cannot be created')) return failWith(call, EACCES);
    setName(call, path, addFile(call, emptyFile('directory')));
    return 0;
  },
  chmod: (call) => (lookUp(call, pathArgument(call, 0)) === undefined ? failWith(call, ENOENT) : 0),
  fchmod: onDescriptor(() => 0),
  umask: () => 0o022,
};
