export const EXIT = { done: 0, taskFailed: 1, badInput: 2, checkFailed: 3, interrupted: 130 } as const;
