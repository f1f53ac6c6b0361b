import type { Model } from '../exec/call';

export const wideModels: Record<string, Model> = {};
