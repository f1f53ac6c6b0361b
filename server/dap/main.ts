// The debug adapter, on stdio.
import { Session } from './session';

new Session().start(process.stdin, process.stdout);
