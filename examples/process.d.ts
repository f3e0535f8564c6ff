// The little of Node's own interface that the examples use.
declare const process: { argv: string[]; exitCode?: number; exit(code: number): never };
