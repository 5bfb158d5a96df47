import { serveTasks } from '../../system/task-process.js';
import { scanPush } from './scan-push.js';

serveTasks(scanPush);
