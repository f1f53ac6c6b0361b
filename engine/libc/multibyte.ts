// Conversions between bytes and wide characters. In the C locale each character is one byte, and must be ASCII.
import { add, extract, ite, multiply, not, resize } from '../expr/build';
import { equal, less } from '../expr/compare';
import type { Int } from '../expr/term';
import { at } from '../exec/access';
import type { Call, Model } from '../exec/call';
import { setErrno } from './errno';
import { ByteReader, firstIndex, isAscii, readText, wideUnit, writeBytes } from './text';

const EILSEQ = 84;
const INCOMPLETE = -2;

function refuseCharacter(call: Call): -1 {
  setErrno(call, EILSEQ);
  return -1;
}

/** Reads one character from an argument that is followed by its size. The first argument may take the result. */
function toWide(call: Call, source: number, whenEmpty: number): Int {
  if (call.isNull(source)) return 0;
  if (call.decide(equal(call.width, call.size(source + 1), 0))) return whenEmpty;
  const byte = new ByteReader(call, source, false).at(0)!;
  if (!call.decide(isAscii(8, byte))) return refuseCharacter(call);
  const unit = wideUnit(call);
  if (source > 0 && !call.isNull(0)) writeBytes(call, 0, [resize(byte, 8, unit * 8, false)], unit, undefined, unit);
  return resize(not(equal(8, byte, 0)), 1, call.site.instruction.type.size * 8, false);
}

function toByte(call: Call, withoutTarget: number): Int {
  if (call.isNull(0)) return withoutTarget;
  if (!call.decide(isAscii(32, call.int(1)))) return refuseCharacter(call);
  writeBytes(call, 0, [extract(call.int(1), 0, 8)]);
  return 1;
}

/** Converts a string. If it `restarts`, the second argument points at the pointer, which moves past what is done. */
function convertString(call: Call, isToWide: boolean, restarts: boolean): Int {
  const { width } = call;
  const { pointer } = call.state.machine.image.layout;
  const [from, to] = isToWide ? [1, wideUnit(call)] : [wideUnit(call), 1];
  const limit = call.isNull(0) ? undefined : call.size(2);
  const text = readText(call, 1, limit, restarts ? call.load(call.scalar(1), pointer, 1) : undefined, from);
  const good = firstIndex(
    width,
    text.bytes.map((each) => not(isAscii(from * 8, each))),
  );
  const isBad = call.decide(less(width, good, text.length, false));
  const length = isBad ? good : text.length;
  if (limit !== undefined) {
    const isWhole = !isBad && call.decide(less(width, length, limit, false));
    const characters = text.bytes.map((each) => resize(each, from * 8, to * 8, false));
    const count = add(width, length, isWhole ? 1 : 0);
    writeBytes(call, 0, [...characters, 0], multiply(width, count, to), undefined, to);
    if (restarts)
      call.store(call.scalar(1), pointer, isWhole ? 0 : at(call, text.start, multiply(width, length, from)), 1);
  }
  return isBad ? refuseCharacter(call) : length;
}

const ifAscii: Model = (call) => ite(32, isAscii(32, call.int(0)), call.int(0), -1);

export const multibyteModels: Record<string, Model> = {
  __ctype_get_mb_cur_max: () => 1,
  ___mb_cur_max: () => 1,
  ___mb_cur_max_func: () => 1,
  mbsinit: () => 1,
  btowc: ifAscii,
  wctob: ifAscii,
  mblen: (call) => toWide(call, 0, -1),
  mbrlen: (call) => toWide(call, 0, INCOMPLETE),
  mbtowc: (call) => toWide(call, 1, -1),
  mbrtowc: (call) => toWide(call, 1, INCOMPLETE),
  wctomb: (call) => toByte(call, 0),
  wcrtomb: (call) => toByte(call, 1),
  mbstowcs: (call) => convertString(call, true, false),
  mbsrtowcs: (call) => convertString(call, true, true),
  wcstombs: (call) => convertString(call, false, false),
  wcsrtombs: (call) => convertString(call, false, true),
};
