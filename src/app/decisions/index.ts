export * from './finding-edits.js';
export * from './plan-edits.js';
export * from './run-edits.js';
