import { parentPort, workerData } from 'node:worker_threads';
import { type Batch, work } from './jobs.js';

parentPort?.postMessage(work(workerData as Batch));
