import type { Model } from '../../exec/call';
import type { Threading } from '../../exec/threading';
import { setjmpModels } from '../setjmp';
import { lifetimeModels } from './lifetime';
import { lockModels } from './locks';
import { observe } from './races';
import { beforeAtomic, signalModels } from './signals';
import { storageModels, threadLocal } from './storage';

export const threadModels: Record<string, Model> = {
  ...setjmpModels,
  ...lifetimeModels,
  ...lockModels,
  ...signalModels,
  ...storageModels,
};

export const threading: Threading = {
  creators: ['pthread_create', 'thrd_create'],
  hooks: {
    threadLocal,
    atomicLoad: beforeAtomic({ reads: true, polls: true }),
    atomicStore: beforeAtomic({ writes: true }),
    atomicExchange: beforeAtomic({ reads: true, writes: true, polls: true }),
    atomicUpdate: beforeAtomic({ reads: true, writes: true }),
  },
  observe,
};
