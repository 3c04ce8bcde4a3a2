#!/usr/bin/env node
import { enableCompileCache } from 'node:module';
import envPaths from 'env-paths';

// Worker threads find the cache through the variable. Node's own choice of folder is one that all users share.
enableCompileCache((process.env.NODE_COMPILE_CACHE ??= envPaths('aggscope', { suffix: '' }).cache));

// The cache serves only the modules that load after it is enabled.
const { run } = await import('./program.ts');
await run(process.argv);
