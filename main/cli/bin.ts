#!/usr/bin/env node
const { main } = await import('./main.ts');
await main(process.argv.slice(2));

export {};
