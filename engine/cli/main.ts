#!/usr/bin/env node
import { enableCompileCache } from 'node:module';

// The cache serves only modules that load after it is enabled, hence the dynamic import.
enableCompileCache();
const { run } = await import('./program.ts');
await run(process.argv);
