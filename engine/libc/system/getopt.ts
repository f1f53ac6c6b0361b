// getopt and getopt_long. They fork on what an argument means, and not on how it is spelled.
import { and, not, or, resize } from '../../expr/build';
import { all, equal } from '../../expr/compare';
import type { Int } from '../../expr/term';
import { at, isNull } from '../../exec/access';
import type { Call, Model } from '../../exec/call';
import { WorldEntry } from '../../exec/state';
import type { IntType } from '../../ir/types';
import { type Pointer, toInt, type Value } from '../../memory/value';
import { PLAIN_FIELD } from '../format';
import { output, STDERR } from '../streams';
import { ByteReader, bytesOfText, code, knownText, readText } from '../text';
import { platformOf } from './outside';
import { exampleText } from './paths';

/** What the variables hold at the start. */
export const GETOPT_VARIABLES: Record<string, number | undefined> = {
  optind: 1,
  opterr: 1,
  optopt: code('?'),
  optarg: 0,
  optreset: 0,
};

interface Progress {
  /** `optind` as the last call left it. */
  index: number;
  /** The place of the next letter in a group such as `-abc`, or zero between arguments. */
  letter: number;
  /** The operands that have been passed over, which move behind the options. */
  firstOperand: number;
  endOfOperands: number;
}

const START: Progress = { index: 1, letter: 0, firstOperand: 1, endOfOperands: 1 };
const PROGRESS = new WorldEntry<Progress>('getopt', START);
const [NO_ARGUMENT, REQUIRED] = [0, 1];

type Style = 'short' | 'posix' | 'long' | 'long-only';

interface LongOption {
  index: number;
  name: string;
  takes: number;
  flag: Value;
  value: Int;
}

/** One call. */
class Parser {
  private readonly int: IntType;
  private readonly pointer: IntType;
  private readonly progress: Progress;
  private readonly words: Value[];
  private readonly letters: string;
  private readonly order: 'permute' | 'stop' | 'return';
  private readonly isQuiet: boolean;

  constructor(
    private readonly call: Call,
    private readonly style: Style,
  ) {
    const { layout } = call.state.machine.image;
    [this.int, this.pointer] = [layout.int(32), layout.pointer];
    const count = Math.max(Number(call.concretize(call.int(0))), 0);
    this.words = Array.from({ length: count }, (_, i) => call.load(this.slot(i), this.pointer, 1));
    const [, prefix, colon, letters] = /^([-+]?)(:?)(.*)$/s.exec(knownText(call, 2))!;
    const stops =
      style === 'posix' || (style === 'short' && (platformOf(call) === 'apple' || layout.triple.includes('musl')));
    this.order = prefix === '-' ? 'return' : prefix === '+' || stops ? 'stop' : 'permute';
    [this.letters, this.isQuiet] = [letters, colon !== ''];
    const last = PROGRESS.get(call.state);
    const index = this.get('optind') ?? last.index;
    this.progress = index === 0 ? { ...START } : { ...last, index, letter: index === last.index ? last.letter : 0 };
  }

  run(): Int {
    const { call, progress, words } = this;
    const before = [...words];
    this.set('optarg', 0);
    const result = words.length === 0 || progress.index < 0 ? -1 : this.next();
    words.forEach((word, i) => word !== before[i] && call.store(this.slot(i), this.pointer, word, 1));
    this.set('optind', progress.index);
    PROGRESS.set(call.state, progress);
    return result;
  }

  private slot(index: number): Pointer {
    return at(this.call, this.call.pin(this.call.scalar(1), 1), index * this.pointer.size);
  }

  /** A variable is in memory only if the program names it. */
  private variable(name: string): Value | undefined {
    const { image } = this.call.state.machine;
    const module = image.program.modules.find(({ symbols }) => symbols.has(name));
    return module && image.addressOf(image.program.resolve(module, name));
  }

  private get(name: string): number | undefined {
    const address = this.variable(name);
    if (address === undefined) return undefined;
    return Number(this.call.fix(this.call.load(address, this.int) as Int, `${name} was fixed at one value`));
  }

  private set(name: string, value: Value): void {
    const address = this.variable(name);
    if (address !== undefined) this.call.store(address, name === 'optarg' ? this.pointer : this.int, value);
  }

  private reader(): ByteReader {
    return new ByteReader(this.call, 1, true, this.words[this.progress.index]);
  }

  private is(reader: ByteReader, index: number, character: string): boolean {
    return this.call.decide(equal(8, reader.at(index)!, code(character)));
  }

  private isOperand(): boolean {
    const word = this.reader();
    return !this.is(word, 0, '-') || this.is(word, 1, '\0');
  }

  /** Moves the operands passed over behind the options that came after them. */
  private moveOperands(): void {
    const { progress, words } = this;
    const operands = words.splice(progress.firstOperand, progress.endOfOperands - progress.firstOperand);
    progress.firstOperand = progress.index - operands.length;
    progress.endOfOperands = progress.index;
    words.splice(progress.firstOperand, 0, ...operands);
  }

  private next(): Int {
    const { progress, words } = this;
    if (progress.letter > 0 && progress.index < words.length) return this.shortOption();
    if (progress.index > words.length) return -1;
    progress.endOfOperands = Math.min(progress.endOfOperands, progress.index);
    progress.firstOperand = Math.min(progress.firstOperand, progress.index);
    this.moveOperands();
    while (this.order === 'permute' && progress.index < words.length && this.isOperand())
      progress.endOfOperands = ++progress.index;
    if (progress.index === words.length) return this.finish();
    if (this.isOperand()) return this.order === 'stop' ? -1 : (this.set('optarg', words[progress.index++]), 1);

    const word = this.reader();
    const hasTwoDashes = this.is(word, 1, '-');
    if (hasTwoDashes && this.is(word, 2, '\0')) {
      progress.index++;
      this.moveOperands();
      return this.finish();
    }
    if (this.style.startsWith('long') && !this.call.isNull(3)) {
      const isLetter = (): boolean => this.letterAt(word, 1) >= 0;
      const mayBeLong = hasTwoDashes || (this.style === 'long-only' && !(isLetter() && this.is(word, 2, '\0')));
      const result = mayBeLong ? this.longOption(hasTwoDashes ? 2 : 1, () => !hasTwoDashes && isLetter()) : undefined;
      if (result !== undefined) return result;
    }
    progress.letter = 1;
    return this.shortOption();
  }

  private finish(): Int {
    const { progress } = this;
    progress.index = progress.endOfOperands = progress.firstOperand;
    return -1;
  }

  /** Where the word's letter is among the options, or -1. */
  private letterAt(word: ByteReader, index: number): number {
    return this.letters.split('').findIndex((letter) => letter !== ':' && this.is(word, index, letter));
  }

  private shortOption(): Int {
    const { call, progress, words } = this;
    const word = this.reader();
    const byte = word.at(progress.letter)!;
    const found = this.letterAt(word, progress.letter++);
    const rest = at(call, word.start, progress.letter);
    const isLast = this.is(word, progress.letter, '\0');
    const colons = found < 0 ? 0 : /^:*/.exec(this.letters.slice(found + 1))![0].length;
    if (isLast || colons > 0) [progress.index, progress.letter] = [progress.index + 1, 0];
    if (found < 0) return this.complain('invalid option -- ', [byte], resize(byte, 8, 32, true));
    const letter = code(this.letters[found]);
    if (colons > 0 && !isLast) this.set('optarg', rest);
    else if (colons === REQUIRED) {
      if (progress.index === words.length)
        return this.complain('option requires an argument -- ', [byte], letter, true);
      this.set('optarg', words[progress.index++]);
    }
    return letter;
  }

  private longOptions(): LongOption[] {
    const { call, int, pointer } = this;
    const table = call.pin(call.scalar(3), 3);
    const options: LongOption[] = [];
    for (let index = 0; ; index++) {
      const field = (place: number, type: IntType): Value =>
        call.load(at(call, table, (index * 4 + place) * pointer.size), type, 3);
      const name = field(0, pointer);
      if (call.decide(call.defined(isNull(call.width, name), 'argument', 3))) return options;
      const { bytes } = readText(call, 3, undefined, name);
      for (const byte of bytes) call.fix(byte, 'the name of an option was fixed at one value');
      const takes = Number(call.concretize(call.defined(field(1, int) as Int, 'argument', 3)));
      options.push({
        index,
        name: exampleText(call, bytes),
        takes,
        flag: field(2, pointer),
        value: field(3, int) as Int,
      });
    }
  }

  /** Gives nothing if the word is to be read as letters instead. */
  private longOption(dashes: number, mayBeShort: () => boolean): Int | undefined {
    const { call, progress, words } = this;
    const { start, bytes: whole } = readText(call, 1, undefined, words[progress.index]);
    const bytes = whole.slice(dashes);
    const endsAt = (i: number): Int => or(equal(8, bytes[i] ?? 0, 0), equal(8, bytes[i] ?? 0, code('=')));
    const spells = (name: string): Int =>
      and(all(bytesOfText(name).map((byte, i) => equal(8, bytes[i] ?? 0, byte))), endsAt(name.length));
    const options = this.longOptions();
    const prefixes = options.flatMap(({ name }) => name.split('').map((_, i) => name.slice(0, name.length - i)));
    const given = [...new Set([...prefixes, ''])].find((prefix) => call.decide(spells(prefix)));
    const exact = options.find(({ name }) => name === given);
    const matches = exact ? [exact] : options.filter(({ name }) => given !== undefined && name.startsWith(given));
    if (matches.length === 0 && mayBeShort()) return undefined;
    progress.index++;
    if (matches.length === 0) return this.complain('unrecognized option ', whole, 0);
    const [{ index, takes, flag, value }] = matches;
    const differs = (other: LongOption): boolean =>
      other.takes !== takes || other.value !== value || toInt(call.width, other.flag) !== toInt(call.width, flag);
    if (matches.some(differs)) return this.complain('ambiguous option ', whole, 0);

    if (call.decide(not(equal(8, bytes[given!.length] ?? 0, 0)))) {
      if (takes === NO_ARGUMENT) return this.complain('no argument is allowed in ', whole, value);
      this.set('optarg', at(call, start, dashes + given!.length + 1));
    } else if (takes === REQUIRED) {
      if (progress.index === words.length) return this.complain('an argument is required by ', whole, value, true);
      this.set('optarg', words[progress.index++]);
    }
    if (!call.isNull(4)) call.store(call.scalar(4), this.int, index, 4);
    if (call.decide(isNull(call.width, flag))) return value;
    call.store(flag, this.int, value, 3);
    return 0;
  }

  private complain(problem: string, option: Int[], culprit: Int, lacksArgument = false): Int {
    this.set('optopt', culprit);
    if (!this.isQuiet && this.get('opterr') !== 0) {
      const text = { bytes: option, ends: option.map((byte) => equal(8, byte, 0)) };
      output(this.call, STDERR, [
        { kind: 'text', field: PLAIN_FIELD, text: readText(this.call, 1, undefined, this.words[0]) },
        { kind: 'bytes', bytes: bytesOfText(`: ${problem}'`) },
        { kind: 'text', field: PLAIN_FIELD, text },
        { kind: 'bytes', bytes: bytesOfText("'\n") },
      ]);
    }
    return code(lacksArgument && this.isQuiet ? ':' : '?');
  }
}

export const getoptModels: Record<string, Model> = {
  getopt: (call) => new Parser(call, 'short').run(),
  __posix_getopt: (call) => new Parser(call, 'posix').run(),
  getopt_long: (call) => new Parser(call, 'long').run(),
  getopt_long_only: (call) => new Parser(call, 'long-only').run(),
};
