import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parse } from 'shell-quote';
import { InputError, messageOf } from '../support/errors';
import { allowedFlags } from './flags';

interface Entry {
  directory: string;
  file: string;
  arguments?: string[];
  command?: string;
}

function nearestDatabase(folder: string): string | undefined {
  const found = ['.', 'build']
    .map((place) => join(folder, place, 'compile_commands.json'))
    .find((path) => existsSync(path));
  return found ?? (dirname(folder) === folder ? undefined : nearestDatabase(dirname(folder)));
}

/** The flags that the nearest compile_commands.json gives a file. */
export function projectFlags(file: string): string[] {
  const database = nearestDatabase(dirname(file));
  if (!database) return [];
  try {
    const entries = JSON.parse(new TextDecoder().decode(readFileSync(database))) as Entry[];
    const directoryOf = (entry: Entry): string => resolve(dirname(database), entry.directory);
    const entry = entries.find((each) => resolve(directoryOf(each), each.file) === file);
    if (!entry) return [];
    const command =
      entry.arguments ?? parse(entry.command ?? '', (name) => `$${name}`).filter((word) => typeof word === 'string');
    return allowedFlags(command.slice(1), directoryOf(entry));
  } catch (error) {
    throw new InputError(`Cannot read ${database}: ${messageOf(error)}`);
  }
}
