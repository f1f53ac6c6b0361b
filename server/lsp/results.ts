import { existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import {
  type Command,
  type Connection,
  type Diagnostic,
  DiagnosticSeverity,
  type Location,
} from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import type { CompileProblem } from '../../engine/compile/clang';
import { Sources } from '../../engine/compile/sources';
import { cweAddress } from '../../engine/findings/catalogue';
import type { Finding, Place } from '../../engine/findings/finding';
import { DEBUG_COMMAND, type LaunchOptions } from '../protocol';
import { rangeAt } from './ranges';

/** A document as it was checked. */
export interface Subject extends LaunchOptions {
  uri: string;
  program: string;
  text: string;
}

/** A diagnostic, and for a bug the command that debugs it. */
export interface Item {
  uri: string;
  diagnostic: Diagnostic;
  debug?: Command;
}

const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  hint: DiagnosticSeverity.Hint,
};

function locator({ uri, program, text }: Subject): (place: Place) => Location {
  const lines = new Map<string, string[]>();
  return (place) => {
    const { file, line } = place;
    if (!lines.has(file)) {
      const content = file === program ? text : existsSync(file) ? new TextDecoder().decode(readFileSync(file)) : '';
      lines.set(file, content.split(/\r\n?|\n/));
    }
    return {
      uri: file === program ? uri : URI.file(file).toString(),
      range: rangeAt(place, lines.get(file)![line - 1] ?? ''),
    };
  };
}

export function findingItems(subject: Subject, findings: readonly Finding[]): Item[] {
  const locate = locator(subject);
  const { program, text, flags, clang } = subject;
  return findings.flatMap((finding) => {
    const options: LaunchOptions = { program, text, flags, clang, witness: finding.input, stopOnEntry: true };
    const steps = finding.branches.map((branch) => ({ location: locate(branch), message: branch.message }));
    const start = locate(finding.stack.at(-1) ?? finding);
    steps.push(
      ...finding.assumptions.map((assumption) => ({ location: start, message: `Assuming that ${assumption}` })),
    );
    const item = (place: Place, message: string, relatedInformation: typeof steps): Item => {
      const { uri, range } = locate(place);
      const diagnostic = {
        range,
        message,
        severity: SEVERITIES[finding.severity],
        source: 'forklight',
        code: finding.kind,
        codeDescription: { href: cweAddress(finding.cwe) },
        relatedInformation,
      };
      return { uri, diagnostic, debug: { title: 'Debug this bug', command: DEBUG_COMMAND, arguments: [options] } };
    };
    // A bug in a header also shows at the call in the file that was checked.
    const caller = finding.file === program ? undefined : finding.stack.find(({ file }) => file === program);
    const atCaller =
      caller &&
      item(caller, `In ${basename(finding.file)}: ${finding.message}`, [
        ...steps,
        { location: locate(finding), message: 'The bug is here' },
      ]);
    return [item(finding, finding.message, steps), ...(atCaller ? [atCaller] : [])];
  });
}

export function problemItems(subject: Subject, problems: readonly CompileProblem[]): Item[] {
  const locate = locator(subject);
  const sources = new Sources([{ path: subject.program, text: subject.text }]);
  return problems.map((problem) => {
    const { uri, range } = locate(sources.place(problem));
    return {
      uri,
      diagnostic: { range, message: problem.message, severity: DiagnosticSeverity.Error, source: 'clang' },
    };
  });
}

/** The diagnostics of each checked document. Several may reach into one header. */
export class Results {
  private readonly bySubject = new Map<string, Item[]>();

  constructor(
    private readonly connection: Connection,
    private readonly changed: () => void,
  ) {}

  in(uri: string): Item[] {
    return [...this.bySubject.values()].flat().filter((item) => item.uri === uri);
  }

  set(subject: string, items: Item[]): void {
    const touched = new Set([...(this.bySubject.get(subject) ?? []), ...items].map(({ uri }) => uri));
    if (items.length > 0) this.bySubject.set(subject, items);
    else this.bySubject.delete(subject);
    for (const uri of touched)
      void this.connection.sendDiagnostics({ uri, diagnostics: this.in(uri).map(({ diagnostic }) => diagnostic) });
    if (touched.size > 0) this.changed();
  }

  /** Withdraws every result that involves a file, or with no file, all of them. */
  clear(uri?: string): void {
    for (const [subject, items] of this.bySubject) {
      if (uri === undefined || subject === uri || items.some((item) => item.uri === uri)) this.set(subject, []);
    }
  }
}
