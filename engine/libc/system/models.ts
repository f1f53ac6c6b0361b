import type { Model } from '../../exec/call';

export const systemModels: Record<string, Model> = {};
