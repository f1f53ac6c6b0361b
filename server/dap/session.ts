import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import {
  DebugSession,
  Handles,
  InitializedEvent,
  OutputEvent,
  TerminatedEvent,
  ThreadEvent,
  Event,
} from '@vscode/debugadapter';
import type { DebugProtocol as Dap } from '@vscode/debugprotocol';
import type { Debugger, Motion, Stop } from '../../engine/debug/debugger';
import type { Path } from '../../engine/debug/path';
import { type StackFrame, stackOf } from '../../engine/inspect/stack';
import { Inspector, type Variable } from '../../engine/inspect/variables';
import { InputError, messageOf } from '../../engine/support/errors';
import type { LaunchOptions } from '../protocol';
import { launch } from './launch';

const CAPABILITIES: Dap.Capabilities = {
  supportsConfigurationDoneRequest: true,
  supportsExceptionInfoRequest: true,
  supportsDelayedStackTraceLoading: true,
  supportsEvaluateForHovers: true,
};
const MOTIONS: Record<string, Motion | undefined> = {
  continue: 'continue',
  next: 'over',
  stepIn: 'into',
  stepOut: 'out',
};
/** A loop can fork thousands of paths. The newest are listed, and the rest take their places as they end. */
const MOST_THREADS = 100;
const UNSAVED_SOURCE = 1;

type Handler = (args: never) => object | void | Promise<object | void>;

/** Speaks the Debug Adapter Protocol. Each live path is a thread. */
export class Session extends DebugSession {
  private launched: { engine: Debugger; options: LaunchOptions } | undefined;
  private listed = new Set<Path>();
  private isMoving = false;
  private readonly frames = new Handles<{ path: Path; frame: StackFrame }>();
  private readonly containers = new Handles<() => Variable[]>();

  private readonly handlers = new Map<string, Handler>(
    Object.entries({
      launch: (args: LaunchOptions) => this.launch(args),
      setBreakpoints: (args: Dap.SetBreakpointsArguments) => this.setBreakpoints(args),
      setExceptionBreakpoints: () => undefined,
      configurationDone: () => this.move(1, this.session.options.stopOnEntry === false ? 'continue' : 'entry'),
      pause: () => void (this.session.engine.shouldPause = true),
      threads: () => ({ threads: [...this.listed].map(({ id, name }) => ({ id, name })) }),
      stackTrace: (args: Dap.StackTraceArguments) => this.stackTrace(args),
      scopes: (args: Dap.ScopesArguments) => this.scopes(args),
      variables: ({ variablesReference }: Dap.VariablesArguments) => ({
        variables: known(this.containers.get(variablesReference), 'variable')().map((each) => this.variable(each)),
      }),
      evaluate: (args: Dap.EvaluateArguments) => this.evaluate(args),
      exceptionInfo: ({ threadId }: Dap.ExceptionInfoArguments) => {
        const { kind, message } = known(this.path(threadId).trouble, 'fault');
        return { exceptionId: kind, description: message, breakMode: 'always' };
      },
      source: () => ({ content: this.session.options.text ?? '', mimeType: 'text/x-c' }),
    }),
  );

  constructor() {
    super();
    this.setDebuggerLinesStartAt1(true);
    this.setDebuggerColumnsStartAt1(true);
  }

  protected override initializeRequest(response: Dap.InitializeResponse): void {
    response.body = CAPABILITIES;
    this.sendResponse(response);
  }

  /** The base class answers what it does not implement with an empty success, so it gets only these two. */
  protected override dispatchRequest(request: Dap.Request): void {
    if (request.command === 'initialize') (request.arguments as Dap.InitializeRequestArguments).pathFormat ??= 'path';
    if (request.command === 'initialize' || request.command === 'disconnect') super.dispatchRequest(request);
    else void this.answer(request);
  }

  private async answer({ seq, command, arguments: args }: Dap.Request): Promise<void> {
    const response: Dap.Response = { seq: 0, type: 'response', request_seq: seq, command, success: true };
    try {
      const motion = MOTIONS[command];
      const handler = this.handlers.get(command);
      if (handler) response.body = await handler((args ?? {}) as never);
      else if (typeof motion === 'string') response.body = this.move((args as Dap.NextArguments).threadId, motion);
      else throw new InputError(`Forklight's debugger does not support the request "${command}".`);
      this.sendResponse(response);
      if (command === 'launch') this.sendEvent(new InitializedEvent());
    } catch (error) {
      // The message goes in as a variable, since braces in a format would be read as one.
      const variables = { _message: messageOf(error) };
      this.sendErrorResponse(response, { id: 1, format: '{_message}', variables, showUser: command === 'launch' });
    }
  }

  private get session(): { engine: Debugger; options: LaunchOptions } {
    if (!this.launched) throw new InputError('No program has been launched.');
    return this.launched;
  }

  private path(id: number): Path {
    return known(this.session.engine.paths.get(id), 'path');
  }

  private async launch(options: LaunchOptions): Promise<void> {
    const engine = await launch(options, {
      wrote: (descriptor, bytes) =>
        this.sendEvent(new OutputEvent(Buffer.from(bytes).toString(), descriptor === 2 ? 'stderr' : 'stdout')),
      note: (text) => this.sendEvent(new OutputEvent(`${text}\n`, 'console')),
    });
    this.launched = { engine, options };
    this.listed = new Set(engine.paths.values());
  }

  private setBreakpoints({
    source,
    breakpoints = [],
  }: Dap.SetBreakpointsArguments): Dap.SetBreakpointsResponse['body'] {
    const wanted = breakpoints.map(({ line }) => this.convertClientLineToDebugger(line));
    return {
      breakpoints: this.session.engine.breakpoints
        .set(source.path ?? '', wanted)
        .map((line) =>
          line
            ? { verified: true, line: this.convertDebuggerLineToClient(line) }
            : { verified: false, message: 'No code here' },
        ),
    };
  }

  /** Starts a motion, whose end is told by an event. */
  private move(threadId: number, motion: Motion): Dap.ContinueResponse['body'] {
    if (this.isMoving) throw new InputError('A path is already running. Pause it first.');
    const steps = this.session.engine.move(this.path(threadId), motion);
    this.isMoving = true;
    this.frames.reset();
    this.containers.reset();
    const drive = async (): Promise<Stop | undefined> => {
      for (;;) {
        await setImmediate();
        const next = steps.next();
        if (next.done) return next.value;
      }
    };
    drive().then(
      (stop) => this.stopped(stop),
      (error: unknown) => {
        this.sendEvent(new OutputEvent(`${messageOf(error)}\n`, 'important'));
        this.stopped(undefined);
      },
    );
    return { allThreadsContinued: true };
  }

  private stopped(stop: Stop | undefined): void {
    this.isMoving = false;
    const live = stop ? [...this.session.engine.paths.values()] : [];
    const listed = new Set(live.filter((path, i) => path === stop!.path || i >= live.length - MOST_THREADS));
    for (const path of listed) if (!this.listed.has(path)) this.sendEvent(new ThreadEvent('started', path.id));
    for (const path of this.listed) if (!listed.has(path)) this.sendEvent(new ThreadEvent('exited', path.id));
    this.listed = listed;
    if (!stop) return this.sendEvent(new TerminatedEvent());
    const { path, reason } = stop;
    const body: Dap.StoppedEvent['body'] = {
      reason,
      threadId: path.id,
      allThreadsStopped: true,
      text: path.trouble?.message,
    };
    this.sendEvent(new Event('stopped', body));
  }

  private stackTrace({ threadId, startFrame = 0, levels }: Dap.StackTraceArguments): Dap.StackTraceResponse['body'] {
    const path = this.path(threadId);
    const stack = stackOf(path.state);
    const stackFrames = stack.slice(startFrame, levels ? startFrame + levels : undefined).map((frame) => {
      const { file, line, column } = this.session.engine.sources.placeOf(frame.site);
      const isUnsaved = this.session.options.text !== undefined && !existsSync(file);
      return {
        id: this.frames.create({ path, frame }),
        name: frame.routine.symbol.name,
        source: { name: basename(file), path: file, sourceReference: isUnsaved ? UNSAVED_SOURCE : undefined },
        line: this.convertDebuggerLineToClient(line),
        column: this.convertDebuggerColumnToClient(column),
      };
    });
    return { stackFrames, totalFrames: stack.length };
  }

  private scopes({ frameId }: Dap.ScopesArguments): Dap.ScopesResponse['body'] {
    const { path, frame } = known(this.frames.get(frameId), 'frame');
    const inspector = new Inspector(path.state);
    const scope = (name: string, variables: () => Variable[]): Dap.Scope => ({
      name,
      variablesReference: this.containers.create(variables),
      expensive: false,
    });
    return {
      scopes: [
        { ...scope('Locals', () => inspector.locals(frame)), presentationHint: 'locals' },
        scope('Path conditions', () => inspector.conditions()),
        scope('Example input', () => inspector.inputs()),
        scope('Globals', () => inspector.globals(frame)),
      ],
    };
  }

  private evaluate({ expression, frameId = 0 }: Dap.EvaluateArguments): Dap.EvaluateResponse['body'] {
    const { path, frame } = known(this.frames.get(frameId), 'frame');
    const inspector = new Inspector(path.state);
    const isWanted = ({ name }: Variable): boolean => name === expression.trim();
    const found = inspector.locals(frame).find(isWanted) ?? inspector.globals(frame).find(isWanted);
    if (!found) throw new InputError(`"${expression}" is not the name of a variable in scope.`);
    const { value, type, variablesReference } = this.variable(found);
    return { result: value, type, variablesReference };
  }

  private variable({ name, value, type, children }: Variable): Dap.Variable {
    return { name, value, type, variablesReference: children ? this.containers.create(children) : 0 };
  }
}

function known<T>(value: T | undefined, noun: string): T {
  if (value === undefined) throw new InputError(`There is no such ${noun}.`);
  return value;
}
