import type { Model } from '../../exec/call';

export const threadModels: Record<string, Model> = {};
