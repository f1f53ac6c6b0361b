// The world outside the process. It is all in memory, and none of it touches the real machine.
import type { Model } from '../../exec/call';
import { calendarModels } from './calendar';
import { clockModels } from './clock';
import { direntModels } from './dirent';
import { environmentModels } from './environment';
import { errModels } from './err';
import { getlineModels } from './getline';
import { getoptModels } from './getopt';
import { localeModels } from './locale';
import { mmanModels } from './mman';
import { randomModels } from './random';
import { socketModels } from './socket';
import { statModels } from './stat';
import { fileModels } from './stdio';
import { unistdModels } from './unistd';

export const systemModels: Record<string, Model> = {
  ...calendarModels,
  ...clockModels,
  ...direntModels,
  ...environmentModels,
  ...errModels,
  ...fileModels,
  ...getlineModels,
  ...getoptModels,
  ...localeModels,
  ...mmanModels,
  ...randomModels,
  ...socketModels,
  ...statModels,
  ...unistdModels,
};
