// The text of a date in the C locale, as strftime's formats give it.

/** The fields of a `struct tm`, in its order. */
export const DATE_FIELDS = ['sec', 'min', 'hour', 'mday', 'mon', 'year', 'wday', 'yday', 'isdst'] as const;
export type DateField = (typeof DATE_FIELDS)[number];

const DAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const MONTHS = 'January February March April May June July August September October November December'.split(' ');

const COMPOUNDS: Record<string, string | undefined> = {
  c: '%a %b %e %H:%M:%S %Y',
  D: '%m/%d/%y',
  x: '%m/%d/%y',
  F: '%Y-%m-%d',
  T: '%H:%M:%S',
  X: '%H:%M:%S',
  R: '%H:%M',
  r: '%I:%M:%S %p',
  h: '%b',
  n: '\n',
  t: '\t',
  z: '+0000',
  Z: 'UTC',
};

const modulo = (a: number, b: number): number => ((a % b) + b) % b;
const daysIn = (year: number): number => (year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0) ? 366 : 365);

/** `field` is asked only for what the format needs. `refuse` is called with a conversion that has no model. */
export function dateText(
  format: string,
  field: (name: DateField) => number,
  refuse: (conversion: string) => never,
): string {
  const year = (): number => field('year') + 1900;
  const sinceMonday = (): number => modulo(field('wday') - 1, 7);
  // An ISO week belongs to the year of its Thursday.
  const isoWeek = (): { year: number; week: number } => {
    const thursday = field('yday') - sinceMonday() + 3;
    if (thursday >= daysIn(year())) return { year: year() + 1, week: 1 };
    const day = thursday < 0 ? thursday + daysIn(year() - 1) : thursday;
    return { year: thursday < 0 ? year() - 1 : year(), week: Math.floor(day / 7) + 1 };
  };
  const conversions: Record<string, (() => string | [value: number, digits: number, filler?: string]) | undefined> = {
    '%': () => '%',
    A: () => DAYS[field('wday')] ?? '?',
    a: () => (DAYS[field('wday')] ?? '?').slice(0, 3),
    B: () => MONTHS[field('mon')] ?? '?',
    b: () => (MONTHS[field('mon')] ?? '?').slice(0, 3),
    C: () => [Math.floor(year() / 100), 2],
    d: () => [field('mday'), 2],
    e: () => [field('mday'), 2, ' '],
    G: () => [isoWeek().year, 1],
    g: () => [modulo(isoWeek().year, 100), 2],
    H: () => [field('hour'), 2],
    I: () => [field('hour') % 12 || 12, 2],
    j: () => [field('yday') + 1, 3],
    k: () => [field('hour'), 2, ' '],
    l: () => [field('hour') % 12 || 12, 2, ' '],
    M: () => [field('min'), 2],
    m: () => [field('mon') + 1, 2],
    p: () => (field('hour') < 12 ? 'AM' : 'PM'),
    S: () => [field('sec'), 2],
    U: () => [Math.floor((field('yday') + 7 - field('wday')) / 7), 2],
    u: () => [sinceMonday() + 1, 1],
    V: () => [isoWeek().week, 2],
    W: () => [Math.floor((field('yday') + 7 - sinceMonday()) / 7), 2],
    w: () => [field('wday'), 1],
    Y: () => [year(), 1],
    y: () => [modulo(year(), 100), 2],
  };
  return format.replace(/%([-_0]?)[EO]?(.)/gs, (_, flag: string, letter: string) => {
    const compound = COMPOUNDS[letter];
    if (compound !== undefined) return dateText(compound, field, refuse);
    const result = (conversions[letter] ?? refuse(letter))();
    if (typeof result === 'string') return result;
    const [value, digits, filler = '0'] = result;
    return String(value).padStart(digits, { '-': '', _: ' ', 0: '0' }[flag] ?? filler);
  });
}
