import { serveTasks } from '../../system/task-process.js';
import { scanMirror } from './scan-mirror.js';

serveTasks(scanMirror);
