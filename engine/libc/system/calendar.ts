// The conversions of <time.h>. Local time is UTC.
import { float, resize, subtract } from '../../expr/build';
import { less } from '../../expr/compare';
import { wrap } from '../../expr/concrete';
import { floatOperation } from '../../expr/float';
import { DOUBLE } from '../../expr/ieee';
import type { Int } from '../../expr/term';
import { at } from '../../exec/access';
import type { Call, Model } from '../../exec/call';
import { fromBits, DOUBLE_TAG } from '../../memory/page';
import type { Value } from '../../memory/value';
import { libraryObject, libraryString } from '../objects';
import { bytesOfText, exactBytes, readText, writeBytes } from '../text';
import { timeBits } from './clock';
import { DATE_FIELDS, type DateField, dateText } from './date-text';
import { platformOf } from './outside';

const DAY = 86_400_000;
const FIXED = 'a time was fixed at one value to convert it';
const TM_SIZE = 56;
const ASCTIME_SIZE = 26;

type Fields = (name: DateField) => number;

function checked(call: Call, date: Date): Date {
  return Number.isNaN(date.getTime()) ? call.cut('a date lies more than 270,000 years away') : date;
}

function fieldsOf(date: Date): Fields {
  const newYear = new Date(date);
  newYear.setUTCMonth(0, 1);
  const fields = {
    sec: date.getUTCSeconds(),
    min: date.getUTCMinutes(),
    hour: date.getUTCHours(),
    mday: date.getUTCDate(),
    mon: date.getUTCMonth(),
    year: date.getUTCFullYear() - 1900,
    wday: date.getUTCDay(),
    yday: (date.getTime() - newYear.getTime()) / DAY,
    isdst: 0,
  };
  return (name) => fields[name];
}

function loadKnown(call: Call, pointer: Value, bits: number, argument: number): number {
  const value = call.load(pointer, call.state.machine.image.layout.int(bits), argument) as Int;
  return Number(call.fix(call.defined(value, 'argument', argument), FIXED));
}

function timeArgument(call: Call, argument: number): Fields {
  return fieldsOf(checked(call, new Date(loadKnown(call, call.scalar(argument), timeBits(call), argument) * 1000)));
}

function tmArgument(call: Call, argument: number): Fields {
  const start = call.pin(call.scalar(argument), argument);
  return (name) => loadKnown(call, at(call, start, DATE_FIELDS.indexOf(name) * 4), 32, argument);
}

function storeTm(call: Call, target: Value, fields: Fields, argument?: number): Value {
  const { layout } = call.state.machine.image;
  const start = call.pin(target, argument);
  DATE_FIELDS.forEach((name, i) => call.store(at(call, start, i * 4), layout.int(32), fields(name), argument));
  if (platformOf(call) === 'apple' || layout.triple.includes('linux')) {
    const { size } = layout.pointer;
    const offsetAt = Math.ceil((DATE_FIELDS.length * 4) / size) * size;
    call.store(at(call, start, offsetAt), layout.pointer, 0, argument);
    call.store(at(call, start, offsetAt + size), layout.pointer, libraryString(call, 'UTC'), argument);
  }
  return target;
}

const textOf = (call: Call, format: string, fields: Fields): Int[] => [
  ...bytesOfText(
    dateText(format, fields, (letter) => call.cut(`Forklight has no model of %${letter} in a strftime format`)),
  ),
  0,
];

/** Writes to the second argument if there is one, and else to the library's own buffer. */
function storeText(call: Call, fields: Fields): Value {
  const bytes = textOf(call, '%c\n', fields);
  if (bytes.length > ASCTIME_SIZE) call.cut('a date is too long for asctime');
  const target = call.args[1] ?? libraryObject(call, 'asctime()', ASCTIME_SIZE);
  writeBytes(call, 1, bytes, bytes.length, target);
  return target;
}

const gmtime: Model = (call) => storeTm(call, libraryObject(call, 'gmtime()', TM_SIZE), timeArgument(call, 0));
const gmtimeInto: Model = (call) => storeTm(call, call.scalar(1), timeArgument(call, 0), 1);
/** Microsoft's, which takes the result first. */
const gmtimeSafe: Model = (call) => (storeTm(call, call.scalar(0), timeArgument(call, 1), 0), 0);
const asctime: Model = (call) => storeText(call, tmArgument(call, 0));
const ctime: Model = (call) => storeText(call, timeArgument(call, 0));

const mktime: Model = (call) => {
  const field = tmArgument(call, 0);
  const date = new Date(0);
  date.setUTCFullYear(field('year') + 1900, field('mon'), field('mday'));
  date.setUTCHours(field('hour'), field('min'), field('sec'));
  storeTm(call, call.scalar(0), fieldsOf(checked(call, date)), 0);
  return wrap(timeBits(call), date.getTime() / 1000);
};

export const calendarModels: Record<string, Model> = {
  gmtime,
  localtime: gmtime,
  gmtime_r: gmtimeInto,
  localtime_r: gmtimeInto,
  _gmtime64_s: gmtimeSafe,
  _localtime64_s: gmtimeSafe,
  mktime,
  timegm: mktime,
  asctime,
  asctime_r: asctime,
  ctime,
  ctime_r: ctime,
  strftime: (call) => {
    const format = exactBytes(call, readText(call, 2)).map((byte) =>
      Number(call.fix(byte, 'a format was fixed at one value')),
    );
    const bytes = textOf(call, Buffer.from(format).toString('latin1'), tmArgument(call, 3));
    if (call.decide(less(call.width, call.size(1), bytes.length, false))) return 0;
    writeBytes(call, 0, bytes);
    return bytes.length - 1;
  },
  difftime: (call) => {
    const [a, b] = [0, 1].map((i) => resize(call.int(i, timeBits(call)), timeBits(call), 64, true));
    return fromBits(DOUBLE_TAG, float(floatOperation('fromSigned', DOUBLE, 64), subtract(64, a, b), 0));
  },
  tzset: () => 0,
};
